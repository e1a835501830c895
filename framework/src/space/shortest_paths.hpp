#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <statewalk/core/detail/route.hpp>

namespace statewalk::detail {

/// Dijkstra's algorithm on a graph that is at hand, for checks, pictures and analysis. It shares no
/// code with the engines, because they are checked against it.
class ShortestPaths {
 public:
  using Vertex = std::uint32_t;
  struct Arc {
    Vertex from;
    Vertex to;
    Choice choice = 0;  ///< The move that it stands for, if routes are wanted.
    double cost = 1;    ///< Not negative.
  };
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  /// Finds the cheapest path to each vertex from any of the `sources`.
  ShortestPaths(std::size_t vertices, std::span<const Arc> arcs, std::span<const Vertex> sources);

  [[nodiscard]] bool reaches(Vertex at) const { return links_[at].cost < infinity; }
  [[nodiscard]] double cost(Vertex at) const { return links_[at].cost; }
  /// -1 where no source leads.
  [[nodiscard]] Depth steps(Vertex at) const { return links_[at].steps; }

  /// Where the sources are the starts: the path to `at`.
  [[nodiscard]] Route route_to(Vertex at) const;
  /// Where they are the goals, and the arcs reversed: `route`, which ends at `at`, continued to
  /// one.
  [[nodiscard]] Route continued(Route route, Vertex at) const;

 private:
  struct Link {
    double cost = infinity;
    Depth steps = -1;
    Vertex previous = 0;  // One step nearer to the sources.
    Choice choice = 0;    // Of that step; at a source, its place among the sources.
  };

  std::vector<Link> links_;
};

}  // namespace statewalk::detail
