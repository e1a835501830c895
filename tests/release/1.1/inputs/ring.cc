#include <statewalk/plugin.hpp>
using namespace statewalk;

// From 0 to a given place on a ring of 12, a step at a time. The ring's mirror image is the same.
struct Ring {
  using State = int;
  using Transition = int;
  int goal;

  State initial() const { return 0; }
  bool is_goal(State at) const { return at == goal || at == 12 - goal; }
  void transitions(State, auto&& offer) const {
    offer(1);
    offer(-1);
  }
  State apply(State at, Transition step) const { return (at + step + 12) % 12; }
  Canonical<State> canonical(State at) const { return std::min(at, (12 - at) % 12); }

  static Ring read(judge::Reader& in) { return {in.integer<int>("a place", {1, 6})}; }
};

STATEWALK_PLUGIN(Ring, "ring", "Round a ring of 12");
