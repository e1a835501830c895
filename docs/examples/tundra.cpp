#include <statewalk/plugin.hpp>
using namespace statewalk;

// The map repeats without end in every direction. Slide until a rock, #, stops you; a slide into a
// hole, O, or one that never stops is illegal. What are the fewest slides, up to 30, from S to the
// G of the copy to the east?
struct Tundra {
  using State = grid::Cell;
  struct Transition {
    grid::Direction way;
    grid::Cell stop;
  };
  grid::Grid<char> map;
  grid::Cell goal{map.find('G').row, map.find('G').col + map.cols()};

  static int wrapped(int place, int size) { return (place % size + size) % size; }
  char ground(grid::Cell at) const {
    return map[{wrapped(at.row, map.rows()), wrapped(at.col, map.cols())}];
  }

  std::optional<grid::Cell> slide(grid::Cell at, grid::Direction way) const {
    for (int cells = 0; cells < std::max(map.rows(), map.cols()); ++cells, at += way) {
      if (ground(at + way) == '#') return at;
      if (ground(at + way) == 'O') break;
    }
    return std::nullopt;  // A hole, or a whole copy of the map with no rock in the way.
  }

  State initial() const { return map.find('S'); }
  bool is_goal(State at) const { return at == goal; }
  void transitions(State at, auto&& offer) const {
    for (const auto way : grid::four_ways)
      if (const auto stop = slide(at, way); stop && stop != at) offer(Transition{way, *stop});
  }
  State apply(State /*at*/, Transition move) const { return move.stop; }
  std::string name(Transition move) const { return to_string(move.way); }

  static Tundra read(judge::Reader& in) { return {in.grid("#O.", judge::once("SG"))}; }
  Question question() const { return shortest(30); }
};

STATEWALK_PLUGIN(Tundra, "tundra", "Fewest slides across a map that repeats without end");
