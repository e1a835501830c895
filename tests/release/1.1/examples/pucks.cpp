#include <statewalk/plugin.hpp>
using namespace statewalk;

// A puck slides until a wall, the edge or another puck stops it. What are the fewest slides that
// leave the red puck R on G? The plain pucks, o, are all alike.
struct Pucks {
  using State = grid::Grid<char>;
  struct Transition {
    grid::Cell from;
    grid::Direction way;
  };
  State start;
  grid::Cell goal;

  static bool is_ice(const State& map, grid::Cell at) { return map.contains(at) && map[at] == '.'; }

  State initial() const { return start; }
  bool is_goal(const State& map) const { return map[goal] == 'R'; }
  void transitions(const State& map, auto&& offer) const {
    for (const char puck : {'R', 'o'})
      for (const grid::Cell from : map.find_all(puck))
        for (const auto way : grid::four_ways)
          if (is_ice(map, from + way)) offer(Transition{from, way});
  }
  void apply(State& map, Transition move) const {
    for (grid::Cell at = move.from; is_ice(map, at + move.way); at += move.way)
      std::swap(map[at], map[at + move.way]);
  }

  static Pucks read(judge::Reader& in) {
    State map = in.grid("#.o", judge::once("RG"));
    const grid::Cell goal = map.find('G');
    map[goal] = '.';
    return {map, goal};
  }
  State draw(const State& map) const { return map; }
  std::string name(Transition move) const {
    return judge_line(move.from.row + 1, ",", move.from.col + 1, to_string(move.way));
  }
};

STATEWALK_PLUGIN(Pucks, "pucks", "Slide pucks until the red one stops on G");
