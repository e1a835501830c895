// Boost.Graph's algorithms on a problem: over a graph built in advance, and over a lazy one.

#include <iostream>
#include <vector>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/topological_sort.hpp>

#include <statewalk/graph/graphs.hpp>
#include <statewalk/graph/lazy_graph.hpp>

using namespace statewalk;

namespace {

// From 1 to the target by doubling and adding one. There is no end to the states.
struct Doubling {
  using State = long;
  using Transition = char;

  long target;

  static State initial() { return 1; }
  [[nodiscard]] bool is_goal(State n) const { return n == target; }
  static void transitions(State /*n*/, auto&& offer) {
    offer('+');
    offer('*');
  }
  static State apply(State n, Transition move) { return move == '+' ? n + 1 : n * 2; }
};

void built(const Doubling& problem) {
  const auto states = graph::states(problem, at_most(3));
  std::vector<std::size_t> order;
  boost::topological_sort(states, std::back_inserter(order));
  std::cout << num_vertices(states) << " states, from " << states[order.back()].state << '\n';
}

using Lazy = graph::LazyGraph<Doubling>;

struct StopAtGoal : boost::default_astar_visitor {
  struct Found {
    std::size_t vertex;
  };
  static void examine_vertex(std::size_t vertex, const Lazy& lazy) {
    if (lazy.is_goal(vertex)) throw Found{vertex};
  }
};

void explored(const Doubling& problem) {
  const Lazy lazy(problem);
  const std::size_t start = lazy.starts().front();
  const auto distances = Lazy::distance_map(start);
  try {
    boost::astar_search_no_init(lazy, start, lazy.heuristic(),
                                boost::visitor(StopAtGoal{})
                                    .color_map(Lazy::color_map())
                                    .distance_map(distances)
                                    .rank_map(Lazy::distance_map(start)));
  } catch (const StopAtGoal::Found& goal) {
    std::cout << distances[goal.vertex] << " moves to " << lazy[goal.vertex] << '\n';
  }
}

}  // namespace

int main() {
  built(Doubling{100});
  explored(Doubling{100});
}
