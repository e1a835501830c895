#pragma once

#include <optional>
#include <vector>

#include <statewalk/graph/detail/diagram.hpp>

namespace statewalk::driver {

/// What a textbook writes beside a node of a search tree.
struct NodeValues {
  double g = 0;               ///< The cost of the path to it.
  std::optional<double> h{};  ///< The heuristic, where the problem has one.
  int round = 0;              ///< Of iterative deepening, from 1; 0 if that is not known.
};

/// By vertex of a search graph.
std::vector<NodeValues> values_of_nodes(const detail::Diagram& tree, const detail::Space& space);

}  // namespace statewalk::driver
