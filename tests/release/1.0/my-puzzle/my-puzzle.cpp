// A start for your puzzle: change the rules, then the reader, the generator and the sample.

#include <statewalk/generator.hpp>
#include <statewalk/plugin.hpp>

using namespace statewalk;

namespace {

// What are the fewest steps from S to G, round the walls?
struct Maze {
  // Any values will do for these two: a struct of your own is hashed and compared for you.
  using State = grid::Cell;
  using Transition = grid::Direction;

  grid::Grid<char> map;

  State initial() const { return map.find('S'); }
  bool is_goal(State at) const { return map[at] == 'G'; }
  void transitions(State at, auto&& offer) const {
    for (const auto way : grid::four_ways) {
      if (map.contains(at + way) && map[at + way] != '#') offer(way);
    }
  }
  State apply(State at, Transition way) const { return at + way; }

  // One case: "ROWS COLUMNS", then the rows.
  static Maze read(judge::Reader& in) { return {in.grid(in.size(), "#.", judge::once("SG"))}; }
  // Or exactly(n), at_most(n), any(), longest().
  Question question() const { return shortest(); }
  // For --show and export.
  const auto& board() const { return map; }
};

// One random case, for generate, check and stress.
void generate(Draft& draft) {
  const int rows = draft.extent(1, 8);
  const int cols = draft.extent(2, 8);
  auto map = draft.grid(rows, cols, '.', "#");
  draft.place(map, "SG");
  draft << rows << ' ' << cols << '\n' << map;
}

}  // namespace

STATEWALK_PLUGIN(Maze, "my-puzzle", "Fewest steps from S to G");
STATEWALK_GENERATOR("my-puzzle", generate);
