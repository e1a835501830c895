#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include <statewalk/grid/cell.hpp>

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

  /// The grid must contain `at`.
  decltype(auto) operator[](Cell at) const { return cells_[index(at)]; }
  decltype(auto) operator[](Cell at) { return cells_[index(at)]; }

  /// The first cell that holds `value`. Throws std::out_of_range if none does.
  [[nodiscard]] Cell find(const T& value) const {
    const auto found = std::find(cells_.begin(), cells_.end(), value);
    if (found == cells_.end()) throw std::out_of_range("the grid has no such cell");
    return cell(found - cells_.begin());
  }

  [[nodiscard]] std::vector<Cell> find_all(const T& value) const {
    std::vector<Cell> found;
    for (std::size_t place = 0; place < size(); ++place) {
      if (cells_[place] == value) found.push_back(cell(place));
    }
    return found;
  }

  /// The values, row by row.
  [[nodiscard]] auto begin() const { return cells_.begin(); }
  [[nodiscard]] auto end() const { return cells_.end(); }
  [[nodiscard]] auto begin() { return cells_.begin(); }
  [[nodiscard]] auto end() { return cells_.end(); }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  int rows_ = 0;
  int cols_ = 0;
  std::vector<T> cells_;
};

}  // namespace statewalk::grid
