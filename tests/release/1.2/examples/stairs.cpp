#include <statewalk/plugin.hpp>
using namespace statewalk;

// Climb n stairs, one, two or three at a time. In how many ways?
struct Stairs {
  using State = int;       // The stair that you stand on.
  using Transition = int;  // The stride.
  int top;

  static State initial() { return 0; }
  bool is_goal(State stair) const { return stair == top; }
  void transitions(State stair, auto&& offer) const {
    for (const int stride : {1, 2, 3})
      if (stair + stride <= top) offer(stride);
  }
  static State apply(State stair, Transition stride) { return stair + stride; }
  static Question question() { return any().counted().modulo(1'000'000'007); }

  static Stairs read(judge::Reader& in) { return {in.integer<int>("the stairs", {0, 10'000'000})}; }
};

STATEWALK_PLUGIN(Stairs, "stairs", "The ways to climb some stairs, modulo a prime");
