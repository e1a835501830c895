#include <set>

#include <doctest/doctest.h>

#include <statewalk/search/solve.hpp>

#include "search/random_digraph.hpp"
#include "search/stored/open_list.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

/// Its heuristic is any value up to the true distance: admissible, and seldom consistent.
struct Weighted : Digraph {
  std::vector<Depth> estimates;

  Weighted(unsigned seed, const std::vector<Depth>& weights) : Digraph(seed, weights) {
    std::mt19937_64 random(seed);
    for (int at = 0; at < static_cast<int>(arcs.size()); ++at) {
      const Depth distance = distance_from({at});
      const auto less = static_cast<Depth>(random() % (distance + 2));
      estimates.push_back(random() % 2 == 0 ? distance : distance - less);
    }
  }

  [[nodiscard]] Depth cost(int at, int arc) const { return arcs[at][arc].weight; }
  [[nodiscard]] Depth heuristic(int at) const { return estimates[at]; }
  [[nodiscard]] Depth heuristic_change(int at, int arc) const {
    return estimates[apply(at, arc)] - estimates[at];
  }
};

/// The same in tenths, whose sums depend on their order.
struct Tenths : Weighted {
  using Weighted::Weighted;
  [[nodiscard]] double cost(int at, int arc) const {
    return static_cast<double>(Weighted::cost(at, arc)) / 10;
  }
  [[nodiscard]] double heuristic(int at) const { return static_cast<double>(estimates[at]) / 10; }
};

/// Wide enough for the frontier to be taken in waves. Its heuristic is seldom consistent. The
/// last step to its goal is free, and the start has a move to a decoy that is a trifle dearer.
struct Sprawl {
  using State = int;
  using Transition = int;
  static constexpr int size = 30'000;
  static constexpr int degree = 4;
  static constexpr int goal = size - 1;
  static constexpr int decoy = size;

  std::vector<std::pair<int, double>> arcs;
  std::vector<double> to_goal = std::vector<double>(size + 1, 1e9);

  explicit Sprawl(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<std::vector<std::pair<int, double>>> into(size);
    for (int arc = 0; arc != size * degree; ++arc) {
      const int head = static_cast<int>(random() % size);
      const double cost = head == goal ? 0 : static_cast<double>(random() % 100'000) / 7e4;
      arcs.emplace_back(head, cost);
      into[head].emplace_back(arc / degree, cost);
    }
    std::set<std::pair<double, int>> open{{0, goal}};
    while (!open.empty()) {
      const auto [distance, at] = open.extract(open.begin()).value();
      if (distance >= to_goal[at]) continue;
      to_goal[at] = distance;
      for (const auto& [tail, cost] : into[at]) open.emplace(distance + cost, tail);
    }
    to_goal[decoy] = 0;
  }

  static int initial() { return 0; }
  static bool is_goal(int at) { return at >= goal; }
  static void transitions(int at, auto&& offer) {
    for (int arc = 0; arc != degree; ++arc) offer(arc, at != decoy);
    offer(degree, at == 0);
  }
  [[nodiscard]] int apply(int at, int arc) const {
    return arc == degree ? decoy : arcs[at * degree + arc].first;
  }
  [[nodiscard]] double cost(int at, int arc) const {
    return arc == degree ? to_goal[0] + 1e-6 : arcs[at * degree + arc].second;
  }
  [[nodiscard]] double heuristic(int at) const { return to_goal[at] * (at % 5) / 40; }
};

struct GuidedLattice : Lattice {
  int step_cost = 1;

  [[nodiscard]] int cost(State /*at*/, bool /*south*/) const { return step_cost; }
  [[nodiscard]] int heuristic(State at) const { return step_cost * (2 * side - at.row - at.col); }
};

template <Problem P>
ResultOf<P> astar(const P& problem, const Question& question, const Options& options = {}) {
  OwnJob own{options};
  auto result = detail::run_stored(problem, question, own.job, {}, detail::best_first).value();
  result.statistics.nodes = own.budget.nodes();
  return result;
}

std::vector<Depth> weights_for(unsigned seed) {
  const std::vector<std::vector<Depth>> kinds{
      {1, 2, 3}, {0, 0, 1}, {0}, {1, 62, 63, 64, 65}, {0, 1, 1'000'000'000'000'000}};
  return kinds[seed % kinds.size()];
}

}  // namespace

TEST_CASE("the cheapest path and their number agree with brute force") {
  for (unsigned seed = 0; seed < 5000; ++seed) {
    CAPTURE(seed);
    const Weighted graph(seed, weights_for(seed));
    const Depth distance = graph.distance_from(graph.starts);
    const std::uint64_t paths = graph.paths_from(graph.starts)[distance];
    for (const Engine engine : {Engine::astar, Engine::ucs}) {
      const Options options{.engine = engine};
      const auto found = astar(graph, shortest(), options);
      REQUIRE(found.status == (paths > 0 ? Status::solved : Status::unsolvable));
      CHECK(astar(graph, shortest().counted(), options).count == paths);
      CHECK(astar(graph, shortest().counted(3), options).count == std::min<Count>(paths, 3));
      if (!found.solved()) continue;
      CHECK(found.cost == distance);
      CHECK(ends_in_goal(graph, found.path));
      CHECK(astar(graph, shortest(distance), options).solved());
      CHECK(astar(graph, shortest(distance - 1), options).status == Status::unsolvable);
    }
  }
}

TEST_CASE("floating costs that differ only by rounding are equal") {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    const Tenths graph(seed, {0, 1, 2, 3, 7});
    const Depth distance = graph.distance_from(graph.starts);
    CHECK(astar(graph, shortest().counted()).count == graph.paths_from(graph.starts)[distance]);
    CHECK(astar(graph, shortest(1)).solved() == (distance <= 10));
    if (const auto found = astar(graph, shortest()); found.solved()) {
      CHECK(found.cost == doctest::Approx(static_cast<double>(distance) / 10));
    }
  }
}

TEST_CASE("states that are taken early, in a wave of floating costs, change no optimum") {
  for (unsigned seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    const Sprawl graph(seed);
    for (const Engine engine : {Engine::astar, Engine::ucs}) {
      const auto found = astar(graph, shortest(), {.engine = engine});
      CHECK(found.cost == doctest::Approx(graph.to_goal[0]).epsilon(1e-9));
      CHECK(ends_in_goal(graph, found.path));
      const Options stopped{.engine = engine, .limits = {.nodes = found.statistics.nodes * 9 / 10}};
      CHECK(astar(graph, shortest(), stopped).bound.value() <= graph.to_goal[0] + 1e-9);
    }
  }
}

TEST_CASE("a stopped search is unknown, with a bound that holds") {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    const Weighted graph(seed, weights_for(seed));
    const Depth distance = graph.distance_from(graph.starts);
    const auto result = astar(graph, shortest(), {.limits = {.nodes = seed % 7}});
    if (result.status == Status::unknown) {
      CHECK(result.bound.value() <= distance);
    } else {
      CHECK((result.solved() ? result.cost : unbounded) == distance);
    }
  }
  CHECK(astar(GuidedLattice{{100}}, shortest(), {.limits = {.nodes = 10}}).bound == 200);
}

TEST_CASE("the observer hears of every node and every cut") {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    OwnJob own{};
    EventTally<Weighted> tally;
    const auto result = detail::run_stored(Weighted(seed, weights_for(seed)), shortest(), own.job,
                                           {.observer = &tally.observer}, detail::best_first)
                            .value();
    CHECK(tally.agrees_with(result.statistics, own.budget.nodes()));
  }
}

TEST_CASE("with a perfect heuristic, only the states of one path are expanded") {
  for (const int step_cost : {1, 1000}) {
    CHECK(astar(GuidedLattice{{100}, step_cost}, shortest()).statistics.nodes <= 2 * 200 + 1);
  }
}

TEST_CASE("counts are exact beyond 64 bits, and quick over free steps that form no cycle") {
  for (const int step_cost : {0, 1}) {
    CHECK(astar(GuidedLattice{{50}, step_cost}, shortest().counted()).count ==
          Count::from_string("100891344545564193334812497256"));
  }
}

TEST_CASE("a negative cost is reported") {
  CHECK_THROWS_AS(astar(GuidedLattice{{3}, -1}, shortest()), UsageError);
}

TEST_CASE("the open list always yields a least priority, in whatever order it is filled") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    OwnJob own{};
    detail::OpenList open;
    open.reset(own.budget);
    std::set<std::pair<Depth, detail::StateNumber>> expected;
    Depth last = 0;
    for (detail::StateNumber i = 0; i < 500 || !expected.empty(); ++i) {
      if (i < 500 && (expected.empty() || random() % 5 < 3)) {
        const Depth total =
            std::max<Depth>(0, last - 2 + static_cast<Depth>(random() % (4 + seed)));
        open.push(detail::OpenList::entry(total, static_cast<Depth>(random() % 5), i));
        expected.emplace(total, i);
      } else {
        detail::Buffer<detail::StateNumber> states;
        const bool takes_all = random() % 4 == 0;
        last = expected.begin()->first;
        REQUIRE((takes_all ? open.pop_least(states) : open.pop(states)) == last);
        for (const auto state : states) REQUIRE(expected.erase({last, state}) == 1);
        if (takes_all && !expected.empty()) CHECK(expected.begin()->first > last);
      }
    }
    CHECK(open.empty());
  }
}

TEST_CASE("a large A*, which takes states in waves, agrees with uniform-cost search") {
  /// Steps cost from 1 to 4. On a third of the cells the heuristic is 0, so it is inconsistent.
  struct Hills : Lattice {
    std::vector<int> noise;

    [[nodiscard]] int noise_at(State at) const { return noise[at.row * (side + 1) + at.col]; }
    [[nodiscard]] int cost(State at, bool south) const {
      return 1 + noise_at(at) / (south ? 3 : 12) % 4;
    }
    [[nodiscard]] int heuristic(State at) const {
      return noise_at(at) % 3 == 0 ? 0 : 2 * side - at.row - at.col;
    }
  };
  for (unsigned seed = 0; seed != 8; ++seed) {
    Hills hills{};
    hills.side = 150;
    std::mt19937 random(seed);
    hills.noise.resize(std::size_t{151} * 151);
    std::ranges::generate(hills.noise, [&] { return static_cast<int>(random() % 48); });
    const auto guided = solve(hills, shortest(), {.engine = Engine::astar});
    REQUIRE(guided.solved());
    CHECK(guided.statistics.nodes > 20'000);
    CHECK(guided.cost == solve(hills, shortest(), {.engine = Engine::ucs}).cost);
  }
}
