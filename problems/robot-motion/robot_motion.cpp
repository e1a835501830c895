// Robot Motion (POJ 1573, UVa 10116). A robot obeys the compass letter under it. Does it leave the
// grid, or end in a loop?

#include <cstdint>
#include <string>

#include <statewalk/plugin.hpp>

namespace {

using namespace statewalk;

struct RobotMotion {
  using State = grid::Cell;
  using Transition = grid::Direction;
  static constexpr State outside{-1, -1};  // One goal, wherever the robot leaves.

  grid::Grid<char> floor;
  int entry_col;

  [[nodiscard]] State initial() const { return {0, entry_col}; }
  static bool is_goal(State at) { return at == outside; }
  void transitions(State at, auto&& offer) const {
    if (at != outside) offer(grid::compass(floor[at]));
  }
  [[nodiscard]] State apply(State at, Transition way) const {
    return floor.contains(at + way) ? at + way : outside;
  }

  [[nodiscard]] std::uint64_t rank(State at) const {
    return at == outside ? floor.size() : floor.index(at);
  }
  [[nodiscard]] std::uint64_t rank_count() const { return floor.size() + 1; }

  static Question question() { return follow(); }
  [[nodiscard]] const grid::Grid<char>& board() const { return floor; }

  static constexpr judge::Format format{.framing = judge::terminator(3), .any_case = true};

  static RobotMotion read(judge::Reader& in) {
    const judge::Size size = in.size({1, 10}, {1, 10});
    const int entry = in.integer<int>("the entry column", {1, size.cols});
    return {in.grid(size, "NSEW"), entry - 1};
  }

  static std::string output(const Outcome& outcome) {
    if (!outcome.loop) return judge_line(outcome.length, " step(s) to exit");
    return judge_line(outcome.loop->prefix, " step(s) before a loop of ", outcome.loop->cycle,
                      " step(s)");
  }
};

}  // namespace

STATEWALK_PLUGIN(RobotMotion, "robot-motion", "Follow the arrows to an exit or into a loop");
