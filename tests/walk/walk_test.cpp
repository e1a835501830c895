#include <algorithm>
#include <bitset>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/grid/bitboard.hpp>
#include <statewalk/grid/walk.hpp>

#include "walk/mazes.hpp"

using namespace statewalk;

namespace {

using Spelled = std::pair<std::size_t, std::vector<grid::Direction>>;

/// Every walk of any length, in the order of the starts and the neighbourhood.
std::vector<Spelled> brute_force(grid::Walk walk) {
  std::vector<Spelled> found;
  Spelled path;
  const auto extend = [&](const auto& self, grid::Cell at) -> void {
    if (!walk.target || at == walk.target) found.push_back(path);
    const char cell = std::exchange(walk.board[at], 'X');
    const std::size_t step = path.second.size();
    for (std::size_t w = 0; w < walk.neighbourhood.size(); ++w) {
      if (step < walk.pattern.size() && (walk.pattern[step] >> w & 1U) == 0) continue;
      if (!test::may_step(walk, at, walk.neighbourhood[w])) continue;
      path.second.push_back(walk.neighbourhood[w]);
      self(self, at + walk.neighbourhood[w]);
      path.second.pop_back();
    }
    walk.board[at] = cell;
  };
  for (; path.first < walk.starts.size(); ++path.first) extend(extend, walk.starts[path.first]);
  return found;
}

/// Walls the board in, at its lower right, so that it needs a wider bitboard.
grid::Walk widened(grid::Walk walk, int side) {
  const grid::Direction shift{static_cast<std::int8_t>(side - walk.board.rows()),
                              static_cast<std::int8_t>(side - walk.board.cols())};
  grid::Grid<char> board(side, side, 'X');
  grid::Grid<grid::Ways> exits(side, side, grid::all_ways);
  for (std::size_t i = 0; i < walk.board.size(); ++i) {
    const grid::Cell at = walk.board.cell(i);
    board[at + shift] = walk.board[at];
    if (walk.exits.size() != 0) exits[at + shift] = walk.exits[at];
  }
  walk.board = board;
  if (walk.exits.size() != 0) walk.exits = exits;
  for (grid::Cell& start : walk.starts) start += shift;
  if (walk.target) *walk.target += shift;
  return walk;
}

/// Any neighbourhood, with or without a target, a pattern, one-way cells and a second start.
grid::Walk unusual_walk(unsigned seed) {
  std::mt19937 random(seed);
  const auto one_in = [&](unsigned n) { return random() % n == 0; };
  const auto some_ways = [&] {
    const auto half = random();
    return static_cast<grid::Ways>(half | random());
  };
  const bool kings = seed % 4 == 1;
  grid::Walk walk =
      test::random_walk(random, kings ? 2 : 3, 3 + static_cast<int>(random() % 2), 15);
  if (kings) walk.neighbourhood.assign(grid::eight_ways.begin(), grid::eight_ways.end());
  if (seed % 4 == 2) walk.neighbourhood.assign(grid::knight_ways.begin(), grid::knight_ways.end());
  if (seed % 8 == 3) walk.neighbourhood = {{0, 2}, {1, -1}, grid::north, grid::west};
  if (one_in(3)) walk.starts.push_back(*walk.target);
  if (one_in(3)) walk.target.reset();
  if (one_in(3)) walk.pattern = {grid::all_ways, some_ways(), some_ways()};
  if (one_in(3)) {
    std::vector<grid::Ways> exits(walk.board.size());
    std::ranges::generate(exits, some_ways);
    walk.exits = {walk.board.rows(), walk.board.cols(), exits};
  }
  walk.ordered = one_in(4);
  return walk;
}

void compare(const grid::Walk& walk, std::vector<Spelled> walks, const Question& question,
             const Options& options) {
  Depth least = question.ask == Ask::exactly ? question.bound : 0;
  Depth most = question.bound;
  for (const Spelled& one : walks) {
    if (question.ask == Ask::longest) least = std::max(least, std::ssize(one.second));
    if (question.ask == Ask::shortest) most = std::min(most, std::ssize(one.second));
  }
  std::erase_if(walks, [&](const Spelled& one) {
    return std::ssize(one.second) < least || std::ssize(one.second) > most;
  });
  CHECK(solve(walk, question.counted(), options).count == walks.size());
  const auto result = solve(walk, question, options);
  REQUIRE(result.status == (walks.empty() ? Status::unsolvable : Status::solved));
  if (walks.empty()) return;
  const auto place = std::ranges::find(walks, Spelled{result.path.start, result.path.moves});
  CHECK((walk.ordered ? place == walks.begin() : place != walks.end()));
}

}  // namespace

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
    for (const int side : {8, 16, 17}) {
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

TEST_CASE("an added pruner sees the walk, and has its cuts counted") {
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

TEST_CASE_TEMPLATE("a bitboard counts, lists and rotates as a std::bitset does", Bits,
                   grid::Bitboard<1>, grid::Bitboard<3>) {
  constexpr int size = Bits::capacity;
  std::mt19937 random(1);
  for (int by = -size - 1; by <= size + 1; ++by) {
    Bits board;
    std::bitset<size> plain;
    for (int n = 0; n < 40; ++n) {
      const std::size_t cell = random() % size;
      board.flip(cell);
      plain.flip(cell);
    }
    const int shift = (by + 2 * size) % size;
    std::bitset<size> listed;
    board.rotated(by).for_each([&](std::size_t cell) { listed.set(cell); });
    CHECK(listed == (plain << shift | plain >> (size - shift)));
    CHECK(board.count() == static_cast<int>(plain.count()));
  }
}
