#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <limits>
#include <span>
#include <utility>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/bipartite.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/hawick_circuits.hpp>
#include <boost/graph/strong_components.hpp>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/graph/detail/analysis.hpp>

namespace statewalk::detail {
namespace {

using Digraph = boost::compressed_sparse_row_graph<>;
using Undirected = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// Listing cycles recurses as deep as the component has vertices, and takes time for each cycle, so
/// both numbers are capped.
constexpr std::size_t largest_listed_component = 200;
constexpr std::size_t most_listed_cycles = 50'000;
/// A generous estimate for each vertex and edge, with the algorithms' own tables.
constexpr std::size_t bytes_per_part = 100;

Digraph digraph(const Pairs& edges, std::size_t vertices) {
  return {boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(), vertices};
}

void sort_unique(Pairs& pairs) {
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

/// -1 where no source leads.
std::vector<Depth> distances_from(const std::vector<std::size_t>& sources, const Digraph& graph) {
  std::vector<Depth> distances(num_vertices(graph), -1);
  for (const std::size_t source : sources) distances[source] = 0;
  std::vector<boost::default_color_type> colours(num_vertices(graph), boost::white_color);
  boost::queue<std::size_t> frontier;
  boost::breadth_first_visit(
      graph, sources.begin(), sources.end(), frontier,
      boost::make_bfs_visitor(boost::record_distances(distances.data(), boost::on_tree_edge())),
      colours.data());
  return distances;
}

void measure_vertices(const Diagram& diagram, const Digraph& graph, Analysis& result) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at != diagram.vertices.size(); ++at) {
    if (diagram.vertices[at].start) starts.push_back(at);
  }
  const std::vector<Depth> distances = distances_from(starts, graph);
  std::size_t branching = 0;
  for (std::size_t at = 0; at != diagram.vertices.size(); ++at) {
    const Diagram::Vertex& vertex = diagram.vertices[at];
    const std::size_t degree = out_degree(at, graph);
    branching += degree != 0;
    result.max_branching = std::max(result.max_branching, degree);
    result.goals += vertex.goal;
    result.exits += vertex.exit;
    result.at_bound += vertex.at_bound;
    result.dead_ends += degree == 0 && !vertex.goal && !vertex.exit && !vertex.at_bound;
    if (distances[at] < 0) continue;
    ++result.reachable;
    result.depth = std::max(result.depth, distances[at]);
    if (vertex.goal) result.goal_distances.insert(distances[at]);
    if (vertex.exit) result.goal_distances.insert(distances[at] + 1);
  }
  if (branching != 0) {
    result.mean_branching = static_cast<double>(num_edges(graph)) / static_cast<double>(branching);
  }
}

/// The least cost from one of `sources`, along the edges or against them; else infinity.
std::vector<double> costs_from(const std::vector<std::size_t>& sources, const Pairs& edges,
                               const Diagram& diagram) {
  std::vector<double> weights;
  weights.reserve(edges.size());
  for (const Diagram::Edge& edge : diagram.edges) {
    if (!(edge.cost >= 0)) fail_negative_cost();
    weights.push_back(edge.cost);
  }
  using Weighted = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, double>;
  const Weighted graph(boost::edges_are_unsorted_multi_pass, edges.begin(), edges.end(),
                       weights.begin(), diagram.vertices.size());
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::vector<double> costs(diagram.vertices.size());
  boost::dijkstra_shortest_paths(
      graph, sources.begin(), sources.end(), boost::dummy_property_map(),
      boost::make_iterator_property_map(costs.begin(), get(boost::vertex_index, graph)),
      get(boost::edge_bundle, graph), get(boost::vertex_index, graph), std::less<>(), std::plus<>(),
      infinity, 0.0, boost::default_dijkstra_visitor());
  return costs;
}

WaysToGoals ways_to_goals(const Diagram& diagram, Pairs edges, Budget& budget) {
  std::vector<std::size_t> starts;
  std::vector<std::size_t> goals;
  for (std::size_t at = 0; at != diagram.vertices.size(); ++at) {
    if (diagram.vertices[at].start) starts.push_back(at);
    if (diagram.vertices[at].goal) goals.push_back(at);
  }
  if (goals.empty()) return {diagram.vertices.size()};
  const std::vector<double> before = costs_from(starts, edges, diagram);
  if (!budget.alive()) return {};
  for (auto& [from, to] : edges) std::swap(from, to);
  const std::vector<double> after = costs_from(goals, edges, diagram);
  if (!budget.alive()) return {};
  const std::vector<Depth> steps = steps_to_goals(diagram);

  double optimum = std::numeric_limits<double>::infinity();
  for (const std::size_t goal : goals) optimum = std::min(optimum, before[goal]);
  const bool is_whole = std::ranges::all_of(
      diagram.edges, [](const Diagram::Edge& edge) { return edge.cost == std::floor(edge.cost); });
  WaysToGoals ways;
  for (VertexId at = 0; at != diagram.vertices.size(); ++at) {
    if (steps[at] < 0) {
      ++ways.dead;
      continue;
    }
    if (steps[at] > ways.farthest) {
      ways.farthest = steps[at];
      ways.farthest_vertex = at;
    }
    const double total = before[at] + after[at];
    if (std::isfinite(total) && (is_whole ? total <= optimum : !dearer(total, optimum)))
      ++ways.on_best_paths;
  }
  return ways;
}

struct CycleCounter {
  /// Boost.Graph's visitors have no other way to end a search.
  struct Enough {};
  Cycles* cycles;
  std::size_t* allowance;

  void cycle(const auto& vertices, const auto& /*graph*/) const {
    if (*allowance == 0) throw Enough{};
    --*allowance;
    ++cycles->count;
    cycles->lengths.insert(vertices.size());
  }
};

/// Adds the cycles of one strong component, whose `edges` are distinct.
void add_cycles(const Pairs& edges, std::size_t size, std::size_t& allowance, Cycles& cycles) {
  if (edges.size() == size) {  // With one edge a vertex, it is a single ring.
    ++cycles.count;
    cycles.lengths.insert(size);
    return;
  }
  const Digraph graph = digraph(edges, size);
  if (size <= largest_listed_component && allowance != 0) {
    try {
      boost::hawick_circuits(graph, CycleCounter{&cycles, &allowance});
    } catch (const CycleCounter::Enough&) {
      cycles.complete = false;
    }
    return;
  }
  // Too many to list. An edge back to vertex 0 closes a shortest path from there into a cycle.
  cycles.complete = false;
  const std::vector<Depth> distances = distances_from({0}, graph);
  for (const auto& [from, to] : edges) {
    if (to != 0) continue;
    ++cycles.count;
    cycles.lengths.insert(distances[from] + 1);
  }
}

void measure_components(const Digraph& graph, Pairs edges, Analysis& result) {
  std::vector<std::size_t> component(num_vertices(graph));
  result.strong_components = boost::strong_components(
      graph, boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
  std::vector<std::size_t> sizes(result.strong_components);
  std::vector<std::size_t> place(component.size());  // Of a vertex within its component.
  for (std::size_t at = 0; at != component.size(); ++at) place[at] = sizes[component[at]]++;
  if (!sizes.empty()) result.largest_strong_component = std::ranges::max(sizes);

  const auto home = [&](const auto& edge) { return component[edge.first]; };
  std::erase_if(edges, [&](const auto& edge) { return home(edge) != component[edge.second]; });
  std::ranges::sort(edges, {}, home);
  std::size_t allowance = most_listed_cycles;
  for (auto edge = edges.begin(); edge != edges.end();) {
    const std::size_t current = home(*edge);
    Pairs inner;
    for (; edge != edges.end() && home(*edge) == current; ++edge) {
      inner.emplace_back(place[edge->first], place[edge->second]);
    }
    sort_unique(inner);
    add_cycles(inner, sizes[current], allowance, result.cycles);
  }
}

BoardStructure structure_of(const Diagram& diagram, Pairs links) {
  std::erase_if(links, [](const auto& link) { return link.first == link.second; });
  for (auto& [a, b] : links) {
    if (a > b) std::swap(a, b);
  }
  sort_unique(links);
  const Undirected graph(links.begin(), links.end(), diagram.vertices.size());
  BoardStructure structure{.links = links.size(), .bipartite = boost::is_bipartite(graph)};
  std::vector<std::size_t> component(diagram.vertices.size());
  structure.components = boost::connected_components(graph, component.data());
  std::vector<std::size_t> points;
  boost::articulation_points(graph, std::back_inserter(points));
  for (const std::size_t at : points)
    structure.articulation_cells.push_back(diagram.vertices[at].cell);
  std::ranges::sort(structure.articulation_cells);
  return structure;
}

}  // namespace

std::vector<Depth> steps_to_goals(const Diagram& diagram) {
  std::vector<std::size_t> goals;
  for (std::size_t at = 0; at != diagram.vertices.size(); ++at) {
    if (diagram.vertices[at].goal) goals.push_back(at);
  }
  Pairs backward;
  backward.reserve(diagram.edges.size());
  for (const Diagram::Edge& edge : diagram.edges) backward.emplace_back(edge.to, edge.from);
  return distances_from(goals, digraph(backward, diagram.vertices.size()));
}

std::optional<Analysis> analyze(const Diagram& diagram, Budget& budget) {
  const std::size_t parts = diagram.vertices.size() + diagram.edges.size();
  if (diagram.truncated || !budget.require(parts * bytes_per_part)) return std::nullopt;
  Pairs edges;
  edges.reserve(diagram.edges.size());
  for (const Diagram::Edge& edge : diagram.edges) edges.emplace_back(edge.from, edge.to);
  const Digraph graph = digraph(edges, diagram.vertices.size());

  Analysis result;
  measure_vertices(diagram, graph, result);
  if (!budget.alive()) return std::nullopt;
  measure_components(graph, edges, result);
  if (diagram.kind == GraphKind::board) {
    if (!budget.alive()) return std::nullopt;
    result.structure = structure_of(diagram, std::move(edges));
  } else {
    result.ways = ways_to_goals(diagram, std::move(edges), budget);
    if (budget.stopped()) return std::nullopt;
  }
  return result;
}

}  // namespace statewalk::detail
