#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <statewalk/check/detail/sample.hpp>
#include <statewalk/space/detail/puzzle.hpp>

#include "process.hpp"
#include "watch/supervisor.hpp"

namespace statewalk::driver {

/// What to put at the end of each line of a file.
struct LineEnds {
  bool blank = false;
  bool crlf = false;

  [[nodiscard]] bool plain() const { return !blank && !crlf; }
};

/// One run of the program under test.
struct Trial {
  std::vector<detail::Sample> cases;
  LineEnds line_ends{};
  Seconds timeout{};
};

/// How an output differs from the right one.
enum class Difference : std::uint8_t { empty_lines, letter_case, other };

/// A trial on which the program was wrong, crashed or hung.
struct Failure {
  Trial trial;
  std::string input;
  std::string expected;
  ProcessResult ran;
  std::size_t first_wrong;  ///< The case at which the output departs from what was expected.
  Difference difference;
};

/// Runs someone's program on generated files, and compares its output with the puzzle's own.
class ProgramTester {
 public:
  /// All but the command must outlive the tester. `options` are for solving one case.
  ProgramTester(const detail::Puzzle& puzzle, const Settings& settings, const Options& options,
                bool strict, std::vector<std::string> command, Supervisor& supervisor);

  /// Whether the answer to `sample`, as the `number`-th case of a file, is found within the limits.
  bool knows(const detail::Sample& sample, std::uint64_t number);

  /// Empty if the program is right, an answer is not known, or the run is interrupted.
  std::optional<Failure> run(const Trial& trial);

  /// What `solve --show` draws for `sample`.
  std::string draw(const detail::Sample& sample, bool colour);

  /// Lets go of the answers so far, so that memory does not grow with the number of cases.
  void forget() { answers_.clear(); }

 private:
  void begin_work_on(const detail::Sample& sample);
  const std::optional<std::string>& answer(const detail::Sample& sample, std::uint64_t number);

  const detail::Puzzle& puzzle_;
  const Options& options_;
  bool strict_;
  std::vector<std::string> command_;
  Supervisor& supervisor_;
  std::unique_ptr<detail::Run> run_;
  std::map<std::pair<std::string, std::uint64_t>, std::optional<std::string>> answers_;
};

}  // namespace statewalk::driver
