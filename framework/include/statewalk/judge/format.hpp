#pragma once

#include <cstdint>
#include <string_view>

namespace statewalk::judge {

/// How a file says where its cases are. Make one with the constants and functions below.
struct Framing {
  enum class Kind : std::uint8_t { end_of_file, terminator, leading_count, blocks };

  Kind kind = Kind::end_of_file;
  int zeros = 0;             ///< Of the terminator.
  std::string_view cells{};  ///< Of a block.
  char wall = '#';           ///< Of a block.
};

/// Cases follow one another until the file ends.
inline constexpr Framing end_of_file{};

/// The file begins with the number of its cases.
inline constexpr Framing leading_count{Framing::Kind::leading_count};

/// A line of `zeros` zeros follows the last case. It may be shorter, or missing.
constexpr Framing terminator(int zeros) { return {Framing::Kind::terminator, zeros}; }

/// Each case is a block of ragged rows in which blanks count, read by Reader::block. A row is a
/// line of `cells` and blanks that has a `wall`; every other line separates blocks.
constexpr Framing blocks(std::string_view cells, char wall) {
  return {Framing::Kind::blocks, 0, cells, wall};
}

/// A puzzle's framing and leniencies.
///
///     static constexpr judge::Format format{.framing = judge::terminator(3), .any_case = true};
struct Format {
  Framing framing = end_of_file;
  /// A letter that is not in an alphabet is read as its other case, if that is.
  bool any_case = false;
  /// Commas and semicolons count as blanks, except in a grid or word whose alphabet has them.
  bool separators = true;
  /// A first line that is plainly not data, such as "Sample Input", is skipped with a note.
  bool title = true;
};

}  // namespace statewalk::judge
