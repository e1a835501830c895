// Roll a die (1 on top, 2 north, 3 east) from S to G, ending with FACE up; a roll costs the number
// on top after it. Least cost. Input: ROWS COLS FACE, then a map of `#.SG`.
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Die {
  struct State {
    grid::Cell at;
    int top, north, east;
  };
  using Transition = grid::Direction;
  grid::Grid<char> map;
  int face;

  State initial() const { return {map.find('S'), 1, 2, 3}; }
  bool is_goal(State die) const { return map[die.at] == 'G' && die.top == face; }
  void transitions(State die, auto&& offer) const {
    for (auto way : grid::four_ways)
      if (map.contains(die.at + way) && map[die.at + way] != '#') offer(way);
  }
  State apply(State die, Transition way) const {
    const grid::Cell to = die.at + way;
    if (way == grid::north) return {to, 7 - die.north, die.top, die.east};
    if (way == grid::south) return {to, die.north, 7 - die.top, die.east};
    if (way == grid::east) return {to, 7 - die.east, die.north, die.top};
    return {to, die.east, die.north, 7 - die.top};
  }
  int cost(State die, Transition way) const { return apply(die, way).top; }

  static Die read(judge::Reader& in) {
    const auto size = in.size();
    const int face = in.integer<int>("the face", {1, 6});
    return {in.grid(size, "#.", judge::once("SG")), face};
  }
  const auto& board() const { return map; }
  grid::Cell position(State die) const { return die.at; }
};

STATEWALK_PLUGIN(Die, "die", "Cheapest way to roll a die to G with a given face up");
