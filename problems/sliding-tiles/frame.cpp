#include "frame.hpp"

#include <algorithm>
#include <utility>

namespace statewalk::tiles {

Board Frame::goal() const {
  Board board;
  for (int cell = 0; cell != cells(); ++cell) board.push_back(owner(cell));
  return board;
}

bool Frame::is_solvable(const Board& board) const {
  if (rows == 1 || cols == 1) {  // Tiles in a line cannot pass each other.
    Board order = board;
    std::erase(order, 0);
    return std::ranges::is_sorted(order);
  }
  // A move flips both the parity of the permutation and that of the blank's distance from its goal
  // cell, so their sum keeps its parity. It is even for the goal and for half of all boards, and
  // all of those can reach the goal.
  int swaps = 0;
  for (int a = 0; a != cells(); ++a) {
    for (int b = 0; b != a; ++b) swaps += static_cast<int>(home(board[b]) > home(board[a]));
  }
  const auto blank = static_cast<int>(std::ranges::find(board, 0) - board.begin());
  return (swaps + distance(blank, home(0))) % 2 == 0;
}

grid::Grid<std::string> Frame::draw(const Board& board) const {
  std::vector<std::string> labels;
  for (const int tile : board) labels.push_back(tile == 0 ? "." : std::to_string(tile));
  return {rows, cols, std::move(labels)};
}

}  // namespace statewalk::tiles
