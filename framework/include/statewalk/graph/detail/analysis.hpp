#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include <statewalk/graph/detail/diagram.hpp>

namespace statewalk::detail {

/// The directed cycles that repeat no vertex. There can be exponentially many.
struct Cycles {
  std::size_t count = 0;
  std::set<std::size_t> lengths{};
  bool complete = true;  ///< If not, these are the ones found, and there may be others.
};

/// Facts about a board with the directions of its moves ignored.
struct BoardStructure {
  std::size_t links = 0;  ///< Pairs of cells with a move between them.
  std::size_t components = 0;
  bool bipartite = false;
  std::vector<grid::Cell> articulation_cells{};  ///< In reading order.
};

/// How the states stand to the goals.
struct WaysToGoals {
  std::size_t dead = 0;  ///< The states that lead to no goal.
  /// The most steps from a state that is not dead to its nearest goal, and such a state.
  std::optional<Depth> farthest{};
  VertexId farthest_vertex = no_vertex;
  std::optional<std::size_t> on_cheapest_paths = 0;  ///< Empty if a cost is negative.
  /// The fewest moves from a start that is not dead to a state that is, with no goal on the way.
  /// Empty if there are none.
  std::vector<Diagram::Edge> fatal_line{};
};

struct Analysis {
  std::size_t reachable = 0;  ///< From a start.
  Depth depth = 0;            ///< The greatest distance from a start.
  std::size_t max_branching = 0;
  double mean_branching = 0;  ///< Over the vertices that have an edge out.
  std::size_t goals = 0;
  std::size_t exits = 0;
  std::set<Depth> goal_distances{};  ///< Fewest steps to each goal, or off the board by each exit.
  std::size_t dead_ends = 0;         ///< Vertices with no move out that are not goals.
  std::size_t at_bound = 0;
  std::size_t strong_components = 0;
  std::size_t largest_strong_component = 0;
  Cycles cycles{};
  std::optional<BoardStructure> structure{};  ///< Of a board.
  std::optional<WaysToGoals> ways{};          ///< Of a graph of states.
};

/// By vertex, the fewest steps from a start, and to a goal; -1 where there is no way.
std::vector<Depth> steps_from_starts(const Diagram& diagram);
std::vector<Depth> steps_to_goals(const Diagram& diagram);

/// Empty if the graph is truncated, as its figures would mislead, or if the budget runs out.
std::optional<Analysis> analyze(const Diagram& diagram, Budget& budget);

}  // namespace statewalk::detail
