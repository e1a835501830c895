// A space of any size with one-word states, for whole_space.py.

#include <cstdint>

#include <statewalk/plugin.hpp>

namespace {
using namespace statewalk;

/// The states are the first `size` multiples of `spread`. The answer is how many lead to the goal.
struct Ring {
  using State = std::int64_t;
  using Transition = int;
  std::int64_t size;
  std::int64_t spread;

  static State initial() { return 0; }
  [[nodiscard]] bool is_goal(State at) const { return at == size / 2 * spread; }
  static void transitions(State /*at*/, auto&& offer) {
    for (const int step : {1, -1, 3001, -3001}) offer(step);
  }
  [[nodiscard]] State apply(State at, Transition step) const {
    return (at / spread + size + step) % size * spread;
  }

  std::int64_t answer(Solver& solver) const {
    const auto space = solver.explore(*this);
    std::int64_t alive = 0;
    for (const auto& entry : space) alive += space.is_dead(entry.first) ? 0 : 1;
    return alive;
  }
  static Ring read(judge::Reader& in) {
    return {in.integer("the size", {3002}), in.integer("the spread", {1})};
  }
};

}  // namespace

STATEWALK_PLUGIN(Ring, "ring", "Explores a ring with chords");
