#include <statewalk/plugin.hpp>
using namespace statewalk;

// On how many plots can a walk of exactly 64 steps from S end?
struct Garden {
  using State = grid::Cell;
  using Transition = grid::Direction;
  grid::Grid<char> map;

  State initial() const { return map.find('S'); }
  void transitions(State at, auto&& offer) const {
    for (const auto way : grid::four_ways)
      if (map.contains(at + way) && map[at + way] != '#') offer(way);
  }
  State apply(State at, Transition way) const { return at + way; }

  std::size_t answer(Solver& solver) const { return solver.states_after(*this, 64).size(); }
  static Garden read(judge::Reader& in) { return {in.grid("#.", judge::once("S"))}; }
};

STATEWALK_PLUGIN(Garden, "garden", "The plots that 64 steps can end on");
