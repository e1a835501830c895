#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/grid/grid.hpp>
#include <statewalk/space/detail/naming.hpp>

namespace statewalk::grid {
template <class T>
class Volume;
}

namespace statewalk::detail {

/// What a problem's `draw` returned: a grid of labels, or lines of text.
struct Picture {
  grid::Grid<std::string> cells{};
  std::string text{};
  int levels = 1;  ///< Those of a volume lie side by side, with a blank column between neighbours.
};

/// What a problem's `board` returned. It has one character a cell, for the code that looks for
/// walls, and labels too if those characters do not say everything.
class Board {
 public:
  /// `letters` must outlive the board.
  Board(const grid::Grid<char>& letters, std::string walls)
      : borrowed_(&letters), walls_(std::move(walls)) {}
  Board(grid::Grid<char>&& letters, std::string walls)
      : owned_(std::move(letters)), walls_(std::move(walls)) {}
  Board(Picture picture, std::string walls);
  /// The levels of a volume, as Volume::unfolded lays them out.
  static Board of_levels(grid::Grid<char> unfolded, int levels, std::string walls);
  /// For a problem that has none.
  explicit Board(std::string walls) : walls_(std::move(walls)) {}

  /// Null if there is no board.
  [[nodiscard]] const grid::Grid<char>* letters() const { return owned_ ? &*owned_ : borrowed_; }
  [[nodiscard]] std::string_view walls() const { return walls_; }
  [[nodiscard]] std::string label(grid::Cell at) const;
  [[nodiscard]] bool has_labels() const { return labels_.size() != 0; }
  [[nodiscard]] int levels() const { return levels_; }

 private:
  /// Makes walls of the columns between levels.
  void separate_levels(int levels);

  const grid::Grid<char>* borrowed_ = nullptr;
  std::optional<grid::Grid<char>> owned_;
  grid::Grid<std::string> labels_;
  std::string walls_;
  int levels_ = 1;
};

/// The picture as text. Columns are aligned, and set apart if a label is longer than a character.
std::string text_of(const Picture& picture);

template <class T>
Picture picture_of(const T& value) {
  return {.text = detail::describe(value)};
}

template <class T>
Picture picture_of(const grid::Grid<T>& cells) {
  std::vector<std::string> labels;
  labels.reserve(cells.size());
  for (const T& cell : cells) labels.push_back(detail::describe(cell));
  return {.cells = {cells.rows(), cells.cols(), std::move(labels)}};
}

template <class T>
Picture picture_of(const grid::Volume<T>& volume) {
  Picture picture = picture_of(volume.unfolded(T{}));
  picture.levels = std::max(volume.levels(), 1);
  for (int col = volume.cols(); col < picture.cells.cols(); col += volume.cols() + 1) {
    for (int row = 0; row != volume.rows(); ++row) picture.cells[{row, col}] = " ";
  }
  return picture;
}

/// A Board of whatever `board()` returns.
template <class T>
Board board_of(T&& value, std::string walls) {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (std::convertible_to<T, const grid::Grid<char>&> && std::is_lvalue_reference_v<T>) {
    return {static_cast<const grid::Grid<char>&>(value), std::move(walls)};
  } else if constexpr (std::constructible_from<grid::Grid<char>, T>) {
    return {grid::Grid<char>(std::forward<T>(value)), std::move(walls)};
  } else if constexpr (std::same_as<Plain, grid::Volume<char>>) {
    return Board::of_levels(value.unfolded(' '), value.levels(), std::move(walls));
  } else {
    static_assert(requires { value.cols(); }, "`board()` must return a Grid or a Volume");
    return {picture_of(value), std::move(walls)};
  }
}

}  // namespace statewalk::detail
