#include <algorithm>

#include <statewalk/search/solve.hpp>

namespace {

/// Measure 4 litres with a jug of 5 and a jug of 3.
struct Jugs {
  struct State {
    int big = 0;
    int small = 0;
  };
  using Transition = State;

  [[nodiscard]] State initial() const { return {}; }
  [[nodiscard]] bool is_goal(State jugs) const { return jugs.big == 4; }
  void transitions(State jugs, auto&& offer) const {
    for (const int big : {0, 5}) offer(State{big, jugs.small});
    for (const int small : {0, 3}) offer(State{jugs.big, small});
    for (const int poured :
         {std::min(jugs.big, 3 - jugs.small), -std::min(jugs.small, 5 - jugs.big)}) {
      offer(State{jugs.big - poured, jugs.small + poured});
    }
  }
  [[nodiscard]] State apply(State /*before*/, Transition after) const { return after; }
};

}  // namespace

int main() {
  const auto result = statewalk::solve(Jugs{}, statewalk::shortest());
  return result.solved() && result.length == 6 ? 0 : 1;
}
