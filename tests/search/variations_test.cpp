// Greedy search, weighted A*, bidirectional search, and the listing of best paths.

#include <algorithm>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/solve.hpp>

#include "search/random_digraph.hpp"

namespace statewalk::test {
namespace {

/// Its heuristic is admissible, and often inconsistent.
struct Informed : Digraph {
  using Digraph::Digraph;
  [[nodiscard]] Depth cost(int at, int arc) const { return arcs[at][arc].weight; }
  [[nodiscard]] Depth heuristic(int at) const {
    const Depth rest = distance_from({at});
    return rest == unbounded ? rest : rest / (1 + at % 3);
  }
};

struct TwoWay : Digraph {
  explicit TwoWay(unsigned seed) : Digraph(seed, {1}) {
    for (auto& from : arcs) from.resize(std::min<std::size_t>(from.size(), 1 + seed % 2));
    const auto one_way = arcs;
    for (int tail = 0; tail != std::ssize(arcs); ++tail) {
      for (const Arc& arc : one_way[tail]) arcs[arc.head].push_back({tail, 1});
    }
  }
  [[nodiscard]] Reversible<int> backward() const {
    std::vector<int> all;
    for (int at = 0; at != std::ssize(arcs); ++at) {
      if (goals[at]) all.push_back(at);
    }
    return all;
  }
};

}  // namespace

TEST_CASE("greedy search finds a path if there is one, and weighted A* one within its weight") {
  for (unsigned seed = 0; seed != 2000; ++seed) {
    CAPTURE(seed);
    const Informed graph(seed, {0, 1, 2, 7, 100});
    const Depth optimum = graph.distance_from(graph.starts);
    const auto greedy = solve(graph, any(), {.engine = Engine::greedy});
    const auto weighted = solve(graph, shortest(), {.weight = 1.5});
    REQUIRE(greedy.solved() == (optimum != unbounded));
    REQUIRE(weighted.solved() == greedy.solved());
    if (!greedy.solved()) continue;
    CHECK(ends_in_goal(graph, greedy.path));
    CHECK(ends_in_goal(graph, weighted.path));
    CHECK(2 * weighted.cost <= 3 * optimum);
    CHECK(solve(graph, shortest(optimum), {.weight = 3}).cost == optimum);
    CHECK(!solve(graph, shortest(optimum - 1), {.weight = 3}).solved());
  }
}

TEST_CASE("bidirectional search finds a shortest path, within any bound") {
  for (unsigned seed = 0; seed != 3000; ++seed) {
    CAPTURE(seed);
    const TwoWay graph(seed);
    const Depth optimum = graph.distance_from(graph.starts);
    for (const Depth bound : {unbounded, Depth{0}, Depth{1}, Depth{3}}) {
      const auto found = solve(graph, shortest(bound), {.engine = Engine::bidirectional});
      REQUIRE(found.status ==
              (optimum != unbounded && optimum <= bound ? Status::solved : Status::unsolvable));
      if (found.solved()) CHECK((found.length == optimum && ends_in_goal(graph, found.path)));
    }
  }
}

TEST_CASE("the graph of best moves lists the paths that IDA* does, in its order") {
  for (unsigned seed = 0; seed != 2000; ++seed) {
    CAPTURE(seed);
    const Informed graph(seed, {0, 1, 1, 2});
    const auto list = [&](Engine engine) {
      std::vector<std::pair<std::size_t, std::vector<int>>> paths;
      solve_each(graph, shortest(),
                 [&](const Path<int>& path) { paths.emplace_back(path.start, path.moves); },
                 {.engine = engine});
      return paths;
    };
    const auto all = graph.paths_from(graph.starts);
    CHECK(list(Engine::astar).size() == (all.empty() ? 0 : all.begin()->second));
    CHECK(list(Engine::astar) == list(Engine::idastar));
  }
}

TEST_CASE("every engine counts the nodes that it expands") {
  CHECK(solve(Lattice{1}, shortest()).statistics.expanded == 2);
  CHECK(solve(Lattice{1}, any().counted(), {.engine = Engine::dfs}).statistics.expanded == 5);
}

}  // namespace statewalk::test
