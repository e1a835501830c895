// The tutorial's puzzle. Its pruner is wrong on purpose: docs/tutorial.md finds out why.

#include <statewalk/generator.hpp>
#include <statewalk/plugin.hpp>

using namespace statewalk;

namespace {

struct TooFar {
  static constexpr std::string_view name = "too-far";
  static constexpr auto sound_for = Questions::all;

  bool cuts(const auto& course, grid::Cell at, StepsLeft left) const {
    return grid::manhattan(at, course.goal) > left.most;
  }
};

// A move is a step, or a leap over one hurdle. Can the runner get from S to G in time?
struct Hurdles {
  using State = grid::Cell;
  using Transition = grid::Direction;

  grid::Grid<char> map;
  grid::Cell goal;
  int moves;

  bool is_track(grid::Cell at) const { return map.contains(at) && map[at] != '#'; }

  State initial() const { return map.find('S'); }
  bool is_goal(State at) const { return at == goal; }
  void transitions(State at, auto&& offer) const {
    for (const auto way : grid::four_ways) {
      if (is_track(apply(at, way))) offer(way);
    }
  }
  State apply(State at, Transition way) const {
    return is_track(at + way) ? at + way : at + way + way;
  }

  // One case: "ROWS COLUMNS MOVES", then the rows.
  static Hurdles read(judge::Reader& in) {
    const judge::Size size = in.size();
    const int moves = in.integer<int>("the number of moves", {.least = 0});
    const auto map = in.grid(size, "#.", judge::once("SG"));
    return {map, map.find('G'), moves};
  }
  Question question() const { return at_most(moves); }
  std::string output(const auto& result) const { return result.solved() ? "YES" : "NO"; }
  const auto& board() const { return map; }

  auto pruners() const { return std::tuple{TooFar{}}; }
};

void generate(Draft& draft) {
  const int rows = draft.extent(1, 8);
  const int cols = draft.extent(2, 8);
  const int moves = draft.between(0, rows + cols);
  auto map = draft.grid(rows, cols, '.', "#");
  draft.place(map, "SG");
  draft << rows << ' ' << cols << ' ' << moves << '\n' << map;
}

}  // namespace

STATEWALK_PLUGIN(Hurdles, "hurdles", "From S to G in time, leaping over hurdles");
STATEWALK_GENERATOR("hurdles", generate);
