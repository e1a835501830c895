// Tempter of the Bone (HDU 1010, ZOJ 2110). The floor gives way behind a dog, and the door opens
// for one second only. Can the dog reach the door at exactly step T?

#include <string>

#include <statewalk/plugin.hpp>

namespace {

using namespace statewalk;

struct Tempter {
  grid::Grid<char> maze;
  Depth door_opens_at;

  [[nodiscard]] grid::Walk walk() const {
    return {.board = maze, .walls = "X", .starts = {maze.find('S')}, .target = maze.find('D')};
  }
  [[nodiscard]] Question question() const { return exactly(door_opens_at); }

  static constexpr judge::Format format{.framing = judge::terminator(3), .any_case = true};

  static Tempter read(judge::Reader& in) {
    const judge::Size size = in.size({2, 6}, {2, 6});
    const Depth steps = in.integer("the number of steps", {0, unbounded - 1}, {1, 49});
    return {in.grid(size, "X.", judge::once("SD")), steps};
  }

  static std::string output(const Outcome& outcome) { return outcome.solved() ? "YES" : "NO"; }
};

}  // namespace

STATEWALK_PLUGIN(Tempter, "tempter", "Reach the door in exactly T steps, using no cell twice");
