// Dungeon Master (POJ 2251, UVa 532). A step north, east, south, west, up or down takes a minute.
// How soon can you get from S to the exit E, around the rock?

#include <statewalk/plugin.hpp>

namespace {
using namespace statewalk;

struct DungeonMaster {
  using State = grid::Cell3;
  using Transition = grid::Direction3;
  static constexpr judge::Format format{.framing = judge::terminator(3), .any_case = true};

  grid::Volume<char> dungeon;

  State initial() const { return dungeon.find('S'); }
  bool is_goal(State at) const { return dungeon[at] == 'E'; }
  void transitions(State at, auto&& offer) const {
    for (const Transition step : grid::six_ways) {
      if (dungeon.contains(at + step) && dungeon[at + step] != '#') offer(step);
    }
  }
  State apply(State at, Transition step) const { return at + step; }
  std::uint64_t rank(State at) const { return dungeon.index(at); }
  std::uint64_t rank_count() const { return dungeon.size(); }

  static DungeonMaster read(judge::Reader& in) {
    constexpr judge::Range side{1, 30};
    const int levels = in.integer<int>("the number of levels", {1, judge::max_cells}, side);
    return {in.volume(levels, in.size(side, side), "#.", judge::once("SE"))};
  }
  std::string output(const Outcome& result) const {
    if (!result.solved()) return "Trapped!";
    return "Escaped in " + std::to_string(result.length) + " minute(s).";
  }

  const auto& board() const { return dungeon; }
};

}  // namespace

STATEWALK_PLUGIN(DungeonMaster, "dungeon-master", "Shortest way out of a 3D dungeon (POJ 2251)");
