// The methods together, as grid::solve runs them.

#include <atomic>

#include <doctest/doctest.h>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

#include "walk/mazes.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

/// The part of `census` that answers `question`.
Census solutions_to(const Question& question, Census census) {
  std::erase_if(census, [&](const auto& entry) {
    return entry.first > question.bound ||
           (question.ask == Ask::exactly && entry.first != question.bound);
  });
  if (census.empty()) return census;
  if (question.ask == Ask::shortest) return {*census.begin()};
  if (question.ask == Ask::longest) return {*census.rbegin()};
  return census;
}

void check_answers(const grid::Walk& walk, const Census& census, const Question& question,
                   const Options& options) {
  INFO("ask ", static_cast<int>(question.ask), ", bound ", question.bound);
  const Census solutions = solutions_to(question, census);
  const auto result = grid::solve(walk, question, options);
  REQUIRE(result.status == (solutions.empty() ? Status::unsolvable : Status::solved));
  if (result.solved()) {
    CHECK(solutions.contains(result.length));
    CHECK(std::ssize(result.path.moves) == result.length);
    CHECK(replays(walk, result.path.moves));
  } else if (options.engine != Engine::dfs) {
    CHECK(!result.proof.empty());
  }
  std::uint64_t walks = 0;
  for (const auto& [length, some] : solutions) walks += some;
  const auto counted = grid::solve(walk, question.counted(), options);
  CHECK(counted.status == result.status);
  CHECK(counted.count == walks);
  CHECK(grid::solve(walk, question.counted(2), options).count == std::min<std::uint64_t>(walks, 2));
}

void check_against_brute_force(const Options& options, unsigned seeds) {
  for (unsigned seed = 0; seed != seeds; ++seed) {
    const grid::Walk walk = small_walk(seed);
    INFO("seed ", seed, text_of(walk));
    const Census census = census_of(walk);
    for (const Question question : {any(), shortest(), longest()}) {
      check_answers(walk, census, question, options);
    }
    for (Depth bound = 0; bound != (census.empty() ? 8 : census.rbegin()->first + 5); ++bound) {
      check_answers(walk, census, exactly(bound), options);
      check_answers(walk, census, bound % 4 == 0 ? shortest(bound) : at_most(bound), options);
    }
  }
}

void check_finds(const grid::Walk& walk, Depth length, std::uint64_t nodes) {
  const auto result = grid::solve(walk, exactly(length), {.limits = {.nodes = nodes}});
  REQUIRE(result.solved());
  CHECK(std::ssize(result.path.moves) == length);
  CHECK(replays(walk, result.path.moves));
}

/// Corridors of `gap` steps between `side` × `side` junctions, from corner to corner.
grid::Walk lattice(int side, int gap) {
  grid::Walk walk = open_walk((side - 1) * gap + 1, (side - 1) * gap + 1);
  for (std::size_t i = 0; i != walk.board.size(); ++i) {
    const grid::Cell at = walk.board.cell(i);
    if (at.row % gap != 0 && at.col % gap != 0) walk.board[at] = 'X';
  }
  return walk;
}

std::optional<std::vector<Depth>> lengths_of(const grid::Walk& walk) {
  const Limits limits{.nodes = 1'000'000};
  detail::Budget budget(limits);
  return detail::feasible_lengths(walk, budget);
}

}  // namespace

TEST_CASE("the portfolio answers every question as brute force does") {
  check_against_brute_force({}, 700);
}

TEST_CASE("so does the frontier engine alone") {
  check_against_brute_force({.engine = Engine::frontier}, 400);
}

TEST_CASE("so does depth-first search with each of those bounds as its only pruner") {
  for (const std::string name : {"distance", "blocks", "colours", "matching"}) {
    CAPTURE(name);
    const Options options{.engine = Engine::dfs, .pruners = {{name}}};
    check_against_brute_force(options, 25);
    CHECK(grid::solve(open_walk(4, 4), exactly(12).counted(), options).statistics.cuts[0].nodes >
          0);
  }
}

TEST_CASE("the feasible lengths are those of brute force, gaps included") {
  CHECK(lengths_of(walk_on({"S..D", ".XX.", "...."})) == std::vector<Depth>{3, 7});
  CHECK(!lengths_of(open_walk(60, 60)));
  for (unsigned seed = 0; seed != 500; ++seed) {
    const grid::Walk walk = small_walk(seed);
    INFO("seed ", seed, text_of(walk));
    std::vector<Depth> lengths;
    for (const auto& [length, walks] : census_of(walk)) lengths.push_back(length);
    CHECK(lengths_of(walk) == lengths);
  }
}

TEST_CASE("bounds, growing and beams agree with a full count on mazes past brute force") {
  for (unsigned seed = 0; seed != 40; ++seed) {
    std::mt19937 random(seed);
    const grid::Walk walk = random_walk(random, 9, 10, 8 + seed % 20);
    INFO("seed ", seed, text_of(walk));
    const auto best = grid::solve(walk, longest());
    if (!best.solved()) continue;
    check_finds(walk, best.length, unlimited);
    CHECK(grid::solve(walk, exactly(best.length + 2)).status == Status::unsolvable);
    const Count all = grid::solve(walk, any().counted()).count;
    CHECK(grid::solve(walk, at_most(best.length).counted()).count == all);
    Count shorter = grid::solve(walk, at_most(best.length - 1).counted()).count;
    CHECK((shorter += grid::solve(walk, longest().counted()).count) == all);
  }
}

TEST_CASE("counts outgrow a machine word") {
  // OEIS A007764, and the binomial coefficient C(98, 49).
  CHECK(grid::solve(open_walk(10, 10), at_most(999).counted()).count.to_string() ==
        "41044208702632496804");
  CHECK(grid::solve(open_walk(50, 50), shortest().counted()).count.to_string() ==
        "25477612258980856902730428600");

  const grid::Walk strip = open_walk(4, 50);
  Count by_length;
  for (Depth length = 52; length < 200; length += 2) {
    by_length += grid::solve(strip, exactly(length).counted()).count;
  }
  CHECK(by_length > unlimited);
  CHECK(by_length == grid::solve(strip, any().counted()).count);
}

TEST_CASE("a count with a maximum stops early on a board too wide to sweep") {
  const Options options{.limits = {.nodes = 1'000'000}};
  CHECK(grid::solve(open_walk(60, 60), exactly(2000).counted(500), options).count == 500);
  CHECK(grid::solve(open_walk(60, 60), any().counted(500), options).count == 500);
}

TEST_CASE("a short walk is counted on a board too wide to sweep whole") {
  grid::Walk walk = open_walk(80, 80);
  walk.starts = {{40, 40}};
  walk.target = {40, 41};
  const Question question = exactly(13).counted();
  CHECK(grid::solve(walk, question).count ==
        grid::solve(walk, question, {.engine = Engine::dfs}).count);
}

TEST_CASE("long corridors cost no more than their junctions") {
  grid::Walk walk = lattice(6, 28);
  const Options options{.limits = {.nodes = 200'000}};
  CHECK(grid::solve(walk, longest(), options).length == 34 * 28);
  CHECK(grid::solve(walk, any().counted(), options).count == 1'262'816);
  CHECK(grid::solve(walk, exactly(20 * 28 + 2), options).status == Status::unsolvable);

  // With no step north, a walk picks the column in which it goes down, five times.
  walk.exits = {walk.board.rows(), walk.board.cols(), 0b1110};
  CHECK(grid::solve(walk, any().counted(), options).count == 6 * 6 * 6 * 6 * 6);
  const auto best = grid::solve(walk, longest(), options);
  CHECK(best.length == 30 * 28);
  CHECK(replays(walk, best.path.moves));
}

TEST_CASE("a lattice too wide to sweep rules out the lengths between its multiples") {
  const auto result = grid::solve(lattice(40, 3), exactly(3002), {.limits = {.nodes = 2'000'000}});
  CHECK(result.status == Status::unsolvable);
  CHECK(result.statistics.engine == "period");
}

TEST_CASE("the longest walk along a narrow strip takes a few nodes a cell") {
  grid::Walk walk = open_walk(5, 4001);
  for (int col = 5; col < 4000; col += 10) {
    for (int row = 0; row != 3; ++row) walk.board[{row + col / 10 % 3, col + row}] = 'X';
  }
  const auto best = grid::solve(walk, longest(), {.limits = {.nodes = 10'000'000}});
  REQUIRE(best.solved());
  CHECK(replays(walk, best.path.moves));
  CHECK(grid::solve(walk, exactly(best.length + 2)).status == Status::unsolvable);
}

TEST_CASE("large easy boards take a few nodes a cell") {
  check_finds(open_walk(1, 300'001), 300'000, 1'000'000);
  check_finds(open_walk(400, 400), 120'000, 500'000);
}

TEST_CASE("a chain of many small rooms is the sum of its rooms") {
  // Each ring is crossed in 3 steps or in 7.
  std::vector<std::string> rows{"S", "X", "X"};
  constexpr int rings = 2000;
  for (int ring = 0; ring != rings; ++ring) {
    rows[0] += ".....";
    rows[1] += ".XX.X";
    rows[2] += "....X";
  }
  rows[0].back() = 'D';
  const grid::Walk walk = walk_on(rows);
  check_finds(walk, 5 * rings + 4 * 1234, 20'000'000);
  CHECK(grid::solve(walk, exactly(5 * rings + 4 * 1234 + 2)).status == Status::unsolvable);
  CHECK(grid::solve(walk, longest()).length == 9 * rings);
  CHECK(grid::solve(walk, exactly(5 * rings + 8).counted()).count == rings * (rings - 1) / 2);
}

TEST_CASE("under any node limit the answer is right or unknown") {
  std::mt19937 random(7);
  const grid::Walk walk = random_walk(random, 9, 9, 12);
  const Depth most = grid::solve(walk, longest()).length;
  for (const Question question :
       {longest(), exactly(most), exactly(most + 2), exactly(most).counted()}) {
    const auto right = grid::solve(walk, question);
    for (std::uint64_t nodes = 0; nodes <= right.statistics.nodes; nodes += 1 + nodes / 16) {
      CAPTURE(nodes);
      const auto result = grid::solve(walk, question, {.limits = {.nodes = nodes}});
      if (result.status == Status::unknown) {
        CHECK(result.stopped_by == Stop::nodes);
        CHECK(result.bound.value_or(0) <= most);
        continue;
      }
      CHECK(result.status == right.status);
      CHECK(result.length == right.length);
      CHECK(result.count == right.count);
    }
  }
}

TEST_CASE("a count out of reach stops at each kind of limit") {
  const grid::Walk walk = open_walk(18, 18);
  const std::atomic<bool> cancel = true;
  const auto stop_under = [&](const Limits& limits) {
    return grid::solve(walk, any().counted(), {.limits = limits}).stopped_by;
  };
  CHECK(stop_under({.time = Seconds(0.01)}) == Stop::time);
  CHECK(stop_under({.memory = 1}) == Stop::memory);
  CHECK(stop_under({.cancel = &cancel}) == Stop::cancelled);
}

TEST_CASE("the frontier engine refuses what it cannot sweep") {
  const Options frontier{.engine = Engine::frontier};
  CHECK_THROWS_AS(grid::solve(open_walk(40, 40), longest(), frontier), UsageError);
  grid::Walk diagonal = open_walk(3, 3);
  diagonal.neighbourhood.assign(grid::eight_ways.begin(), grid::eight_ways.end());
  CHECK_THROWS_AS(grid::solve(diagonal, longest(), frontier), UsageError);
  CHECK(grid::solve(diagonal, shortest()).length == 2);
}
