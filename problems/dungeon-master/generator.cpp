#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

struct Place {
  int level;
  grid::Cell cell;
};

void generate(Draft& draft) {
  const int most = draft.chance(5) ? 30 : 6;
  const int levels = draft.extent(1, most);
  const int rows = draft.extent(1, most);
  const int cols = draft.extent(levels * rows == 1 ? 2 : 1, most);
  const auto anywhere = [&] {
    return Place{draft.between(0, levels - 1),
                 {draft.between(0, rows - 1), draft.between(0, cols - 1)}};
  };
  const Place start = anywhere();
  Place exit = anywhere();
  if (exit.level == start.level && exit.cell == start.cell) {
    exit = {(start.level + 1) % levels, {(start.cell.row + 1) % rows, (start.cell.col + 1) % cols}};
  }

  draft << levels << ' ' << rows << ' ' << cols << '\n';
  for (int level = 0; level < levels; ++level) {
    auto map = draft.grid(rows, cols, '.', "#");
    if (level == start.level) map[start.cell] = 'S';
    if (level == exit.level) map[exit.cell] = 'E';
    draft << map << '\n';
  }
}

}  // namespace

STATEWALK_GENERATOR("dungeon-master", generate);
