#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include <statewalk/check/report.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk {
class Draft;
}

namespace statewalk::detail {

struct JudgeFile {
  std::string name;
  std::string text;
};

/// What a check is about to do, for a caller that has to report it if the puzzle crashes or hangs.
struct Attempt {
  std::uint64_t number;  ///< Of the case, given or generated, that it began with.
  std::string origin;    ///< "case 3 of mazes.txt", "a shrunken form of ...".
  std::string input;     ///< A file with that case alone; empty until it has been read.
  std::string found{};   ///< The report on the fault that is being shrunk, if one is.
};

using OnCase = std::function<void(Attempt)>;

// Each stops at the first fault.

/// Throws InputError for a bad file.
CheckReport check_files(const Puzzle& puzzle, std::span<const JudgeFile> files,
                        const CheckOptions& options, const OnCase& on_case = {});
CheckReport check_generated(const Puzzle& puzzle, void (*write)(Draft&),
                            const CheckOptions& options, const OnCase& on_case = {});
/// For a case that has no text, and so cannot be shrunk.
CheckReport check_value(const Case& subject, const CheckOptions& options);

}  // namespace statewalk::detail
