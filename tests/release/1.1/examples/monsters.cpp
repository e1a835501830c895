#include <statewalk/plugin.hpp>
using namespace statewalk;

// Get from A to the edge, never on a cell that a monster M could reach as soon.
struct Spread {
  using State = grid::Cell;
  using Transition = grid::Direction;
  const grid::Grid<char>& map;
  char from;
  std::function<bool(State)> is_safe = [](State) { return true; };

  auto initials() const { return map.find_all(from); }
  bool is_goal(State at) const {
    return at.row == 0 || at.col == 0 || at.row == map.rows() - 1 || at.col == map.cols() - 1;
  }
  void transitions(State at, auto&& offer) const {
    for (const auto way : grid::four_ways)
      if (map.contains(at + way) && map[at + way] != '#' && is_safe(at + way)) offer(way);
  }
  State apply(State at, Transition way) const { return at + way; }
};

struct Monsters {
  grid::Grid<char> map;
  std::string answer(Solver& solver) const {
    const auto me = solver.distances(Spread{map, 'A'});
    const auto monsters = solver.distances(Spread{map, 'M'});
    const auto is_safe = [&](grid::Cell at) { return me[at] < monsters[at]; };
    const auto escape = solver.solve(Spread{map, 'A', is_safe}, shortest());
    return escape.solved() ? judge_line("YES ", escape.length) : "NO";
  }
  static Monsters read(judge::Reader& in) { return {in.grid(in.size(), "#.M", judge::once("A"))}; }
};

STATEWALK_PLUGIN(Monsters, "monsters", "Escape before the monsters arrive");
