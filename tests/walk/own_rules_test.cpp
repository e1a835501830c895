// Walks with a rule or a pruner of their own.

#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

#include "walk/brute_force.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

using Rule = decltype(grid::Walk::allows);

/// Forbids about one step in six, by all that a view tells. Moving the board changes nothing.
Rule random_rule(unsigned seed) {
  return [seed](const grid::WalkView& so_far, grid::Cell next) {
    const grid::Cell head = so_far.head();
    std::uint64_t mixed = seed + 1000 * so_far.steps_taken();
    mixed = mixed * 7 + (next.row - head.row) * 5 + (next.col - head.col);
    for (const auto way : grid::four_ways) mixed = 2 * mixed + (so_far.is_free(next + way) ? 1 : 0);
    return (mixed * 0x9E3779B97F4A7C15U >> 40U) % 6 != 0;
  };
}

std::vector<Question> questions(unsigned seed) {
  return {exactly(seed % 13), exactly(seed % 7), at_most(seed % 9), any(), shortest(), longest()};
}

grid::WalkPruner avoiding(grid::Cell cell, Questions sound_for = Questions::all) {
  return {"avoid", sound_for,
          [cell](const grid::WalkView& so_far, StepsLeft) { return so_far.head() == cell; }};
}

}  // namespace

TEST_CASE("a walk with a rule gets brute force's answer to any question, at any width") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    grid::Walk walk = seed % 2 == 0 ? unusual_walk(seed / 2) : random_walk(random, 4, 4, 8);
    walk.allows = random_rule(seed);
    INFO("seed ", seed, text_of(walk));
    const std::vector<Spelled> walks = brute_force(walk);
    for (const int side : {8, 11, 16, 17}) {
      CAPTURE(side);
      for (const Question question : questions(seed)) {
        CAPTURE(static_cast<int>(question.ask));
        compare(widened(walk, side), walks, question, {});
        compare(widened(walk, side), walks, question, {.engine = Engine::dfs});
      }
      compare(widened(walk, side), walks, shortest(), {.engine = Engine::bfs});
    }
  }
}

TEST_CASE("no choice of pruners changes what a rule allows") {
  const auto pruners = detail::toolkit_pruners();
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    grid::Walk walk = random_walk(random, 3, 4, 5);
    walk.allows = random_rule(seed);
    INFO("seed ", seed, text_of(walk));
    const std::vector<Spelled> walks = brute_force(walk);
    const Depth steps = walks.empty() ? 11 : std::ssize(walks[random() % walks.size()].second);
    for (unsigned subset = 0; subset < 1U << pruners.size(); ++subset) {
      CAPTURE(subset);
      Options options{.pruners = std::vector<std::string>{}};
      for (std::size_t i = 0; i < pruners.size(); ++i) {
        if ((subset >> i & 1U) != 0) options.pruners->emplace_back(pruners[i].name);
      }
      compare(walk, walks, seed % 3 == 0 ? longest() : exactly(steps), options);
    }
  }
}

TEST_CASE("walks through every cell are all found, whatever steps the free cells force") {
  std::uint64_t cuts = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    grid::Walk walk = random_walk(random, 4 + static_cast<int>(seed % 2), 5, 4);
    if (seed % 3 == 0) walk.allows = random_rule(seed);
    INFO("seed ", seed, text_of(walk));
    const Question all_cells = exactly(std::ssize(walk.board.find_all('.')) + 1);
    const Options forced{.pruners = {{"forced"}}};
    const grid::Walk wider = widened(walk, seed % 5 == 0 ? 8 : 9 + static_cast<int>(seed % 8));
    compare(wider, brute_force(walk), all_cells, forced);
    cuts += solve(wider, all_cells, forced).statistics.cuts.at(0).nodes;
  }
  CHECK(cuts > 1000);
}

TEST_CASE("a pruner that is a rule in disguise binds every engine") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    grid::Walk walk = random_walk(random, 4, 4, 8);
    const grid::Cell shunned = walk.board.cell(random() % walk.board.size());
    INFO("seed ", seed, text_of(walk));
    grid::Walk ruled = walk;
    ruled.allows = [&](const grid::WalkView&, grid::Cell next) { return next != shunned; };
    const auto walks = shunned == walk.starts[0] ? std::vector<Spelled>{} : brute_force(ruled);
    walk.pruners = {avoiding(shunned)};
    for (const Question question : questions(seed)) compare(walk, walks, question, {});
  }
}

TEST_CASE("the special methods still answer beside a rule or a pruner") {
  grid::Walk with_rule = open_walk(30, 30);
  grid::Walk with_pruner = with_rule;
  with_rule.allows = [](const grid::WalkView&, grid::Cell) { return true; };
  with_pruner.pruners = {avoiding({-1, -1})};
  for (const grid::Walk& walk : {with_rule, with_pruner}) {
    CHECK(solve(walk, exactly(500)).statistics.engine == "grow");
    const auto none = solve(walk, exactly(900).counted());
    CHECK(none.status == Status::unsolvable);
    CHECK_FALSE(none.proof.empty());
  }
}

TEST_CASE("the frontier engine refuses only what a rule would change") {
  grid::Walk walk = open_walk(3, 3);
  walk.allows = [](const grid::WalkView&, grid::Cell) { return false; };
  const Options frontier{.engine = Engine::frontier};
  CHECK(solve(walk, exactly(10), frontier).status == Status::unsolvable);
  CHECK_THROWS_AS(solve(walk, exactly(8), frontier), UsageError);
  walk.allows = [](const grid::WalkView&, grid::Cell) { return true; };
  CHECK(solve(walk, exactly(8), frontier).solved());
  CHECK_THROWS_AS(solve(walk, exactly(8).counted(), frontier), UsageError);
}

TEST_CASE("a pruner is asked under the questions that it is sound for, and no others") {
  grid::Walk walk = open_walk(3, 3);
  for (const Options& options : {Options{}, Options{.engine = Engine::dfs}}) {
    walk.pruners = {avoiding({1, 1}, Questions::shortest)};
    CHECK(solve(walk, shortest().counted(), options).count == 2);
    CHECK(solve(walk, at_most(4).counted(), options).count == 6);
    walk.pruners = {avoiding({1, 1}, Questions::at_most)};
    CHECK(solve(walk, shortest().counted(), options).count == 6);
  }
}

TEST_CASE("a search that is stopped gives no bound from a walk that the rule forbids") {
  grid::Walk walk = open_walk(30, 30);
  walk.board[{14, 14}] = walk.board[{9, 21}] = walk.board[{20, 4}] = 'X';
  walk.allows = [](const grid::WalkView& so_far, grid::Cell) { return so_far.steps_taken() < 70; };
  for (const std::uint64_t nodes : {1000, 3000, 20'000}) {
    const auto result = solve(walk, longest(), {.limits = {.nodes = nodes}});
    CHECK(result.status == Status::unknown);
    CHECK(result.bound.value_or(0) <= 70);
  }
}

TEST_CASE("progress shows the longest walk so far, unless a rule may forbid it") {
  grid::Walk walk = open_walk(30, 30);
  walk.board[{14, 14}] = walk.board[{9, 21}] = walk.board[{20, 4}] = 'X';
  const auto best_shown = [&walk] {
    const Options options{.limits = {.nodes = 20'000}};
    detail::PartialResult partial;
    detail::Budget budget(options.limits);
    budget.publish_to(partial);
    detail::Workspace workspace;
    detail::Job job{options, budget, workspace};
    const auto result = detail::run(walk, longest(), job, {});
    const detail::Amount shown = partial.best.get().value_or(std::int64_t{0});
    CHECK(std::get<std::int64_t>(shown) <= result.bound.value_or(result.length));
    return std::get<std::int64_t>(shown);
  };
  CHECK(best_shown() > 70);
  walk.allows = [](const grid::WalkView& so_far, grid::Cell) { return so_far.steps_taken() < 70; };
  CHECK(best_shown() <= 70);
}

TEST_CASE("the last steps are counted as if they were taken, for any neighbourhood") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    grid::Walk walk = unusual_walk(seed);
    walk.target.reset();
    if (seed % 5 == 0) walk.neighbourhood.resize(3);
    INFO("seed ", seed, text_of(walk));
    const std::vector<Spelled> walks = brute_force(walk);
    for (Depth steps = 0; steps < 5; ++steps) {
      compare(widened(walk, 17), walks, exactly(steps), {});
      compare(widened(walk, 17), walks, at_most(steps), {});
    }
  }
}

TEST_CASE("threads count the walks of the open lattice, with and without a rule") {
  for (const int side : {15, 25}) {
    grid::Walk walk{.board = {side, side, '.'}, .starts = {{side / 2, side / 2}}};
    CHECK(solve(walk, exactly(7).counted()).count == 2172);  // OEIS A001411.
    for (const Rule& rule : {Rule{}, random_rule(1)}) {
      walk.allows = rule;
      // With a maximum, each walk is taken to its end.
      const auto one_by_one = solve(walk, at_most(12).counted(unlimited - 1));
      const auto result = solve(walk, at_most(12).counted(), {.limits = {.threads = 3}});
      CHECK(result.count == one_by_one.count);
      CHECK(result.statistics.nodes == one_by_one.statistics.nodes);
    }
  }
}
