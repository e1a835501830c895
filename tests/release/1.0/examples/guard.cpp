#include <statewalk/plugin.hpp>
using namespace statewalk;

// A guard sets out north from ^ and turns right at every wall. Where would one new wall keep it
// from ever leaving the map?
struct Guard {
  struct State {
    grid::Cell at;
    grid::Direction facing;
  };
  using Transition = grid::Direction;
  grid::Grid<char> map;
  grid::Cell start = map.find('^');

  bool is_wall(grid::Cell at) const { return map.contains(at) && map[at] == '#'; }

  State initial() const { return {start, grid::north}; }
  bool is_goal(State guard) const { return !map.contains(guard.at); }
  void transitions(State guard, auto&& offer) const {
    if (is_goal(guard)) return;
    for (int turns = 0; turns < 4; ++turns, guard.facing = turn_right(guard.facing)) {
      if (!is_wall(guard.at + guard.facing)) return offer(guard.facing);
    }
  }
  State apply(State guard, Transition way) const { return {guard.at + way, way}; }

  static Guard read(judge::Reader& in) { return {in.grid("#.", judge::once("^"))}; }
  Question question() const { return follow(); }

  // One search for each empty cell. If they meet a limit, the case is UNKNOWN whatever this says.
  std::string answer(Solver& solver) const {
    std::string traps;
    Guard trial = *this;
    for (const grid::Cell at : map.find_all('.')) {
      trial.map[at] = '#';
      const Status status = solver.solve(trial, follow()).status;
      trial.map[at] = '.';
      if (status == Status::unknown) break;
      if (status == Status::unsolvable) traps += (traps.empty() ? "" : " ") + to_string(at);
    }
    return traps.empty() ? "none" : traps;
  }

  const auto& board() const { return map; }
  grid::Cell position(State guard) const { return guard.at; }
};

STATEWALK_PLUGIN(Guard, "guard", "Where one new wall traps a guard who turns right");
