// Two walkers in two mazes obey the same commands, east and west mirrored; a blocked one stays put.
// Fewest commands until both are on G. Input: ROWS COLS, then two mazes of `#.SG`.
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Mirror {
  struct State {
    grid::Cell left, right;
  };
  using Transition = grid::Direction;
  grid::Grid<char> left, right;

  static grid::Cell step(const grid::Grid<char>& maze, grid::Cell at, grid::Direction way) {
    return maze.contains(at + way) && maze[at + way] != '#' ? at + way : at;
  }

  State initial() const { return {left.find('S'), right.find('S')}; }
  bool is_goal(State now) const { return left[now.left] == 'G' && right[now.right] == 'G'; }
  void transitions(State, auto&& offer) const {
    for (auto way : grid::four_ways) offer(way);
  }
  State apply(State now, Transition way) const {
    const auto mirrored = way == grid::east ? grid::west : way == grid::west ? grid::east : way;
    return {step(left, now.left, way), step(right, now.right, mirrored)};
  }

  static Mirror read(judge::Reader& in) {
    const auto size = in.size();
    return {in.grid(size, "#.", judge::once("SG")), in.grid(size, "#.", judge::once("SG"))};
  }
};

STATEWALK_PLUGIN(Mirror, "mirror", "Fewest commands that bring two mirrored walkers home");
