#pragma once

// A problem's graphs as boost::adjacency_list, ready for any Boost.Graph algorithm.

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <boost/graph/adjacency_list.hpp>

#include <statewalk/graph/detail/diagram.hpp>
#include <statewalk/space/detail/make_space.hpp>

namespace statewalk::graph {

template <class State>
struct Vertex {
  State state{};
  Depth depth = 0;  ///< -1 for a cell of a board that no start leads to.
  bool start = false;
  bool goal = false;          ///< In a search graph: the end of a solution.
  bool on_solution = false;   ///< Under follow(), on the way taken, wherever that ends.
  bool in_loop = false;       ///< Under follow().
  std::string_view cut_by{};  ///< In a search graph: the pruner, if one cut this node.
};

template <class Transition, class Cost>
struct Edge {
  Transition transition{};
  Cost cost{};
  bool on_solution = false;
  bool in_loop = false;
};

/// The bundle of a whole graph: `graph[boost::graph_bundle]`.
struct Extent {
  bool truncated = false;            ///< Whether vertices or edges are missing.
  std::optional<Stop> stopped_by{};  ///< The limit that stopped the graph or its solution.
};

/// Boost.Graph needs states and transitions that can be default-constructed. Moving one of these
/// copies it, so initialise a variable with it and pass references.
template <std::default_initializable State, std::default_initializable Transition, class Cost>
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, Vertex<State>,
                                    Edge<Transition, Cost>, Extent>;

template <Problem P>
using GraphOf = Graph<StateOf<P>, TransitionOf<P>, CostOf<P>>;

/// A board's vertices hold cells.
template <Problem P>
using BoardOf = Graph<grid::Cell, TransitionOf<P>, CostOf<P>>;

/// A self-avoiding walk under way.
struct WalkState {
  grid::Cell head{};
  std::vector<grid::Cell> visited{};  ///< In reading order, the head included.
};

using WalkGraph = Graph<WalkState, grid::Direction, Depth>;
using WalkBoard = Graph<grid::Cell, grid::Direction, Depth>;

struct GraphOptions {
  /// A graph with more is truncated, but still holds its solution.
  std::size_t max_vertices = 1'000'000;
  /// Finding the solution and building the graph are each held to the limits in these.
  Options search{};
};

}  // namespace statewalk::graph

namespace statewalk::detail {

// These give the states and moves of a diagram their types back. A walk's state is private, so
// its graphs have a WalkState in its place.

template <Problem P>
const StateOf<P>& typed_state(const TypedSpace<P>& space, StateId state) {
  return space.state(state);
}

template <Problem P>
TransitionOf<P> typed_move(const TypedSpace<P>& space, const Diagram::Edge& edge) {
  return space.transition(edge.state, edge.choice);
}

inline graph::WalkState typed_state(const Space& space, StateId state) {
  graph::WalkState typed{space.position(state).value()};
  for (std::size_t place = 0; place != space.board()->size(); ++place) {
    const grid::Cell at = space.board()->cell(place);
    if (space.visited(state, at)) typed.visited.push_back(at);
  }
  return typed;
}

inline grid::Direction typed_move(const Space& space, const Diagram::Edge& edge) {
  return edge.state == stateless ? space.walk()->neighbourhood[edge.choice]
                                 : space.direction(edge.state, edge.choice).value();
}

/// A graph of `rules`, which are a Problem or a Walk.
template <class Graph, GraphKind Kind>
Graph typed_graph(const auto& rules, const Question& question, const graph::GraphOptions& options) {
  const auto space = detail::make_space(rules);
  const Answer answer = find_route(*space, question, options.search);
  const Diagram diagram =
      build_diagram(Kind, *space, question, answer, options.max_vertices, options.search);
  const auto state_of = [&](const Diagram::Vertex& vertex) {
    if constexpr (Kind == GraphKind::board) {
      return vertex.cell;
    } else {
      return detail::typed_state(*space, vertex.state);
    }
  };
  Graph graph(diagram.vertices.size(), {diagram.truncated, diagram.stopped_by});
  for (VertexId id = 0; id != diagram.vertices.size(); ++id) {
    const Diagram::Vertex& v = diagram.vertices[id];
    graph[id] = {state_of(v), v.depth, v.start, v.goal, v.on_solution, v.in_loop, v.cut_by};
  }
  for (const Diagram::Edge& e : diagram.edges) {
    const auto cost = static_cast<decltype(Graph::edge_bundled::cost)>(e.cost);
    add_edge(e.from, e.to, {detail::typed_move(*space, e), cost, e.on_solution, e.in_loop}, graph);
  }
  return graph;
}

}  // namespace statewalk::detail

namespace statewalk::graph {

/// The distinct states within the question's bound and their transitions, whatever the pruners
/// say. The starts come first, then the other states by distance.
template <Problem P>
GraphOf<P> states(const P& problem, const Question& question, const GraphOptions& options = {}) {
  return detail::typed_graph<GraphOf<P>, detail::GraphKind::states>(problem, question, options);
}

/// The tree that the engine walks, on one thread, with a vertex for each node in the order
/// generated. The default engine is a tree engine.
template <Problem P>
GraphOf<P> search(const P& problem, const Question& question, const GraphOptions& options = {}) {
  return detail::typed_graph<GraphOf<P>, detail::GraphKind::search>(problem, question, options);
}

/// The open cells in reading order and the moves between them. Throws UsageError unless the
/// problem has `board()`, and `position(state)` or cells for states.
template <Problem P>
BoardOf<P> board(const P& problem, const Question& question, const GraphOptions& options = {}) {
  return detail::typed_graph<BoardOf<P>, detail::GraphKind::board>(problem, question, options);
}

// The same three for a self-avoiding walk, which may be given in braces.

inline WalkGraph states(const grid::Walk& walk, const Question& question,
                        const GraphOptions& options = {}) {
  return detail::typed_graph<WalkGraph, detail::GraphKind::states>(walk, question, options);
}

inline WalkGraph search(const grid::Walk& walk, const Question& question,
                        const GraphOptions& options = {}) {
  return detail::typed_graph<WalkGraph, detail::GraphKind::search>(walk, question, options);
}

inline WalkBoard board(const grid::Walk& walk, const Question& question,
                       const GraphOptions& options = {}) {
  return detail::typed_graph<WalkBoard, detail::GraphKind::board>(walk, question, options);
}

}  // namespace statewalk::graph
