#pragma once

#include <array>
#include <vector>

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// A run of cells with two neighbours each, perhaps none, between two junctions. A walk that
/// enters it has no choice but to come out at the far end, so it acts as one weighted edge.
struct Corridor {
  int to = -1;        ///< The junction at the far end, or -1 if there is no corridor this way.
  Way way_back = 0;   ///< The way by which that junction enters it.
  int cells = 0;      ///< Not counting the junctions.
  bool out = false;   ///< Whether it can be walked to the far end...
  bool back = false;  ///< ...and whether from there.

  [[nodiscard]] bool exists() const { return to >= 0; }
};

/// The start, the target, or a cell where a corridor forks or ends.
struct Junction {
  Place place;
  std::array<Corridor, 4> corridors{};  ///< By way.
};

/// Contracts the corridors of a maze, without those that no walk can take. The start comes first.
std::vector<Junction> junctions_of(const Maze& block);

/// The way on from a corridor's cell that was entered by a step in `way`.
Way way_on(const Maze::Spot& spot, Way way);

}  // namespace statewalk::detail::methods
