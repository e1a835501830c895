#include <numeric>
#include <set>
#include <tuple>

#include <doctest/doctest.h>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/count_states.hpp>
#include <statewalk/search/detail/dispatch.hpp>

#include "search/random_digraph.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

/// The tightest sound pruner there is, so that any error in the steps left loses a solution.
struct TooFar {
  static constexpr std::string_view name = "too-far";
  static constexpr auto sound_for = Questions::all;

  static bool cuts(const Digraph& graph, int at, StepsLeft left) {
    return graph.distance_from({at}) > std::min<Depth>(left.most, 100);
  }
};

struct PrunedAndRanked : Digraph {
  using Digraph::Digraph;
  static std::tuple<TooFar> pruners() { return {}; }
  static int rank(int at) { return at; }
  [[nodiscard]] std::size_t rank_count() const { return arcs.size(); }
};

struct RankedLattice : Lattice {
  std::uint64_t ranks = static_cast<std::uint64_t>(side + 1) * (side + 1);

  [[nodiscard]] int rank(State at) const { return at.row * (side + 1) + at.col; }
  [[nodiscard]] std::uint64_t rank_count() const { return ranks; }
};

struct Colliding {
  int value;
  friend bool operator==(Colliding, Colliding) = default;
  friend std::size_t hash_value(Colliding state) { return state.value % 3; }
};

struct Counter {
  using State = Colliding;
  using Transition = int;
  static State initial() { return {0}; }
  static bool is_goal(State at) { return at.value == 200; }
  static void transitions(State /*at*/, auto&& offer) {
    for (const int step : {-1, 1}) offer(step);
  }
  static State apply(State at, int step) { return {at.value + step}; }
};

template <Problem P>
ResultOf<P> bfs(const P& problem, const Question& question, const Limits& limits = {}) {
  OwnJob own{{.limits = limits}};
  auto result = detail::run_stored(problem, question, own.job, {}, detail::breadth_first).value();
  result.stopped_by = own.budget.stopped();
  return result;
}

}  // namespace

TEST_CASE_TEMPLATE("the shortest path and their number agree with brute force", Graph, Digraph,
                   PrunedAndRanked) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    const Graph graph(seed, {1});
    const Depth distance = graph.distance_from(graph.starts);
    for (const Depth bound : {Depth{-1}, Depth{0}, Depth{2}, unbounded - 1}) {
      CAPTURE(bound);
      const auto found = bfs(graph, shortest(bound));
      REQUIRE(found.status == (distance <= bound ? Status::solved : Status::unsolvable));
      CHECK(bfs(graph, at_most(bound)).status == found.status);
      const std::uint64_t paths = found.solved() ? graph.paths_from(graph.starts)[distance] : 0;
      CHECK(bfs(graph, shortest(bound).counted()).count == paths);
      CHECK(bfs(graph, shortest(bound).counted(2)).count == std::min<std::uint64_t>(paths, 2));
      if (!found.solved()) continue;
      CHECK(found.length == distance);
      CHECK(ends_in_goal(graph, found.path));
    }
  }
}

TEST_CASE("a stopped search is unknown, with a bound that holds") {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    const Digraph graph(seed, {1});
    const Depth distance = graph.distance_from(graph.starts);
    const auto result = bfs(graph, shortest(), {.nodes = seed % 8});
    if (result.status == Status::unknown) {
      CHECK(result.bound.value() <= distance);
    } else {
      CHECK((result.solved() ? result.length : unbounded) == distance);
    }
  }
  CHECK(bfs(Lattice{1000}, shortest(), {.nodes = 10'000}).bound == 100);
}

TEST_CASE("the observer hears of every node and every cut") {
  for (unsigned seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    OwnJob own{};
    EventTally<PrunedAndRanked> tally;
    const auto result = detail::run_stored(PrunedAndRanked(seed, {1}), shortest(), own.job,
                                           {.observer = &tally.observer}, detail::breadth_first)
                            .value();
    CHECK(tally.agrees_with(result.statistics, own.budget.nodes()));
  }
}

TEST_CASE("counts are exact beyond 64 bits") {
  const Count choose_50_of_100 = Count::from_string("100891344545564193334812497256");
  CHECK(bfs(Lattice{50}, shortest().counted()).count == choose_50_of_100);
  // These ranks are too many to begin with, so the search changes tables on the way.
  CHECK(bfs(RankedLattice{{50}, 20'000}, shortest().counted()).count == choose_50_of_100);
}

TEST_CASE("states that share a hash are told apart") {
  CHECK(bfs(Counter{}, shortest()).length == 200);
}

TEST_CASE("searches that share a workspace do not see each other's states") {
  OwnJob own{};
  for (const int side : {3, 400, 2, 30, 400, 30}) {
    CAPTURE(side);
    const RankedLattice lattice{{side}, 401 * 401};
    CHECK(detail::run_stored(lattice, shortest(), own.job, {}, detail::breadth_first)
              .value()
              .length == 2 * side);
    CHECK(detail::run_stored(lattice, shortest().counted(2), own.job, {}, detail::breadth_first)
              .value()
              .count == 2);
    CHECK(detail::run_count_states(lattice, shortest(), own.job).at(side) == side + 1);
  }
}

TEST_CASE("a vast range of ranks costs a small search nothing") {
  CHECK(bfs(RankedLattice{{20}, unlimited}, shortest()).length == 40);
}

TEST_CASE("a rank past rank_count is reported") {
  CHECK_THROWS_AS(bfs(RankedLattice{{20}, 100}, shortest()), UsageError);
}

TEST_CASE("the memory limit stops an endless search") {
  const auto result = bfs(Lattice{1'000'000'000}, shortest(), {.memory = 1 << 20});
  CHECK(result.status == Status::unknown);
  CHECK(result.stopped_by == Stop::memory);
}

TEST_CASE("states are counted by depth as plain layering counts them") {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    const PrunedAndRanked graph(seed, {1});
    std::vector<std::uint64_t> expected;
    std::set<int> seen;
    for (std::set<int> reach(graph.starts.begin(), graph.starts.end()); reach != seen;) {
      expected.push_back(reach.size() - seen.size());
      seen = reach;
      for (const int at : seen) {
        for (const Digraph::Arc& arc : graph.arcs[at]) reach.insert(arc.head);
      }
    }
    CHECK(count_states(graph).by_depth == expected);
    expected.resize(std::min<std::size_t>(expected.size(), 2));
    CHECK(count_states(graph, at_most(1)).by_depth == expected);
  }
}

TEST_CASE("a large hash index loses no state as it grows") {
  const StateCounts counts = count_states(Lattice{399});
  CHECK(std::reduce(counts.by_depth.begin(), counts.by_depth.end()) == 400 * 400);
  CHECK(!counts.stopped_by);
}

TEST_CASE("a stopped count lists only the depths that it finished") {
  const StateCounts counts = count_states(Lattice{100}, any(), {.limits = {.nodes = 15}});
  CHECK(counts.by_depth == std::vector<std::uint64_t>{1, 2, 3, 4});
  CHECK(counts.stopped_by == Stop::nodes);
}
