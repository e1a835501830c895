#pragma once

// One random graph behind states of any type, and its answers by plain searches with std::map.

#include <cstdint>
#include <map>
#include <random>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/core/replay.hpp>
#include <statewalk/search/count_states.hpp>
#include <statewalk/search/solve.hpp>

namespace statewalk::test {

/// Vertices are numbered as a binary heap is, so later ones lie deeper. Each also has an arc back
/// to a random earlier one.
struct Graph {
  struct Arc {
    int head;
    int cost;
  };

  Graph(unsigned seed, int size) : arcs(size) {
    std::mt19937 random(seed);
    const auto cost = [&] { return static_cast<int>(random() % (seed % 3 == 0 ? 200 : 3)); };
    for (int tail = 0; tail < size; ++tail) {
      for (const int head : {2 * tail + 1, static_cast<int>(random() % (tail + 2)), 2 * tail + 2}) {
        if (head < size) arcs[tail].push_back({head, cost()});
      }
    }
    goal = seed % 5 == 4 ? -1 : size - 1 - static_cast<int>(random() % (size / 2 + 1));
  }

  [[nodiscard]] std::map<int, Depth> distances(bool by_cost) const {
    std::map<int, Depth> found;
    for (std::set<std::pair<Depth, int>> open{{0, 0}}; !open.empty();) {
      const auto [distance, at] = open.extract(open.begin()).value();
      if (!found.emplace(at, distance).second) continue;
      for (const Arc& arc : arcs[at]) open.emplace(distance + (by_cost ? arc.cost : 1), arc.head);
    }
    return found;
  }

  [[nodiscard]] std::uint64_t paths_to_goal(Depth steps) const {
    std::map<int, std::uint64_t> paths{{0, 1}};
    for (; steps != 0; --steps) {
      for (const auto& [at, count] : std::exchange(paths, {})) {
        for (const Arc& arc : arcs[at]) paths[arc.head] += count;
      }
    }
    return paths[goal];
  }

  std::vector<std::vector<Arc>> arcs;
  int goal;
};

/// A number for each vertex, from which `vertex_of` gets the vertex back: its low 20 bits. The
/// seed picks the rest: nothing, a sign, a large offset, or noise from some vertex on.
inline std::int64_t disguise(unsigned seed, int vertex, int size) {
  const std::uint64_t noise = (vertex + seed) * 0x9E3779B97F4A7C15U;
  const std::uint64_t high = seed % 6 == 0           ? 0
                             : seed % 6 == 1         ? ~std::uint64_t{0}
                             : seed % 6 == 2         ? std::uint64_t{1} << 43U
                             : seed % 6 == 3         ? noise
                             : vertex < size / 4 * 3 ? 0 - (noise >> 63U)
                             : seed % 6 == 4         ? noise
                                                     : noise >> 50U;
  return static_cast<std::int64_t>(high << 20U | vertex);
}
inline int vertex_of(std::int64_t number) { return static_cast<int>(number & 0xFFFFF); }

/// `Mask` has a `State`, and `hide` and `find` between that and a number.
template <class Mask>
struct Disguised {
  using State = typename Mask::State;
  using Transition = int;

  const Graph* graph;
  unsigned seed;

  [[nodiscard]] State at(int vertex) const {
    return Mask::hide(disguise(seed, vertex, static_cast<int>(graph->arcs.size())));
  }
  /// Fails unless the store has given back exactly what was put in.
  [[nodiscard]] int vertex(const State& state) const {
    const int found = vertex_of(Mask::find(state));
    if (!detail::Equal{}(state, at(found))) throw std::logic_error("a state came back changed");
    return found;
  }

  [[nodiscard]] State initial() const { return at(0); }
  [[nodiscard]] bool is_goal(const State& state) const { return vertex(state) == graph->goal; }
  void transitions(const State& state, auto&& offer) const {
    for (int arc = 0, end = static_cast<int>(graph->arcs[vertex(state)].size()); arc < end; ++arc) {
      offer(arc);
    }
  }
  [[nodiscard]] State apply(const State& state, int arc) const {
    return at(graph->arcs[vertex(state)][arc].head);
  }
  [[nodiscard]] int cost(const State& state, int arc) const {
    return graph->arcs[vertex(state)][arc].cost;
  }
};

/// The searches share a job, so each starts from what those before it have learnt.
template <class Mask>
void compare_with_plain_searches(unsigned seed, int size, detail::Job& job, Options& options) {
  INFO("seed ", seed, ", size ", size);
  const Graph graph(seed, size);
  const Disguised<Mask> problem{&graph, seed};
  const auto by_steps = graph.distances(false);
  const auto run = [&](const Question& question, Engine engine) {
    options.engine = engine;
    auto result = detail::run(problem, question, job, {});
    if (result.solved() && !question.counts)
      CHECK(problem.is_goal(replay(problem, result.path)->back()));
    return result;
  };

  const auto fewest = run(any(), Engine::bfs);
  REQUIRE(fewest.status == (graph.goal < 0 ? Status::unsolvable : Status::solved));
  std::vector<std::uint64_t> layers;
  for (const auto& [vertex, steps] : by_steps) {
    layers.resize(std::max<std::size_t>(layers.size(), steps + 1));
    ++layers[steps];
  }
  CHECK(detail::run_count_states(problem, any(), job) == layers);
  CHECK(run(any(), Engine::dfs).status == fewest.status);
  if (graph.goal < 0) return;

  CHECK(fewest.length == by_steps.at(graph.goal));
  CHECK(run(shortest(), Engine::ucs).cost == graph.distances(true).at(graph.goal));
  for (const Engine engine : {Engine::automatic, Engine::dfs}) {
    const Depth steps = fewest.length + (size < 1000 ? 6 : 1);
    CHECK(run(exactly(steps).counted(), engine).count == graph.paths_to_goal(steps));
  }
}

template <class Mask>
void compare_with_plain_searches() {
  Options options;
  detail::Budget budget(options.limits);
  detail::Workspace workspace;
  detail::Job job{options, budget, workspace};
  for (unsigned seed = 0; seed < 36; ++seed) {
    if (seed % 4 == 0) workspace.clear();
    compare_with_plain_searches<Mask>(seed, 1 + static_cast<int>(seed * seed % 300), job, options);
  }
  // So large that records have been dropped by the time that the values spread.
  for (const unsigned seed : {10, 11}) {
    workspace.clear();
    compare_with_plain_searches<Mask>(seed, 24'000, job, options);
  }
}

}  // namespace statewalk::test
