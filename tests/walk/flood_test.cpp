// grid::Reachable and grid::DeadEnds on a problem that leaves the flooding to them.

#include <tuple>
#include <type_traits>

#include <doctest/doctest.h>

#include <statewalk/grid/bitboard.hpp>
#include <statewalk/grid/walk_pruners.hpp>
#include <statewalk/search/dfs.hpp>

#include "walk/brute_force.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

struct Wanderer {
  struct State {
    grid::Cell at;
    grid::Bitboard<> visited;
  };
  using Transition = grid::Direction;
  static constexpr bool tree_like = true;

  grid::Walk walk;
  std::vector<grid::Direction> neighbourhood = walk.neighbourhood;

  [[nodiscard]] State initial() const { return apply({walk.starts[0], {}}, {}); }
  [[nodiscard]] bool is_goal(const State& state) const {
    return !walk.target || state.at == walk.target;
  }
  void transitions(const State& state, auto&& offer) const {
    for (const grid::Direction way : neighbourhood) {
      if (may_step(walk, state.at, way) && is_free(state, state.at + way)) offer(way);
    }
  }
  [[nodiscard]] State apply(State state, Transition way) const {
    state.visited.set(board().index(state.at += way));
    return state;
  }

  [[nodiscard]] const grid::Grid<char>& board() const { return walk.board; }
  static grid::Cell head(const State& state) { return state.at; }
  [[nodiscard]] bool is_free(const State& state, grid::Cell at) const {
    REQUIRE(board().contains(at));
    return walk.is_open(at) && !state.visited.test(board().index(at));
  }
  static std::tuple<grid::DeadEnds, grid::Reachable> pruners() { return {}; }
};

struct Traveller : Wanderer {
  [[nodiscard]] grid::Cell target() const { return *walk.target; }
};

}  // namespace

TEST_CASE("flooding loses no walk, for any neighbourhood, and each pruner cuts") {
  Statistics total;
  for (unsigned seed = 0; seed < 300; ++seed) {
    grid::Walk walk = unusual_walk(seed);
    walk.starts.resize(1);
    walk.pattern.clear();
    INFO("seed ", seed, text_of(walk));
    const std::vector<Spelled> walks = brute_force(walk);
    const auto search = [&](const Question& question) {
      return walk.target ? depth_first_search(Traveller{{walk}}, question.counted())
                         : depth_first_search(Wanderer{walk}, question.counted());
    };
    CHECK(search(any()).count == walks.size());
    for (Depth steps = 0; steps < 12; ++steps) {
      const auto result = search(exactly(steps));
      CHECK(result.count == std::ranges::count(walks, steps, [](const Spelled& one) {
              return std::ssize(one.second);
            }));
      for (const Cuts& row : result.statistics.cuts) total.add_cuts(row.pruner, row.nodes);
    }
  }
  REQUIRE(total.cuts.size() == 2);
  for (const Cuts& row : total.cuts) CHECK(row.nodes > 100);
}

TEST_CASE("a flood stops at the target, and a dead end counts only as the last cell") {
  const Traveller line{{walk_on(std::vector<std::string>{"S.D.."})}};
  CHECK_FALSE(grid::Reachable{}.cuts(line, line.initial(), {2, 2}));
  CHECK(grid::Reachable{}.cuts(line, line.initial(), {3, 3}));

  Wanderer comb{walk_on(std::vector<std::string>{"S...D", "X.X.X"})};
  comb.walk.target.reset();
  CHECK_FALSE(grid::DeadEnds{}.cuts(comb, comb.initial(), {4, 4}));
  CHECK(grid::DeadEnds{}.cuts(comb, comb.initial(), {5, 5}));
}
