#include <algorithm>
#include <utility>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/space/detail/picture.hpp>

namespace statewalk::detail {

std::string text_of(const Picture& picture) {
  if (picture.cells.size() == 0) return picture.text;
  std::size_t width = 1;
  for (const std::string& label : picture.cells) width = std::max(width, width_of(label));
  std::string text;
  for (int row = 0; row != picture.cells.rows(); ++row) {
    if (row != 0) text += '\n';
    for (int col = 0; col != picture.cells.cols(); ++col) {
      const std::string& label = picture.cells[{row, col}];
      text.append(width - width_of(label) + (width > 1 && col != 0 ? 1 : 0), ' ').append(label);
    }
  }
  return text;
}

Board::Board(Picture picture, std::string walls)
    : owned_(std::in_place, picture.cells.rows(), picture.cells.cols(), '.'),
      labels_(std::move(picture.cells)),
      walls_(std::move(walls)) {
  std::ranges::transform(labels_, owned_->begin(), [](const std::string& label) {
    return label.size() == 1 ? label.front() : '.';
  });
  separate_levels(picture.levels);
}

Board Board::of_levels(grid::Grid<char> unfolded, int levels, std::string walls) {
  Board board(std::move(unfolded), std::move(walls));
  board.separate_levels(levels);
  return board;
}

void Board::separate_levels(int levels) {
  if (levels <= 1) return;
  levels_ = levels;
  grid::Grid<char>& cells = *owned_;
  // A blank looks best, but it may be the puzzle's floor.
  const bool has_blanks = std::ranges::count(cells, ' ') > (levels - 1) * cells.rows();
  const char gap = has_blanks ? '|' : ' ';
  walls_ += gap;
  const int pitch = (cells.cols() + 1) / levels;
  for (int col = pitch - 1; col < cells.cols(); col += pitch) {
    for (int row = 0; row != cells.rows(); ++row) cells[{row, col}] = gap;
  }
}

std::string Board::label(grid::Cell at) const {
  return has_labels() ? labels_[at] : std::string(1, (*letters())[at]);
}

}  // namespace statewalk::detail
