#include <set>

#include <statewalk/plugin.hpp>
using namespace statewalk;

// A step costs 1 and a turn 1000. The least cost from S to E, and the cells on any such path.
struct Seats {
  using State = std::pair<grid::Cell, grid::Direction>;
  using Transition = grid::Direction;  // Straight on is a step; any other way is a turn.
  grid::Grid<char> map;

  State initial() const { return {map.find('S'), grid::east}; }
  bool is_goal(State at) const { return map[at.first] == 'E'; }
  void transitions(State at, auto&& offer) const {
    const auto [cell, way] = at;
    if (map.contains(cell + way) && map[cell + way] != '#') offer(way);
    for (const auto side : {turn_left(way), turn_right(way)}) offer(side);
  }
  State apply(State at, Transition way) const {
    return {way == at.second ? at.first + way : at.first, way};
  }
  int cost(State at, Transition way) const { return way == at.second ? 1 : 1000; }

  std::string answer(Solver& solver) const {
    const auto space = solver.explore(*this);
    std::set<grid::Cell> cells;
    for (const auto& [state, cost] : space)
      if (space.is_on_best_path(state)) cells.insert(state.first);
    return cells.empty() ? "unsolvable" : judge_line(space.optimum(), "\n", cells.size());
  }
  static Seats read(judge::Reader& in) { return {in.grid("#.", judge::once("SE"))}; }
};

STATEWALK_PLUGIN(Seats, "best-seats", "The cells on any best path");
