#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <doctest/doctest.h>

#include <statewalk/search/solver.hpp>

#include "search/random_digraph.hpp"

namespace statewalk::test {
namespace {

struct Opaque {
  int vertex;
  friend bool operator==(Opaque, Opaque) = default;
  friend std::size_t hash_value(Opaque state) { return state.vertex % 2; }
};

// A vertex in each of the forms that the store has.
struct Small {
  static int of(int vertex) { return vertex - 3; }
};
struct Wide {
  static std::pair<Depth, Depth> of(int vertex) {
    return {Depth{vertex} << 55U, -(Depth{vertex} << 50U)};
  }
};
struct Text {
  static std::string of(int vertex) { return std::string(vertex * vertex, 'a'); }
};
struct Short {
  static std::string of(int vertex) { return std::to_string(vertex * 7); }
};
struct Object {
  static Opaque of(int vertex) { return {vertex}; }
};

template <class Form, class Cost>
struct Rules {
  using State = decltype(Form::of(0));
  using Transition = int;
  const Digraph& graph;

  static int vertex_of(const State& state) {
    int vertex = 0;
    while (Form::of(vertex) != state) ++vertex;
    return vertex;
  }
  [[nodiscard]] std::vector<State> initials() const {
    std::vector<State> starts(graph.starts.size());
    std::ranges::transform(graph.starts, starts.begin(), Form::of);
    return starts;
  }
  [[nodiscard]] bool is_goal(const State& at) const { return graph.goals[vertex_of(at)]; }
  void transitions(const State& at, auto&& offer) const { graph.transitions(vertex_of(at), offer); }
  [[nodiscard]] State apply(const State& at, int arc) const {
    return Form::of(graph.apply(vertex_of(at), arc));
  }
  [[nodiscard]] Cost cost(const State& at, int arc) const {
    return static_cast<Cost>(graph.arcs[vertex_of(at)][arc].weight);
  }
};

constexpr Depth far = std::numeric_limits<Depth>::max();

std::vector<Depth> by_boost(const Digraph& graph, const std::vector<int>& sources, bool reversed) {
  using Weight = boost::property<boost::edge_weight_t, Depth>;
  const std::size_t root = graph.arcs.size();
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Weight>
      copy(root + 1);
  for (std::size_t tail = 0; tail != root; ++tail) {
    for (const Digraph::Arc& arc : graph.arcs[tail]) {
      const auto head = static_cast<std::size_t>(arc.head);
      add_edge(reversed ? head : tail, reversed ? tail : head, arc.weight, copy);
    }
  }
  for (const int source : sources) add_edge(root, source, 0, copy);
  std::vector<Depth> costs(root + 1);
  boost::dijkstra_shortest_paths(copy, root, boost::distance_map(costs.data()));
  return costs;
}

template <class Form, class Cost>
void compare_with_boost(unsigned seed) {
  const Digraph graph(seed, {0, 0, 1, 2, 254, 255, 70'000, 5'000'000'000});
  const int size = static_cast<int>(graph.arcs.size());
  std::vector<int> goals;
  for (int vertex = 0; vertex != size; ++vertex) {
    if (graph.goals[vertex]) goals.push_back(vertex);
  }
  const std::vector<Depth> before = by_boost(graph, graph.starts, false);
  const std::vector<Depth> after = by_boost(graph, goals, true);
  Depth optimum = far;
  for (const int goal : goals) optimum = std::min(optimum, before[goal]);

  const Rules<Form, Cost> rules{graph};
  const auto space = whole_space::explore(rules);
  const auto near = whole_space::distances(rules, 255);
  const auto as_cost = [](Depth cost) {
    return cost == far ? decltype(space)::never : static_cast<Cost>(cost);
  };
  CHECK(space.optimum() == as_cost(optimum));
  CHECK(!space.contains(Form::of(40)));
  std::size_t reached = 0;
  for (int vertex = 0; vertex != size; ++vertex) {
    const auto state = Form::of(vertex);
    const bool is_reached = before[vertex] != far;
    reached += is_reached ? 1 : 0;
    CHECK(space[state] == as_cost(before[vertex]));
    CHECK(near[state] == as_cost(before[vertex] <= 255 ? before[vertex] : far));
    CHECK(space.to_goal(state) == as_cost(is_reached ? after[vertex] : far));
    CHECK(space.is_dead(state) == (is_reached && after[vertex] == far));
    CHECK(space.is_on_best_path(state) ==
          (is_reached && after[vertex] != far && before[vertex] + after[vertex] == optimum));
    const auto path = space.path_to(state);
    REQUIRE(path.has_value() == is_reached);
    if (!path) continue;
    CHECK((replay(rules, *path).value().back() == state));
    CHECK(detail::cost_of(rules, *path) == space[state]);
  }
  CHECK(space.size() == reached);
  std::size_t listed = 0;
  for (const auto& [state, cost] : near) {
    ++listed;
    CHECK(cost == as_cost(before[rules.vertex_of(state)]));
  }
  CHECK(listed == near.size());
}

/// No goal, no start and no Transition.
struct Squaring {
  using State = int;
  int modulus;
  [[nodiscard]] State next(State at) const { return (at * at + 1) % modulus; }
};

}  // namespace

TEST_CASE("distances and explore agree with Boost.Graph, however the states are stored") {
  for (unsigned seed = 0; seed != 300; ++seed) {
    CAPTURE(seed);
    compare_with_boost<Small, Depth>(seed);
    compare_with_boost<Small, double>(seed);
    compare_with_boost<Wide, Depth>(seed);
    compare_with_boost<Text, Depth>(seed);
    compare_with_boost<Short, Depth>(seed);
    compare_with_boost<Object, Depth>(seed);
  }
}

TEST_CASE("states_after gives the ends of all walks of that length") {
  for (unsigned seed = 0; seed != 200; ++seed) {
    CAPTURE(seed);
    const Digraph graph(seed, {1});
    std::set<int> ends(graph.starts.begin(), graph.starts.end());
    for (Depth steps = 0; steps != 6; ++steps) {
      const auto layer = whole_space::states_after(graph, steps);
      CHECK(std::multiset(layer.begin(), layer.end()) == std::multiset(ends.begin(), ends.end()));
      std::set<int> next;
      for (const int tail : ends) {
        for (const Digraph::Arc& arc : graph.arcs[tail]) next.insert(arc.head);
      }
      ends = next;
    }
  }
}

TEST_CASE("a negative number of steps is refused") {
  const Squaring rules{5};
  CHECK_THROWS_AS(whole_space::state_after(starting_at(rules, 0), -1), UsageError);
  CHECK_THROWS_AS(whole_space::states_after(starting_at(rules, 0), -1), UsageError);
}

TEST_CASE("state_after agrees with stepping, and skips whole rounds of the loop") {
  for (int modulus = 1; modulus < 300; modulus += 7) {
    const Squaring rules{modulus};
    int state = 0;
    for (Depth steps = 0; steps != 100; ++steps, state = rules.next(state)) {
      CHECK(whole_space::state_after(starting_at(rules, 0), steps).state == state);
    }
  }
  // Modulo 5 it goes round 0, 1, 2.
  const auto far_on = whole_space::state_after(starting_at(Squaring{5}, 0), 1'000'000'000'000'001,
                                               {.limits = {.nodes = 99}});
  CHECK(!far_on.stopped_by);
  CHECK(far_on.state == 2);
}

TEST_CASE("a solver holds each of its searches to its limits") {
  const Lattice lattice{50};
  const std::vector<std::function<void(Solver&)>> searches{
      [&](Solver& solver) { CHECK(solver.distances(lattice).size() == 0); },
      [&](Solver& solver) { CHECK(!solver.explore(lattice).is_on_best_path({0, 0})); },
      [&](Solver& solver) { CHECK(solver.states_after(lattice, 40).stopped_by); },
      [&](Solver& solver) { CHECK(solver.count_states(lattice).stopped_by); },
      [&](Solver& solver) {
        CHECK(solver.state_after(starting_at(Squaring{40'009}, 0), 1000).stopped_by);
      },
      [&](Solver& solver) {
        CHECK(!solver.solve_each(lattice, shortest(), [](const auto&) {}).solved());
      }};
  for (const auto& search : searches) {
    Solver solver({.limits = {.nodes = 20}});
    search(solver);
    CHECK(solver.stopped_by() == Stop::nodes);
  }
}

TEST_CASE("a search may start from any state, and a callback may stop a listing") {
  const Lattice lattice{3};
  Solver solver;
  CHECK(solver.solve(starting_at(lattice, {2, 1}), shortest().counted()).count == 3);
  const grid::Walk walk{.board = {3, 3, '.'}, .starts = {{0, 0}}};
  int calls = 0;
  const auto twice = [&](const auto& /*path*/) {
    return ++calls % 2 == 0 ? AfterSolution::stop : AfterSolution::go_on;
  };
  for (const Question& question : {shortest(), exactly(6), longest()}) {
    CHECK(solver.solve_each(lattice, question, twice).count == 2);
  }
  CHECK(solve_each(lattice, shortest(), twice, {.engine = Engine::idastar}).solved());
  CHECK(solver.solve_each(walk, exactly(3), twice).count == 2);
  CHECK(calls == 10);
  CHECK(solve_each(lattice, shortest(), [](const auto& /*path*/) { return false; }).count == 20);
}

}  // namespace statewalk::test
