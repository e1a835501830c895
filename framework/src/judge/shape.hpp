#pragma once

// What every kind of grid is held to: the limit on cells, the length of its rows, and its marks.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "judge/scanner.hpp"

namespace statewalk::judge {

/// The size that a grid must have, and the input line that gave it.
struct Shape {
  Size size;
  std::uint64_t line = 0;  ///< Of the header, or of a bare grid's first row; 0 if there is neither.
  bool bare = false;
  int levels = 1;

  [[nodiscard]] int all_rows() const { return levels * size.rows; }
  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(all_rows()) * size.cols;
  }
  /// "row 2 of 5", with the level if there are several; `row` counts from 0 through all levels.
  [[nodiscard]] std::string name_row(int row) const;
};

[[noreturn]] void fail_size(Scanner& in, Position where, std::int64_t levels, std::int64_t rows,
                            std::int64_t cols);

/// Fails unless each extent is positive and their product is at most `max_cells`.
inline void check_size(Scanner& in, Position where, std::int64_t levels, std::int64_t rows,
                       std::int64_t cols) {
  const auto fits = [](std::int64_t cells) { return cells >= 1 && cells <= max_cells; };
  if (!(fits(levels) && fits(rows) && fits(cols) && fits(rows * cols) &&
        fits(levels * rows * cols))) {
    fail_size(in, where, levels, rows, cols);
  }
}

/// For a grid with no header, which has been read this far.
[[noreturn]] void fail_too_many_cells(Scanner& in);

/// Says that row `row` has `found` cells. `where` is its end, or its first cell too many.
[[noreturn]] void fail_row_length(Scanner& in, Position where, const Shape& shape, int row,
                                  std::uint64_t found);

/// The marks that a grid has shown so far.
class MarkTally {
 public:
  explicit MarkTally(Marks marks) : marks_(marks) {}

  /// Records the mark that `in` stands at. Fails if it is a second one that must be unique.
  void add(Scanner& in, char mark);
  /// Fails, at the value read last, if a mark is missing.
  void check_complete(Scanner& in) const;

 private:
  Marks marks_;
  std::string seen_;
  std::vector<std::uint64_t> lines_;  // Where each of `seen_` first stood.
};

}  // namespace statewalk::judge
