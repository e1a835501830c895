#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <statewalk/generator.hpp>
#include <statewalk/plugin/settings.hpp>

using namespace statewalk;

namespace {

constexpr int most_cells = 25;

/// The goal, with the tiles numbered from 1 and the blank as 0.
grid::Grid<int> solved_board(Draft& draft, bool blank_last) {
  const auto width = static_cast<int>(draft.settings().integer("width", 1, most_cells).value_or(0));
  const int tallest = width == 0 ? 5 : most_cells / width;
  const int rows = std::min(draft.extent(2, width > 5 ? 2 : 4), tallest);
  const int cols = width == 0 ? rows : width;
  std::vector<int> tiles(static_cast<std::size_t>(rows) * cols);
  std::iota(tiles.begin(), tiles.end(), 0);
  if (blank_last) std::ranges::rotate(tiles, tiles.begin() + 1);
  return {rows, cols, std::move(tiles)};
}

/// A random board of 15 tiles can take minutes. One that is a short way from the goal does not.
void generate(Draft& draft) {
  const bool blank_last =
      draft.settings().text("goal") == "blank-last" || draft.settings().text("judge") == "poj-1077";
  grid::Grid<int> board = solved_board(draft, blank_last);
  if (draft.chance(board.size() > 2 ? 15 : 0)) {
    std::swap(board[board.find(1)], board[board.find(2)]);  // Now it cannot be solved.
  }
  grid::Cell blank = board.find(0);
  grid::Cell before = blank;
  for (int moves = draft.between(0, 32); moves > 0; --moves) {
    std::vector<grid::Cell> options;
    for (const grid::Direction way : grid::four_ways) {
      if (board.contains(blank + way) && blank + way != before) options.push_back(blank + way);
    }
    if (options.empty()) break;
    before = std::exchange(blank, draft.pick(options));
    std::swap(board[before], board[blank]);
  }

  std::string_view separator;
  for (const int tile : board) {
    draft << std::exchange(separator, " ");
    if (tile == 0 && blank_last) {
      draft << 'x';
    } else {
      draft << tile;
    }
  }
}

}  // namespace

STATEWALK_GENERATOR("sliding-tiles", generate);
