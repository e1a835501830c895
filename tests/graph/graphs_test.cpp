#include <algorithm>
#include <map>
#include <set>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/range/iterator_range.hpp>
#include <doctest/doctest.h>

#include <statewalk/graph/graphs.hpp>
#include <statewalk/graph/lazy_graph.hpp>
#include <statewalk/search/solve.hpp>

#include "graph/fixtures.hpp"

namespace statewalk::test {
namespace {

using boost::make_iterator_range;
using Lazy = graph::LazyGraph<Roads>;
using Built = graph::GraphOf<Roads>;

BOOST_CONCEPT_ASSERT((boost::IncidenceGraphConcept<Lazy>));
BOOST_CONCEPT_ASSERT(
    (boost::ReadablePropertyGraphConcept<Lazy, Lazy::edge_descriptor, boost::edge_weight_t>));
BOOST_CONCEPT_ASSERT(
    (boost::ReadablePropertyGraphConcept<Lazy, std::size_t, boost::vertex_index_t>));
BOOST_CONCEPT_ASSERT(
    (boost::Mutable_LvaluePropertyMapConcept<graph::GrowingMap<int>, std::size_t>));

/// The distance to each state that can be reached, by relaxing until nothing changes.
std::map<int, Depth> distances(const Roads& roads, const std::vector<int>& starts, bool by_cost) {
  std::map<int, Depth> found;
  for (const int start : starts) found[start] = 0;
  for (std::size_t round = 0; round != roads.arcs.size(); ++round) {
    for (const auto& [at, distance] : std::map(found)) {
      for (const auto& [head, weight] : roads.arcs[at]) {
        Depth& best = found.try_emplace(head, unbounded).first->second;
        best = std::min(best, distance + (by_cost ? weight : 1));
      }
    }
  }
  return found;
}

template <class Graph>
Depth cost_of_solution(const Graph& built) {
  Depth total = 0;
  for (const auto edge : make_iterator_range(edges(built))) {
    if (built[edge].on_solution) total += built[edge].cost;
  }
  return total;
}

template <class Graph>
std::size_t count_vertices(const Graph& built, auto&& wanted) {
  const auto [begin, end] = vertices(built);
  return std::count_if(begin, end, [&](std::size_t at) { return wanted(built[at]); });
}

TEST_CASE("a state graph holds each state within the bound once, with its transitions") {
  for (unsigned seed = 0; seed != 400; ++seed) {
    CAPTURE(seed);
    const Roads roads(seed);
    const Depth bound = seed % 6;
    const bool by_cost = seed % 4 == 0;
    std::map<int, Depth> expected = distances(roads, roads.starts, by_cost);
    std::erase_if(expected, [&](const auto& entry) { return entry.second > bound; });
    std::size_t arcs = 0;
    for (const auto& [at, distance] : expected) {
      for (const auto& arc : roads.arcs[at]) arcs += distance + (by_cost ? arc.weight : 1) <= bound;
    }

    const Built built = graph::states(roads, by_cost ? shortest(bound) : at_most(bound));
    REQUIRE(num_vertices(built) == expected.size());
    CHECK(num_edges(built) == arcs);
    CHECK_FALSE(built[boost::graph_bundle].truncated);
    for (const std::size_t at : make_iterator_range(vertices(built))) {
      CHECK(built[at].goal == roads.is_goal(built[at].state));
      CHECK((by_cost || built[at].depth == expected.at(built[at].state)));
    }
    for (const auto edge : make_iterator_range(edges(built))) {
      const auto& arc = roads.arcs[built[source(edge, built)].state][built[edge].transition];
      CHECK(arc.head == built[target(edge, built)].state);
      CHECK(arc.weight == built[edge].cost);
    }
  }
}

TEST_CASE("a truncated graph says so and still holds the solution") {
  int truncated = 0;
  for (unsigned seed = 0; seed != 400; ++seed) {
    CAPTURE(seed);
    const Roads roads(seed);
    const Depth best = roads.distance_from(roads.starts);
    if (best == unbounded) continue;
    for (const auto build : {&graph::states<Roads>, &graph::search<Roads>}) {
      const Built whole = build(roads, shortest(), {});
      const Built part = build(roads, shortest(), {.max_vertices = 2});
      CHECK(cost_of_solution(whole) == best);
      CHECK(cost_of_solution(part) == best);
      CHECK(count_vertices(part, [](const auto& v) { return v.goal && v.on_solution; }) >= 1);
      CHECK(count_vertices(part, [](const auto& v) { return !v.on_solution; }) <= 2);
      CHECK((part[boost::graph_bundle].truncated || num_vertices(part) == num_vertices(whole)));
      truncated += part[boost::graph_bundle].truncated;
    }
  }
  CHECK(truncated > 100);
}

TEST_CASE("a search graph has the nodes and cuts of its engine's statistics") {
  const std::vector<std::pair<Question, Engine>> searches{
      {exactly(4), Engine::dfs},    {at_most(3).counted(), Engine::dfs}, {longest(), Engine::dfs},
      {any(), Engine::bfs},         {shortest(), Engine::ucs},           {any(), Engine::dfs},
      {shortest(), Engine::idastar}};
  for (unsigned seed = 0; seed != 150; ++seed) {
    for (const auto& [question, engine] : searches) {
      CAPTURE(seed);
      CAPTURE(question.ask);
      const Roads roads(seed);
      const auto result = solve(roads, question, {.engine = engine});
      const Built built = graph::search(roads, question, {.search = {.engine = engine}});
      CHECK(num_vertices(built) == result.statistics.nodes);
      for (const Cuts& row : result.statistics.cuts) {
        CHECK(count_vertices(built, [&](const auto& v) { return v.cut_by == row.pruner; }) ==
              row.nodes);
      }
      CHECK((count_vertices(built, [](const auto& v) { return v.on_solution; }) != 0) ==
            result.solved());
      for (const std::size_t at : make_iterator_range(vertices(built))) {
        CHECK(in_degree(at, built) == (built[at].start ? 0 : 1));
      }
    }
  }
}

TEST_CASE("a limit leaves a graph truncated, and names itself") {
  const Map map{grid_of({"S....", ".....", "....G"})};
  const auto built = graph::states(map, shortest(), {.search = {.limits = {.nodes = 4}}});
  CHECK(num_vertices(built) < 15);
  CHECK(built[boost::graph_bundle].truncated);
  CHECK(built[boost::graph_bundle].stopped_by == Stop::nodes);
}

TEST_CASE("a board graph has every open cell, reached or not") {
  const Map map{grid_of({"S.#.", ".G#."})};
  const auto built = graph::board(map, shortest());
  REQUIRE(num_vertices(built) == 6);
  CHECK(num_edges(built) == 10);
  CHECK(built[2].state == grid::Cell{0, 3});
  CHECK(built[2].depth == -1);
  CHECK(built[4].goal);
  CHECK(built[4].depth == 2);
  CHECK(cost_of_solution(built) == 2);
  CHECK_THROWS_AS(graph::board(Roads(1), shortest()), UsageError);
}

TEST_CASE("a walk has its three graphs too") {
  const grid::Walk walk{.board = grid_of({"..", ".."}), .starts = {{0, 0}}, .target = {{0, 1}}};
  const graph::WalkGraph states = graph::states(walk, exactly(3));
  REQUIRE(num_vertices(states) == 5);
  CHECK(states[4].state.head == grid::Cell{0, 1});
  CHECK(states[4].state.visited.size() == 4);
  CHECK(states[*in_edges(4, states).first].transition == grid::north);
  CHECK(cost_of_solution(graph::search(walk, exactly(3))) == 3);
  CHECK(num_edges(graph::board(walk, exactly(3))) == 8);
}

TEST_CASE("Boost's searches over the lazy graph find the true distances") {
  for (unsigned seed = 0; seed != 300; ++seed) {
    CAPTURE(seed);
    const Roads roads(seed);
    const Lazy lazy(roads);
    const std::size_t start = lazy.starts().front();
    CHECK(lazy.found() == std::set(roads.starts.begin(), roads.starts.end()).size());

    const auto steps = Lazy::distance_map(start);
    boost::breadth_first_visit(lazy, start,
                               boost::color_map(Lazy::color_map())
                                   .visitor(boost::make_bfs_visitor(
                                       boost::record_distances(steps, boost::on_tree_edge()))));
    for (const auto& [at, distance] : distances(roads, {lazy[start]}, false)) {
      CHECK(steps[lazy.vertex(at)] == distance);
    }

    const auto costs = Lazy::distance_map(start);
    const auto parents = Lazy::predecessor_map();
    boost::astar_search_no_init(lazy, start, lazy.heuristic(),
                                boost::color_map(Lazy::color_map())
                                    .distance_map(costs)
                                    .rank_map(Lazy::distance_map(start))
                                    .predecessor_map(parents)
                                    .visitor(boost::default_astar_visitor()));
    for (const auto& [at, distance] : distances(roads, {lazy[start]}, true)) {
      CHECK(costs[lazy.vertex(at)] == distance);
      CHECK((parents[lazy.vertex(at)] == Lazy::null_vertex()) == (at == lazy[start]));
    }
    for (const auto edge : make_iterator_range(out_edges(start, lazy))) {
      CHECK(roads.apply(lazy[start], lazy[edge]) == lazy[target(edge, lazy)]);
    }
  }
}

}  // namespace
}  // namespace statewalk::test
