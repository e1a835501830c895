#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/hawick_circuits.hpp>
#include <boost/graph/strong_components.hpp>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/graph/detail/analysis.hpp>

#include "space/shortest_paths.hpp"

namespace statewalk::detail {
namespace {

using Digraph = boost::compressed_sparse_row_graph<>;
using Pairs = std::vector<std::pair<VertexId, VertexId>>;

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

/// The vertices that have `mark`.
std::vector<VertexId> vertices_with(const Diagram& diagram, bool Diagram::Vertex::* mark) {
  std::vector<VertexId> found;
  for (VertexId at = 0; at != diagram.vertices.size(); ++at) {
    if (diagram.vertices[at].*mark) found.push_back(at);
  }
  return found;
}

enum class Ends : std::uint8_t { goals, starts };
enum class Weight : std::uint8_t { steps, cost };

/// The shortest paths between each vertex and the starts, or the goals.
ShortestPaths paths_of(const Diagram& diagram, Ends ends, Weight weight) {
  std::vector<ShortestPaths::Arc> arcs;
  arcs.reserve(diagram.edges.size());
  for (const Diagram::Edge& edge : diagram.edges) {
    const double cost = weight == Weight::cost ? edge.cost : 1;
    arcs.push_back({edge.from, edge.to, edge.choice, cost});
    if (ends == Ends::goals) std::swap(arcs.back().from, arcs.back().to);
  }
  const auto mark = ends == Ends::goals ? &Diagram::Vertex::goal : &Diagram::Vertex::start;
  return {diagram.vertices.size(), arcs, vertices_with(diagram, mark)};
}

/// The same by steps from `sources`, along `edges`.
ShortestPaths paths_of(const Pairs& edges, std::size_t size, const std::vector<VertexId>& sources) {
  std::vector<ShortestPaths::Arc> arcs;
  arcs.reserve(edges.size());
  for (const auto& [from, to] : edges) arcs.push_back({from, to});
  return {size, arcs, sources};
}

std::vector<Depth> steps_of(const Diagram& diagram, Ends ends) {
  const ShortestPaths paths = paths_of(diagram, ends, Weight::steps);
  std::vector<Depth> steps(diagram.vertices.size());
  for (VertexId at = 0; at != steps.size(); ++at) steps[at] = paths.steps(at);
  return steps;
}

void measure_vertices(const Diagram& diagram, const Digraph& graph, Analysis& result) {
  const std::vector<Depth> distances = steps_from_starts(diagram);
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

std::vector<Diagram::Edge> fatal_line(const Diagram& diagram, const ShortestPaths& to_goal) {
  std::vector<VertexId> starts = vertices_with(diagram, &Diagram::Vertex::start);
  std::erase_if(starts, [&](VertexId start) { return !to_goal.reaches(start); });
  // Each arc's choice is the place of its edge, so that a route lists edges.
  std::vector<ShortestPaths::Arc> arcs;
  for (Choice place = 0; place != diagram.edges.size(); ++place) {
    const Diagram::Edge& edge = diagram.edges[place];
    if (to_goal.reaches(edge.from) && !diagram.vertices[edge.from].goal)
      arcs.push_back({edge.from, edge.to, place});
  }
  const ShortestPaths paths(diagram.vertices.size(), arcs, starts);

  VertexId nearest = no_vertex;
  for (VertexId at = 0; at != diagram.vertices.size(); ++at) {
    if (to_goal.reaches(at) || !paths.reaches(at)) continue;
    if (nearest == no_vertex || paths.steps(at) < paths.steps(nearest)) nearest = at;
  }
  std::vector<Diagram::Edge> line;
  if (nearest == no_vertex) return line;
  for (const Choice place : paths.route_to(nearest).choices) line.push_back(diagram.edges[place]);
  return line;
}

/// `to_goals` goes by cost, and no cost is negative.
std::size_t count_on_cheapest_paths(const Diagram& diagram, const ShortestPaths& to_goals) {
  const ShortestPaths from_starts = paths_of(diagram, Ends::starts, Weight::cost);
  double optimum = ShortestPaths::infinity;
  for (const VertexId goal : vertices_with(diagram, &Diagram::Vertex::goal))
    optimum = std::min(optimum, from_starts.cost(goal));
  const bool is_whole = std::ranges::all_of(
      diagram.edges, [](const Diagram::Edge& edge) { return edge.cost == std::floor(edge.cost); });
  std::size_t count = 0;
  for (VertexId at = 0; at != diagram.vertices.size(); ++at) {
    const double total = from_starts.cost(at) + to_goals.cost(at);
    if (std::isfinite(total) &&
        (is_whole ? total <= optimum : !dearer(total, optimum, diagram.tolerance)))
      ++count;
  }
  return count;
}

WaysToGoals ways_to_goals(const Diagram& diagram, Budget& budget) {
  if (vertices_with(diagram, &Diagram::Vertex::goal).empty()) return {diagram.vertices.size()};
  const ShortestPaths by_steps = paths_of(diagram, Ends::goals, Weight::steps);
  if (!budget.alive()) return {};
  const auto all_costs = [&](const auto& holds) {
    return std::ranges::all_of(diagram.edges, holds, &Diagram::Edge::cost);
  };
  WaysToGoals ways{.on_cheapest_paths = std::nullopt};
  if (all_costs([](double cost) { return cost == 1; })) {
    ways.on_cheapest_paths = count_on_cheapest_paths(diagram, by_steps);
  } else if (all_costs([](double cost) { return cost >= 0; })) {
    const ShortestPaths by_cost = paths_of(diagram, Ends::goals, Weight::cost);
    if (!budget.alive()) return {};
    ways.on_cheapest_paths = count_on_cheapest_paths(diagram, by_cost);
  }
  for (VertexId at = 0; at != diagram.vertices.size(); ++at) {
    if (by_steps.steps(at) < 0) {
      ++ways.dead;
      continue;
    }
    if (by_steps.steps(at) > ways.farthest) {
      ways.farthest = by_steps.steps(at);
      ways.farthest_vertex = at;
    }
  }
  if (ways.dead != 0 && budget.alive()) ways.fatal_line = fatal_line(diagram, by_steps);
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
  if (size <= largest_listed_component && allowance != 0) {
    try {
      boost::hawick_circuits(digraph(edges, size), CycleCounter{&cycles, &allowance});
    } catch (const CycleCounter::Enough&) {
      cycles.complete = false;
    }
    return;
  }
  // Too many to list. An edge back to vertex 0 closes a shortest path from there into a cycle.
  cycles.complete = false;
  const ShortestPaths paths = paths_of(edges, size, {0});
  for (const auto& [from, to] : edges) {
    if (to != 0) continue;
    ++cycles.count;
    cycles.lengths.insert(paths.steps(from) + 1);
  }
}

/// Sets the number of each vertex's strong component, and returns how many there are.
std::size_t find_components(const Digraph& graph, std::vector<std::size_t>& component) {
  component.resize(num_vertices(graph));
  return boost::strong_components(
      graph, boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
}

void measure_components(const Digraph& graph, Pairs edges, Analysis& result) {
  std::vector<std::size_t> component;
  result.strong_components = find_components(graph, component);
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

/// Directions are ignored by giving each edge its reverse.
BoardStructure structure_of(const Diagram& diagram) {
  Pairs links;
  for (const Diagram::Edge& edge : diagram.edges) {
    if (edge.from == edge.to) continue;
    links.emplace_back(edge.from, edge.to);
    links.emplace_back(edge.to, edge.from);
  }
  sort_unique(links);
  const Digraph graph = digraph(links, diagram.vertices.size());
  std::vector<std::size_t> component;
  BoardStructure structure{links.size() / 2, find_components(graph, component)};

  // There is an odd cycle just if a link joins two cells that are equally far from a third.
  std::vector<VertexId> roots(structure.components);
  for (VertexId at = 0; at != component.size(); ++at) roots[component[at]] = at;
  const ShortestPaths paths = paths_of(links, component.size(), roots);
  structure.bipartite = std::ranges::none_of(
      links, [&](const auto& link) { return paths.steps(link.first) == paths.steps(link.second); });

  std::vector<std::size_t> points;
  boost::articulation_points(graph, std::back_inserter(points));
  for (const std::size_t at : points)
    structure.articulation_cells.push_back(diagram.vertices[at].cell);
  std::ranges::sort(structure.articulation_cells);
  return structure;
}

}  // namespace

std::vector<Depth> steps_from_starts(const Diagram& diagram) {
  return steps_of(diagram, Ends::starts);
}

std::vector<Depth> steps_to_goals(const Diagram& diagram) { return steps_of(diagram, Ends::goals); }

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
  measure_components(graph, std::move(edges), result);
  if (diagram.kind == GraphKind::board) {
    if (!budget.alive()) return std::nullopt;
    result.structure = structure_of(diagram);
  } else {
    result.ways = ways_to_goals(diagram, budget);
    if (budget.stopped()) return std::nullopt;
  }
  return result;
}

}  // namespace statewalk::detail
