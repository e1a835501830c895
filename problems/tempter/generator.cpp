#include <algorithm>

#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

/// Chooses T. Most programs answer an obviously impossible T correctly, so it usually has the right
/// parity, or is close to the number of free cells.
int choose_steps(Draft& draft, const grid::Grid<char>& map) {
  const int fewest = grid::manhattan(map.find('S'), map.find('D'));
  const int most = static_cast<int>(std::ranges::count(map, '.')) + 1;
  if (draft.chance(25)) return most + 1 - draft.between(0, 3);
  if (draft.chance(20)) return draft.between(1, draft.chance(25) ? std::max(49, most) : most + 1);
  return fewest + 2 * draft.between(0, std::max(most - fewest, 0) / 2);
}

/// Leaves only the border cells. A walk can then go only one of two ways round, so the lengths
/// between those two are impossible.
void wall_up_the_inside(grid::Grid<char>& map) {
  for (int row = 1; row + 1 < map.rows(); ++row) {
    for (int col = 1; col + 1 < map.cols(); ++col) map[{row, col}] = 'X';
  }
}

void generate(Draft& draft) {
  const int rows = draft.extent(2, 6);
  const int cols = draft.extent(2, 6);
  auto map = draft.grid(rows, cols, '.', "X");
  if (draft.chance(12)) wall_up_the_inside(map);
  draft.place(map, "SD");
  draft << rows << ' ' << cols << ' ' << std::max(choose_steps(draft, map), 1) << '\n' << map;
}

}  // namespace

STATEWALK_GENERATOR("tempter", generate);
