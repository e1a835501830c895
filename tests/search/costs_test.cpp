#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/solve.hpp>

namespace {
using namespace statewalk;

/// From vertex 0 to vertex 1. Vertex 2 has the heuristic `hopeless`.
template <class Cost>
struct Network {
  using State = int;
  using Transition = int;
  struct Edge {
    int from;
    int to;
    Cost cost;
  };
  std::vector<Edge> edges;
  double hopeless = 0;

  static State initial() { return 0; }
  static bool is_goal(State at) { return at == 1; }
  void transitions(State at, auto&& offer) const {
    for (int i = 0; i != std::ssize(edges); ++i) offer(i, edges[i].from == at);
  }
  [[nodiscard]] State apply(State /*at*/, Transition edge) const { return edges[edge].to; }
  [[nodiscard]] Cost cost(State /*at*/, Transition edge) const { return edges[edge].cost; }
  [[nodiscard]] double heuristic(State at) const { return at == 2 ? hopeless : 0; }
};

using Whole = Network<std::int64_t>;
using Real = Network<double>;
constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::array engines{Engine::ucs, Engine::astar, Engine::idastar};

}  // namespace

TEST_CASE("a path past the ceiling is an error in every engine, unless a cheaper one exists") {
  const doctest::Contains ceiling("ceiling");
  for (const std::int64_t step : {unbounded / 2 + 1, unbounded, most}) {
    Whole chain{{{0, 3, step}, {3, 1, step}}};
    CHECK_THROWS_WITH(solve(chain, longest()), ceiling);
    CHECK_THROWS_WITH(solve(chain, follow()), ceiling);
    for (const Engine engine : engines) {
      CHECK_THROWS_WITH(solve(chain, shortest(), {.engine = engine}), ceiling);
      CHECK(solve(chain, shortest(100), {.engine = engine}).status == Status::unsolvable);
    }
    chain.edges.push_back({0, 1, unbounded - 1});
    for (const Engine engine : engines) {
      CHECK(solve(chain, shortest(), {.engine = engine}).cost == unbounded - 1);
    }
  }
  for (const Engine engine : engines) {
    CHECK_THROWS_WITH(solve(Real{{{0, 3, 1e308}, {3, 1, 1e308}}}, shortest(), {.engine = engine}),
                      ceiling);
    CHECK(solve(Real{{{0, 1, infinity}}}, shortest(), {.engine = engine}).status ==
          Status::unsolvable);
  }
}

TEST_CASE(
    "a cost that is no number is an error where costs are optimised, and so is a negative one "
    "under shortest") {
  CHECK_THROWS_AS(solve(Whole{{{0, 3, 5}, {3, 1, -1}}}, shortest()), UsageError);
  for (const Question& question : {shortest(), longest(), longest().counted()}) {
    CHECK_THROWS_AS(solve(Real{{{0, 1, std::nan("")}}}, question), UsageError);
  }
}

TEST_CASE("a vast heuristic cuts a dead end, with whole costs too") {
  for (const double hopeless : {infinity, static_cast<double>(most)}) {
    for (const Engine engine : {Engine::astar, Engine::idastar}) {
      const Whole fork{{{0, 2, 1}, {2, 3, 1}, {3, 4, 1}, {0, 1, 9}}, hopeless};
      const auto result = solve(fork, shortest(), {.engine = engine});
      CHECK(result.cost == 9);
      CHECK(result.statistics.nodes <= 6);
      const Whole lost{{{0, 2, unbounded / 2}}, hopeless};
      CHECK(solve(lost, shortest(), {.engine = engine}).status == Status::unsolvable);
    }
  }
}

TEST_CASE("costs in tenths tie exactly where the same costs times ten do, on any thread count") {
  for (unsigned seed = 0; seed != 200; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Whole whole;
    Real real;
    const auto vertex = [](int place) { return place == 0 ? 0 : place == 6 ? 1 : place + 2; };
    for (int from = 0; from != 6; ++from) {
      for (int to = from + 1; to != 7; ++to) {
        const auto tenths = static_cast<int>(to - from + random() % 2);
        whole.edges.push_back({vertex(from), vertex(to), tenths});
        real.edges.push_back({vertex(from), vertex(to), tenths * 0.1});
      }
    }
    const Options threads{.limits = {.threads = 1 + seed % 3}};
    CHECK(solve(real, longest().counted(), threads).count ==
          solve(whole, longest().counted()).count);
    for (const Engine engine : engines) {
      CHECK(solve(real, shortest().counted(), {.engine = engine}).count ==
            solve(whole, shortest().counted()).count);
    }
  }
}

TEST_CASE("depth_first_search says what to call for a question that it does not answer") {
  CHECK_THROWS_WITH(depth_first_search(Whole{}, shortest()),
                    doctest::Contains("for shortest, call solve"));
}
