#include <statewalk/plugin.hpp>
using namespace statewalk;

// Pads lie in a ring. A frog hops as many pads on as its pad's number says, 10^12 times.
// How far does it go?
struct Hops {
  using State = std::size_t;  // The pad.
  std::vector<std::size_t> lengths;

  static State initial() { return 0; }
  State next(State pad) const { return (pad + lengths[pad]) % lengths.size(); }
  std::size_t cost(State pad) const { return lengths[pad]; }

  std::int64_t answer(Solver& solver) const {
    return solver.state_after(*this, 1'000'000'000'000).cost;
  }
  static Hops read(judge::Reader& in) {
    Hops hops;
    for (int left = in.integer<int>("the pads", {1, 1'000'000}); left > 0; --left)
      hops.lengths.push_back(in.integer<int>("a hop", {0, 1'000'000}));
    return hops;
  }
};

STATEWALK_PLUGIN(Hops, "hops", "The length of a million million hops");
