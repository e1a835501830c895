#include <statewalk/plugin.hpp>
using namespace statewalk;

// Slide on ice until a rock or the edge stops you. What are the fewest slides from S to G?
struct IceMaze {
  using State = grid::Cell;
  using Transition = grid::Direction;
  grid::Grid<char> map;

  bool is_ice(grid::Cell at) const { return map.contains(at) && map[at] != '#'; }

  State initial() const { return map.find('S'); }
  bool is_goal(State at) const { return map[at] == 'G'; }
  void transitions(State at, auto&& offer) const {
    for (auto way : grid::four_ways)
      if (is_ice(at + way)) offer(way);
  }
  State apply(State at, Transition way) const {
    while (is_ice(at + way)) at += way;
    return at;
  }

  static IceMaze read(judge::Reader& in) { return {in.grid("#.", judge::once("SG"))}; }
  Question question() const { return shortest(); }
  const auto& board() const { return map; }  // Optional: pictures.
};

STATEWALK_PLUGIN(IceMaze, "ice-maze", "Fewest slides from S to G");
