#include <map>
#include <random>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/cycle_detector.hpp>

#include "search/random_digraph.hpp"

using namespace statewalk;

namespace {

/// Each state names the next; -1 is the goal, and -2 a dead end.
struct Chain {
  using State = int;
  using Transition = int;
  static constexpr int goal = -1;

  std::vector<int> next;

  static int initial() { return 0; }
  static bool is_goal(int at) { return at == goal; }
  void transitions(int at, auto&& offer) const {
    if (at >= 0) offer(next[at]);
  }
  static int apply(int /*at*/, int to) { return to; }
};

struct RankedChain : Chain {
  std::uint64_t spare = 0;
  static std::uint64_t rank(int at) { return at + 2; }
  [[nodiscard]] std::uint64_t rank_count() const { return next.size() + 2 + spare; }
};

template <class P>
void compare_with_stamping(const P& chain) {
  std::map<int, Depth> reached_at;
  int at = 0;
  Depth steps = 0;
  for (; at >= 0 && reached_at.emplace(at, steps).second; ++steps) at = chain.next[at];

  const auto result = detect_cycle(chain, {.record_path = true});
  CHECK(result.status == (at == Chain::goal ? Status::solved : Status::unsolvable));
  CHECK(result.length == steps);
  CHECK(replay(chain, result.path).value().back() == at);
  REQUIRE(result.loop.has_value() == (at >= 0));
  if (result.loop) {
    CHECK(result.loop->prefix == reached_at[at]);
    CHECK(result.loop->cycle == steps - reached_at[at]);
  }
}

}  // namespace

TEST_CASE("Brent's method and the table agree with stamping each state") {
  for (unsigned seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Chain chain{std::vector<int>(1 + random() % (seed % 2 == 0 ? 12 : 900))};
    for (int& to : chain.next) to = static_cast<int>(random() % (chain.next.size() + 2)) - 2;
    compare_with_stamping(chain);
    compare_with_stamping(RankedChain{chain});
    compare_with_stamping(RankedChain{chain, 500'000});
  }
}

TEST_CASE("the path is recorded only on request") {
  CHECK(detect_cycle(Chain{{1, Chain::goal}}).path.moves.empty());
}

TEST_CASE("a limit leaves the outcome unknown, not a loop") {
  const auto result = detect_cycle(Chain{{1, 2, 3, 4, 0}}, {.limits = {.nodes = 3}});
  CHECK(result.status == Status::unknown);
  CHECK_FALSE(result.loop);
}

TEST_CASE("a problem with a choice of moves cannot be followed") {
  CHECK_THROWS_AS(detect_cycle(test::Lattice{2}), UsageError);
}
