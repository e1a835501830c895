#include <statewalk/plugin.hpp>
using namespace statewalk;

// Throw a die until the sum is at least n. How many throws does that take on average?
struct Dice {
  using State = int;       // The sum so far.
  using Transition = int;  // The throw.
  int target;

  static State initial() { return 0; }
  void transitions(State sum, auto&& offer) const {
    for (int face = 1; face <= 6 && sum < target; ++face) offer(face);
  }
  static State apply(State sum, Transition face) { return sum + face; }

  double answer(Solver& solver) const {
    const auto throws = solver.fold<double>(*this, [](State /*sum*/, const auto& next) {
      double total = 0;
      for (const auto& [face, later] : next) total += 1 + later;
      return total / 6;
    });
    return throws[initial()];
  }
  static Dice read(judge::Reader& in) { return {in.integer<int>("the sum", {0, 10'000'000})}; }
};

STATEWALK_PLUGIN(Dice, "dice", "The expected throws of a die to reach a sum");
