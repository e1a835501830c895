#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/parts.hpp>
#include <statewalk/grid/cell.hpp>
#include <statewalk/grid/detail/checked.hpp>

namespace statewalk::grid {

/// A rectangle of values, stored row by row. It can be a State or part of one.
template <class T>
class Grid {
 public:
  Grid() = default;
  Grid(int rows, int cols, const T& fill = T{})
      : rows_(rows), cols_(cols), cells_(static_cast<std::size_t>(rows) * cols, fill) {}

  /// Takes `cells` row by row. Throws std::invalid_argument unless there are rows × cols.
  Grid(int rows, int cols, std::vector<T> cells)
      : rows_(rows), cols_(cols), cells_(std::move(cells)) {
    if (cells_.size() != static_cast<std::size_t>(rows) * cols) {
      throw std::invalid_argument("a grid needs rows times columns cells");
    }
  }

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }

  [[nodiscard]] bool contains(Cell at) const {
    return static_cast<unsigned>(at.row) < static_cast<unsigned>(rows_) &&
           static_cast<unsigned>(at.col) < static_cast<unsigned>(cols_);
  }

  /// A dense number for each cell, fit for a problem's `rank`; `cell` is its inverse.
  [[nodiscard]] std::size_t index(Cell at) const {
    return static_cast<std::size_t>(at.row) * cols_ + at.col;
  }
  [[nodiscard]] Cell cell(std::size_t place) const {
    return {static_cast<int>(place / cols_), static_cast<int>(place % cols_)};
  }

  /// The grid must contain `at`. A build for debugging throws std::out_of_range if it does not.
  decltype(auto) operator[](Cell at) const { return cells_[checked_index(at)]; }
  decltype(auto) operator[](Cell at) { return cells_[checked_index(at)]; }

  /// The first cell that holds `value`. Throws std::out_of_range if none does.
  [[nodiscard]] Cell find(const T& value) const {
    const std::size_t place = next(value, 0);
    if (place == size()) throw std::out_of_range("the grid has no such cell");
    return cell(place);
  }

  [[nodiscard]] std::vector<Cell> find_all(const T& value) const {
    std::vector<Cell> found;
    std::size_t place = next(value, 0);
    if (place == size()) return found;
    found.reserve(8);
    for (Cell at{0, static_cast<int>(place)}; place != size();) {
      if (at.col >= cols_) at = {at.row + at.col / cols_, at.col % cols_};
      found.push_back(at);
      const std::size_t last = std::exchange(place, next(value, place + 1));
      at.col += static_cast<int>(place - last);
    }
    return found;
  }

  /// The values, row by row.
  [[nodiscard]] auto begin() const { return cells_.begin(); }
  [[nodiscard]] auto end() const { return cells_.end(); }
  [[nodiscard]] auto begin() { return cells_.begin(); }
  [[nodiscard]] auto end() { return cells_.end(); }

  friend bool operator==(const Grid&, const Grid&) = default;
  friend auto parts(detail::PartsOf<Grid> /*tag*/, Grid& grid) {
    return std::tie(grid.rows_, grid.cols_, grid.cells_);
  }

 private:
  [[nodiscard]] std::size_t checked_index(Cell at) const {
    if (detail::checks_indices && !contains(at)) detail::fail_index(at.row, at.col, rows_, cols_);
    return index(at);
  }

  /// The first place from `from` on that holds `value`, or the size.
  [[nodiscard]] std::size_t next(const T& value, std::size_t from) const {
    if constexpr (std::is_same_v<T, char>) {
      return std::min(std::string_view(cells_.data(), size()).find(value, from), size());
    } else {
      return std::find(cells_.begin() + from, cells_.end(), value) - cells_.begin();
    }
  }

  int rows_ = 0;
  int cols_ = 0;
  std::vector<T> cells_;
};

}  // namespace statewalk::grid
