#include <cstdint>
#include <tuple>

#include <doctest/doctest.h>

#include <statewalk/search/dfs.hpp>

using namespace statewalk;

namespace {

struct Asks {
  std::uint64_t count = 0;
};

/// Cuts every path that began with a 1, if the tree says that those are hopeless.
struct Dear {
  static constexpr std::string_view name = "dear";
  static constexpr auto sound_for = Questions::all;

  static bool cuts(const auto& tree, const auto& state, StepsLeft /*left*/) {
    ++tree.asks->count;
    return tree.ones_are_hopeless && state.first == 1;
  }
  static detail::Price price(const auto& tree, const auto& /*state*/, StepsLeft /*left*/) {
    return {tree.price};
  }
};

/// A binary tree, in which a path that began with a 0 ends after 16 steps.
struct Tree {
  struct State {
    int first = -1;
    int steps = 0;
  };
  using Transition = int;
  static constexpr bool tree_like = true;

  Asks* asks;
  std::int64_t price;
  bool ones_are_hopeless;

  static State initial() { return {}; }
  static bool is_goal(State /*state*/) { return false; }
  static void transitions(State state, auto&& offer) {
    if (state.first == 0 && state.steps == 16) return;
    offer(0);
    offer(1);
  }
  static State apply(State state, int digit) {
    return {state.steps == 0 ? digit : state.first, state.steps + 1};
  }
  static std::tuple<Dear> pruners() { return {}; }
};

}  // namespace

TEST_CASE("a dear pruner that never cuts costs a small part of the search") {
  Asks asks;
  const auto result = depth_first_search(Tree{&asks, 100, false}, exactly(20));
  CHECK(asks.count > 0);
  CHECK(asks.count * 100 < result.statistics.nodes / 20);
}

TEST_CASE("a small search, and one at no price, asks about every node") {
  for (const auto& [price, steps] : {std::pair{100, 5}, std::pair{0, 15}}) {
    Asks asks;
    const auto result = depth_first_search(Tree{&asks, price, false}, exactly(steps));
    CHECK(asks.count == result.statistics.nodes);
  }
}

TEST_CASE("a pruner that rests as a hopeless subtree begins still saves nearly all of it") {
  Asks asks;
  const auto result =
      depth_first_search(Tree{&asks, 100, true}, exactly(60), {.limits = {.nodes = 80'000}});
  CHECK(result.status == Status::unsolvable);
  CHECK(result.statistics.cuts.at(0).nodes > 1);  // So it did miss the subtree's root.
}
