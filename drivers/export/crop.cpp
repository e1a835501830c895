#include "export/crop.hpp"

#include <algorithm>
#include <string>

namespace statewalk::driver {
namespace {

using grid::Cell;

constexpr int least_side = 11;
/// The most cells of a common window on a drawing. One on a board, where only a position moves,
/// says less, and is held to Crop::largest_whole.
constexpr std::size_t largest_drawn_window = 1600;
/// On a narrower board, pieces may stand on odd cells by chance.
constexpr int least_thin_walled_side = 13;

/// The window around the cells from `first` to `last`, with a margin, kept on the board.
Window around(Cell first, Cell last, int board_rows, int board_cols) {
  const int rows = std::min(board_rows, std::max(least_side, last.row - first.row + 3));
  const int cols = std::min(board_cols, std::max(least_side, last.col - first.col + 3));
  return {{std::clamp((first.row + last.row + 1 - rows) / 2, 0, board_rows - rows),
           std::clamp((first.col + last.col + 1 - cols) / 2, 0, board_cols - cols)},
          rows,
          cols};
}

bool is_odd(Cell at) { return at.row % 2 == 1 && at.col % 2 == 1; }

/// The cells that differ between states.
struct Differences {
  std::optional<Cell> first;
  Cell last;
  bool all_odd = true;

  void add(Cell at) {
    last = first ? Cell{std::max(last.row, at.row), std::max(last.col, at.col)} : at;
    first = first ? Cell{std::min(first->row, at.row), std::min(first->col, at.col)} : at;
    all_odd &= is_odd(at);
  }
};

bool has_thin_walls(const grid::Grid<std::string>& cells, std::string_view walls) {
  if (cells.rows() % 2 == 0 || cells.cols() % 2 == 0 ||
      std::max(cells.rows(), cells.cols()) < least_thin_walled_side) {
    return false;
  }
  for (std::size_t place = 0; place != cells.size(); ++place) {
    const std::string& label = cells[cells.cell(place)];
    const bool is_plain = label == "." || label == " " ||
                          (label.size() == 1 && walls.find(label) != std::string_view::npos);
    if (!is_plain && !is_odd(cells.cell(place))) return false;
  }
  return true;
}

}  // namespace

Window Crop::window(int rows, int cols, Cell focus) const {
  if (const Window whole{{}, rows, cols}; whole.size() <= largest_whole) return whole;
  return common ? *common : around(focus, focus, rows, cols);
}

Crop crop_for(const detail::Space& space, std::span<const detail::StateId> states,
              const std::function<void()>& look_at_limits) {
  if (states.empty()) return {};
  const grid::Grid<std::string> first = space.draw(states.front()).cells;
  const bool is_drawn = first.size() != 0;
  if (!is_drawn && space.board() == nullptr) return {};
  const int rows = is_drawn ? first.rows() : space.board()->rows();
  const int cols = is_drawn ? first.cols() : space.board()->cols();

  Crop crop;
  const std::size_t largest = is_drawn ? largest_drawn_window : crop.largest_whole;
  Differences differences;
  for (const detail::StateId state : states) {
    look_at_limits();
    const std::optional<Cell> at = space.position(state);
    if (at && at->row >= 0 && at->row < rows && at->col >= 0 && at->col < cols)
      differences.add(*at);
    if (is_drawn) {
      const grid::Grid<std::string> cells = space.draw(state).cells;
      if (cells.rows() != rows || cells.cols() != cols) return {};
      for (std::size_t place = 0; place != cells.size(); ++place) {
        const Cell cell = cells.cell(place);
        if (cells[cell] != first[cell]) differences.add(cell);
      }
    }
    if (!differences.first) continue;
    crop.common = around(*differences.first, differences.last, rows, cols);
    if (crop.common->size() > largest) return {};
  }
  if (!crop.common) crop.largest_whole = largest;
  crop.has_thin_walls =
      is_drawn && differences.first && differences.all_odd && has_thin_walls(first, space.walls());
  // Walls far from the pieces decide where those can go, and thin ones take little room.
  if (crop.has_thin_walls) crop.largest_whole = largest;
  return crop;
}

}  // namespace statewalk::driver
