#include <map>
#include <string>
#include <vector>

#include <statewalk/plugin.hpp>
using namespace statewalk;

// Make the given moves on a ragged map with portals. Where do they end?
struct Moves {
  grid::Grid<char> map;
  std::map<grid::Cell, grid::Cell> portals{};
  std::string moves{};

  std::string answer(Solver& /*solver*/) const {
    grid::Cell at = map.find('S');
    for (const char move : moves) {
      const grid::Cell to = at + grid::compass(move);
      if (!map.contains(to) || map[to] == '#' || map[to] == ' ') continue;
      at = portals.contains(to) ? portals.at(to) : to;
    }
    return to_string(at);
  }

  void add_portal(judge::Reader& in, const std::vector<std::int64_t>& numbers) {
    const auto cell = [&](int i) { return grid::Cell{int(numbers[i]), int(numbers[i + 1])}; };
    if (!map.contains(cell(2))) in.fail("this portal leads off the map");
    portals[cell(0)] = cell(2);
  }

  static Moves read(judge::Reader& in) {
    Moves puzzle{in.ragged_grid("#.", judge::once("S"))};
    while (!in.at_section_end()) puzzle.add_portal(in, in.integers("a portal", {4, 4}, {0, 999}));
    while (!in.at_end()) puzzle.moves += in.word("moves", "NESW");
    return puzzle;
  }
};

STATEWALK_PLUGIN(Moves, "moves", "Follow given moves through portals");
