#pragma once

#include <string>
#include <utility>
#include <vector>

#include <statewalk/grid/grid.hpp>
#include <statewalk/space/detail/naming.hpp>

namespace statewalk::detail {

/// What a problem's `draw` returned: a grid of labels, or lines of text.
struct Picture {
  grid::Grid<std::string> cells{};
  std::string text{};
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

}  // namespace statewalk::detail
