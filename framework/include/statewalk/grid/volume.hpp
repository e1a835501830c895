#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include <statewalk/grid/grid.hpp>

namespace statewalk::grid {

/// A step in a volume. Levels grow upward.
struct Direction3 {
  std::int8_t levels = 0;
  Direction way{};

  friend constexpr bool operator==(Direction3, Direction3) = default;
};

/// North, east, south, west, up, down.
inline constexpr std::array<Direction3, 6> six_ways{
    {{0, north}, {0, east}, {0, south}, {0, west}, {1, {}}, {-1, {}}}};

/// "U" or "D" for each level crossed, then the compass letters.
inline std::string to_string(Direction3 step) {
  std::string name(step.levels < 0 ? -step.levels : step.levels, step.levels < 0 ? 'D' : 'U');
  return step.way == Direction{} ? name : name + to_string(step.way);
}

/// A place in a volume, counted from 0.
struct Cell3 {
  int level = 0;
  Cell cell{};

  friend constexpr auto operator<=>(Cell3, Cell3) = default;
  friend constexpr Cell3 operator+(Cell3 at, Direction3 step) {
    return {at.level + step.levels, at.cell + step.way};
  }
};

/// "level 2 (row, column)", counted from 1 as people do.
inline std::string to_string(Cell3 at) {
  return "level " + std::to_string(at.level + 1) + ' ' + to_string(at.cell);
}

/// Grids of one size, stacked in levels.
template <class T>
class Volume {
 public:
  Volume() = default;

  /// Cuts `sheet` into `levels` grids, from the top. Throws std::invalid_argument unless its rows
  /// divide evenly.
  Volume(int levels, Grid<T> sheet)
      : levels_(levels), rows_(levels > 0 ? sheet.rows() / levels : 0), sheet_(std::move(sheet)) {
    if (levels < 0 || levels * rows_ != sheet_.rows()) {
      throw std::invalid_argument("the levels of a volume need the same number of rows");
    }
  }

  [[nodiscard]] int levels() const { return levels_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return sheet_.cols(); }
  [[nodiscard]] std::size_t size() const { return sheet_.size(); }

  [[nodiscard]] bool contains(Cell3 at) const {
    return static_cast<unsigned>(at.level) < static_cast<unsigned>(levels_) &&
           static_cast<unsigned>(at.cell.row) < static_cast<unsigned>(rows_) &&
           static_cast<unsigned>(at.cell.col) < static_cast<unsigned>(cols());
  }

  /// A dense number for each cell, fit for a problem's `rank`.
  [[nodiscard]] std::size_t index(Cell3 at) const { return sheet_.index(on_sheet(at)); }

  /// The volume must contain `at`. A build for debugging throws std::out_of_range if it does not.
  decltype(auto) operator[](Cell3 at) const { return sheet_[on_sheet(checked(at))]; }
  decltype(auto) operator[](Cell3 at) { return sheet_[on_sheet(checked(at))]; }

  /// The first cell that holds `value`. Throws std::out_of_range if none does.
  [[nodiscard]] Cell3 find(const T& value) const {
    const Cell at = sheet_.find(value);
    return {at.row / rows_, {at.row % rows_, at.col}};
  }

  /// The levels side by side, with a column of `gap` between neighbours: a board for pictures.
  [[nodiscard]] Grid<T> unfolded(const T& gap) const {
    Grid<T> board(rows_, levels_ == 0 ? 0 : levels_ * (cols() + 1) - 1, gap);
    for (int level = 0; level < levels_; ++level) {
      for (int row = 0; row < rows_; ++row) {
        for (int col = 0; col < cols(); ++col) {
          const Cell3 at{level, {row, col}};
          board[unfold(at)] = (*this)[at];
        }
      }
    }
    return board;
  }

  /// Where `at` lies in `unfolded`.
  [[nodiscard]] Cell unfold(Cell3 at) const {
    return {at.cell.row, at.level * (cols() + 1) + at.cell.col};
  }

  friend bool operator==(const Volume&, const Volume&) = default;
  friend auto parts(detail::PartsOf<Volume> /*tag*/, Volume& volume) {
    return std::tie(volume.levels_, volume.rows_, volume.sheet_);
  }

 private:
  [[nodiscard]] Cell3 checked(Cell3 at) const {
    if (detail::checks_indices && !contains(at)) {
      if (at.level < 0 || at.level >= levels_) detail::fail_level(at.level, levels_);
      detail::fail_index(at.cell.row, at.cell.col, rows_, cols());
    }
    return at;
  }

  [[nodiscard]] Cell on_sheet(Cell3 at) const {
    return {at.level * rows_ + at.cell.row, at.cell.col};
  }

  int levels_ = 0;
  int rows_ = 0;
  Grid<T> sheet_;
};

}  // namespace statewalk::grid
