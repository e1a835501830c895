// Each turn a car changes its velocity by -1, 0 or 1 on each axis, then moves in a line that must
// miss the walls. Fewest turns from rest on S to land on a G. Input: ROWS COLS, a map of `#.SG`.
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Racetrack {
  struct State {
    grid::Cell at;
    int down, right;  // The velocity.
  };
  struct Transition {
    int down, right;
  };
  grid::Grid<char> map;

  bool is_clear(grid::Cell from, int down, int right) const {
    const int steps = std::max(std::abs(down), std::abs(right));
    for (int i = 1; i <= steps; ++i) {
      const grid::Cell at{from.row + down * i / steps, from.col + right * i / steps};
      if (!map.contains(at) || map[at] == '#') return false;
    }
    return true;
  }

  State initial() const { return {map.find('S'), 0, 0}; }
  bool is_goal(State car) const { return map[car.at] == 'G'; }
  void transitions(State car, auto&& offer) const {
    for (int down = -1; down <= 1; ++down)
      for (int right = -1; right <= 1; ++right)
        if (is_clear(car.at, car.down + down, car.right + right)) offer(Transition{down, right});
  }
  State apply(State car, Transition push) const {
    const int down = car.down + push.down, right = car.right + push.right;
    return {{car.at.row + down, car.at.col + right}, down, right};
  }

  static Racetrack read(judge::Reader& in) {
    return {in.grid(in.size(), "#.", {.once = "S", .at_least_once = "G"})};
  }
  const auto& board() const { return map; }
  grid::Cell position(State car) const { return car.at; }
};

STATEWALK_PLUGIN(Racetrack, "racetrack", "Fewest turns round a racetrack");
