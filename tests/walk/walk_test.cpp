#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/grid/walk.hpp>

#include "walk/brute_force.hpp"

using namespace statewalk;
using namespace statewalk::test;

TEST_CASE("each subset of the basic pruners gives brute force's answer, count and a real walk") {
  const std::vector<std::string> names{"manhattan", "parity", "free-cells", "dead-ends",
                                       "reachable"};
  for (unsigned seed = 0; seed < 90; ++seed) {
    std::mt19937 random(seed);
    grid::Walk walk = test::random_walk(random, 2 + static_cast<int>(random() % 3), 4, 12);
    const Depth steps = static_cast<Depth>(random() % 14);
    INFO("seed ", seed, ": ", walk.board.rows(), " 4 ", steps, test::text_of(walk));
    const std::vector<Spelled> walks = brute_force(walk);
    if (seed % 3 != 0) walk = widened(walk, seed % 3 == 1 ? 16 : 17);
    for (unsigned subset = 0; subset < 1U << names.size(); ++subset) {
      CAPTURE(subset);
      Options options{.engine = Engine::dfs, .pruners = std::vector<std::string>{}};
      for (std::size_t i = 0; i < names.size(); ++i) {
        if ((subset >> i & 1U) != 0) options.pruners->push_back(names[i]);
      }
      compare(walk, walks, exactly(steps), options);
    }
  }
}

TEST_CASE("any kind of walk gets brute force's answer to any question, at any width") {
  for (unsigned seed = 0; seed < 240; ++seed) {
    const grid::Walk walk = unusual_walk(seed);
    INFO("seed ", seed, test::text_of(walk));
    const std::vector<Spelled> walks = brute_force(walk);
    for (const int side : {8, 11, 16, 17}) {
      CAPTURE(side);
      for (const Question question : {exactly(seed % 11), exactly(seed % 7), at_most(seed % 5),
                                      any(), shortest(), longest()}) {
        CAPTURE(static_cast<int>(question.ask));
        compare(widened(walk, side), walks, question, {.engine = Engine::dfs});
        compare(widened(walk, side), walks, question, {});
      }
    }
  }
}

TEST_CASE("each basic pruner saves nodes") {
  const auto nodes = [](Depth steps, std::vector<std::string> names) {
    return solve(test::open_walk(4, 4), exactly(steps).counted(), {.pruners = std::move(names)})
        .statistics.nodes;
  };
  CHECK(nodes(7, {"parity"}) == 1);
  CHECK(nodes(16, {"free-cells"}) == 1);
  CHECK(nodes(6, {"manhattan"}) < nodes(6, {}));
  CHECK(nodes(14, {"dead-ends"}) < nodes(14, {}));
  CHECK(nodes(14, {"reachable"}) < nodes(14, {}));
}

TEST_CASE("parity is refused where a step can keep the colour") {
  grid::Walk walk = test::open_walk(3, 3);
  walk.neighbourhood.assign(grid::eight_ways.begin(), grid::eight_ways.end());
  CHECK_THROWS_AS(solve(walk, exactly(3), {.pruners = {{"parity"}}}), UsageError);
}

TEST_CASE("a walk's own pruner sees the walk, and has its cuts counted") {
  grid::Walk walk = test::open_walk(3, 3);
  walk.pruners.push_back({"boxed-in", Questions::all, [](const grid::WalkView& view, StepsLeft) {
                            CHECK_FALSE(view.is_free(view.head()));
                            CHECK((view.steps_taken() + view.head().row + view.head().col) % 2 ==
                                  0);
                            return view.head() != grid::Cell{2, 2} &&
                                   std::ranges::none_of(grid::four_ways, [&](grid::Direction way) {
                                     return view.is_free(view.head() + way);
                                   });
                          }});
  const auto result = solve(walk, any().counted(), {.pruners = {{"boxed-in"}}});
  CHECK(result.count == 12);
  CHECK(result.statistics.cuts.at(0).pruner == "boxed-in");
  CHECK(result.statistics.cuts.at(0).nodes > 0);
}

TEST_CASE("a walk that starts on a wall is a usage error") {
  grid::Walk walk = test::walk_on(std::vector<std::string>{"SXD"});
  walk.starts = {{0, 1}};
  CHECK_THROWS_AS(solve(walk, any()), UsageError);
}
