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

/// Called with the number of each case just before that case is checked.
using OnCase = std::function<void(std::uint64_t)>;

// Each stops at the first fault.

/// Throws InputError for a bad file.
CheckReport check_files(const Puzzle& puzzle, std::span<const JudgeFile> files,
                        const CheckOptions& options, const OnCase& on_case = {});
CheckReport check_generated(const Puzzle& puzzle, void (*write)(Draft&),
                            const CheckOptions& options, const OnCase& on_case = {});
/// For a case that has no text, and so cannot be shrunk.
CheckReport check_value(const Case& subject, const CheckOptions& options);

}  // namespace statewalk::detail
