#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace statewalk::driver {

/// The answers of --expect FILE. Blanks, empty lines and letter case do not count, and a line "?"
/// accepts any answer.
class Expectation {
 public:
  explicit Expectation(const std::string& path);

  /// Compares the next answer, and reports a difference on standard error.
  void compare(const std::string& case_name, const std::string& answer);
  /// Passes over the answer to a case that is UNKNOWN.
  void skip() {
    ++skipped_;
    ++unknown_;
  }
  /// Prints a summary. True if every answer was as expected, and none is left over.
  [[nodiscard]] bool finish() const;

 private:
  struct Line {
    std::string text;
    std::size_t number;
  };

  static std::vector<Line> lines_of(std::string_view text);

  std::string name_;
  std::vector<Line> expected_;
  std::size_t next_ = 0;
  // Cases skipped since `next_`. Each is assumed to have as many lines as a known answer.
  std::size_t skipped_ = 0;
  std::size_t lines_a_case_ = 0;
  std::uint64_t compared_ = 0;
  std::uint64_t wrong_ = 0;
  std::uint64_t unknown_ = 0;
};

}  // namespace statewalk::driver
