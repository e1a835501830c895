#pragma once

#include <cstddef>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/property_map/property_map.hpp>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/search/detail/store/state_index.hpp>

namespace statewalk::graph {

/// A property map for vertices that are yet to be found: each holds `fill` until it is written.
/// Copies share their values, as Boost.Graph expects.
template <class T>
class GrowingMap : public boost::put_get_helper<T&, GrowingMap<T>> {
 public:
  using key_type = std::size_t;
  using value_type = T;
  using reference = T&;
  using category = boost::lvalue_property_map_tag;

  explicit GrowingMap(T fill = T{}) : fill_(std::move(fill)) {}

  T& operator[](std::size_t vertex) const {
    if (vertex >= values_->size()) values_->resize(vertex + 1, fill_);
    return (*values_)[vertex];
  }

 private:
  T fill_;
  std::shared_ptr<std::deque<T>> values_ = std::make_shared<std::deque<T>>();
};

/// A problem as a Boost.Graph IncidenceGraph. A state is expanded when an algorithm first asks for
/// its edges, so the problem may be infinite. Vertices are numbered from 0 as they are found.
///
/// The problem must outlive the graph. Reading the graph grows it, so threads cannot share one.
template <Problem P>
class LazyGraph {
 public:
  using Cost = CostOf<P>;
  using vertex_descriptor = std::size_t;

  struct edge_descriptor {
    vertex_descriptor from = 0;
    vertex_descriptor to = 0;
    std::size_t choice = 0;  ///< Its place among the edges out of `from`.
    Cost cost{};

    friend bool operator==(const edge_descriptor&, const edge_descriptor&) = default;
  };

  using out_edge_iterator = typename std::vector<edge_descriptor>::const_iterator;
  using degree_size_type = std::size_t;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;

  struct WeightMap {
    using key_type = edge_descriptor;
    using value_type = Cost;
    using reference = Cost;
    using category = boost::readable_property_map_tag;

    friend Cost get(WeightMap /*map*/, const edge_descriptor& edge) { return edge.cost; }
  };

  static constexpr Cost infinity = std::numeric_limits<Cost>::max();
  static constexpr vertex_descriptor null_vertex() { return static_cast<std::size_t>(-1); }

  explicit LazyGraph(const P& problem) : problem_(&problem) {
    for (const StateOf<P>& state : detail::starts_of(problem)) starts_.push_back(vertex(state));
  }
  explicit LazyGraph(const P&&) = delete;
  LazyGraph(const LazyGraph&) = delete;
  LazyGraph& operator=(const LazyGraph&) = delete;

  [[nodiscard]] const std::vector<vertex_descriptor>& starts() const { return starts_; }
  /// The vertex of any state, reachable or not.
  vertex_descriptor vertex(const StateOf<P>& state) const {
    const vertex_descriptor number = index_.number(detail::Hash{}(state), [&](std::size_t known) {
      return detail::Equal{}(found_[known].state, state);
    });
    if (number == found_.size()) found_.push_back({state});
    return number;
  }
  /// How many states have been found so far.
  [[nodiscard]] std::size_t found() const { return found_.size(); }

  const StateOf<P>& operator[](vertex_descriptor at) const { return found_[at].state; }
  TransitionOf<P> operator[](const edge_descriptor& edge) const {
    return detail::transition_at(*problem_, (*this)[edge.from],
                                 static_cast<detail::Choice>(edge.choice));
  }
  [[nodiscard]] bool is_goal(vertex_descriptor at) const { return problem_->is_goal((*this)[at]); }

  /// The problem's heuristic, or zero, as a function of a vertex.
  [[nodiscard]] auto heuristic() const {
    return [this](vertex_descriptor at) { return detail::heuristic_of(*problem_, (*this)[at]); };
  }

  // Fresh maps for one search, in the state that Boost's `_no_init` and `_visit` functions expect.
  static GrowingMap<boost::default_color_type> color_map() {
    return GrowingMap<boost::default_color_type>(boost::white_color);
  }
  /// `null_vertex()` where there is none.
  static GrowingMap<vertex_descriptor> predecessor_map() {
    return GrowingMap<vertex_descriptor>(null_vertex());
  }
  /// Zero at `start` and `infinity` elsewhere. A* needs another for its `rank_map`.
  static GrowingMap<Cost> distance_map(vertex_descriptor start) {
    const GrowingMap<Cost> distances(infinity);
    distances[start] = 0;
    return distances;
  }

  friend WeightMap get(boost::edge_weight_t /*tag*/, const LazyGraph& /*graph*/) { return {}; }
  friend boost::identity_property_map get(boost::vertex_index_t /*tag*/,
                                          const LazyGraph& /*graph*/) {
    return {};
  }

  template <class Tag, class Key>
  friend auto get(Tag tag, const LazyGraph& graph, const Key& key) {
    return get(get(tag, graph), key);
  }

  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(vertex_descriptor from,
                                                                   const LazyGraph& graph) {
    const std::vector<edge_descriptor>& edges = graph.expand(from);
    return {edges.begin(), edges.end()};
  }
  friend degree_size_type out_degree(vertex_descriptor from, const LazyGraph& graph) {
    return graph.expand(from).size();
  }
  friend vertex_descriptor source(const edge_descriptor& edge, const LazyGraph& /*graph*/) {
    return edge.from;
  }
  friend vertex_descriptor target(const edge_descriptor& edge, const LazyGraph& /*graph*/) {
    return edge.to;
  }

 private:
  struct Found {
    StateOf<P> state;
    std::optional<std::vector<edge_descriptor>> edges{};
  };

  const std::vector<edge_descriptor>& expand(vertex_descriptor from) const {
    Found& found = found_[from];
    if (!found.edges) {
      std::vector<edge_descriptor> edges;
      detail::for_each_transition(*problem_, found.state, [&](const TransitionOf<P>& move) {
        edges.push_back({from, vertex(detail::successor(*problem_, found.state, move)),
                         edges.size(), detail::cost_of(*problem_, found.state, move)});
      });
      found.edges = std::move(edges);
    }
    return *found.edges;
  }

  const P* problem_;
  mutable detail::StateIndex index_;
  mutable std::deque<Found> found_;  // It never moves them, so iterators over edges stay valid.
  std::vector<vertex_descriptor> starts_;
};

}  // namespace statewalk::graph

template <class P>
struct boost::property_map<statewalk::graph::LazyGraph<P>, boost::edge_weight_t> {
  using type = typename statewalk::graph::LazyGraph<P>::WeightMap;
  using const_type = type;
};

template <class P>
struct boost::property_map<statewalk::graph::LazyGraph<P>, boost::vertex_index_t> {
  using type = boost::identity_property_map;
  using const_type = type;
};
