#include <string_view>

#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

constexpr std::string_view letters = "NESW";  // In the order of grid::four_ways.

/// On a random grid the robot soon leaves or loops. This turns the arrows ahead of it, so that it
/// first takes up to `steps` steps onto fresh cells.
void prolong(grid::Grid<char>& map, grid::Cell at, int steps) {
  grid::Grid<char> seen(map.rows(), map.cols());
  for (; steps > 0; --steps) {
    seen[at] = 1;
    std::size_t way = letters.find(map[at]);
    const auto is_fresh = [&](grid::Cell next) { return map.contains(next) && seen[next] == 0; };
    for (int turns = 0; !is_fresh(at + grid::four_ways.at(way)); way = (way + 1) % 4) {
      if (++turns == 4) return;
    }
    map[at] = letters[way];
    at += grid::four_ways.at(way);
  }
}

void generate(Draft& draft) {
  const int rows = draft.extent(1, 10);
  const int cols = draft.extent(1, 10);
  const int entry = draft.between(1, cols);
  auto map = draft.grid(rows, cols, letters);
  if (draft.chance(60)) prolong(map, {0, entry - 1}, draft.between(0, rows * cols));
  draft << rows << ' ' << cols << ' ' << entry << '\n' << map;
}

}  // namespace

STATEWALK_GENERATOR("robot-motion", generate);
