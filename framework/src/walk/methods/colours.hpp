#pragma once

#include <algorithm>

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// Whether `place` has the colour of the start on a chessboard.
inline bool has_start_colour(const Maze& maze, Place place) { return maze[place].depth % 2 == 0; }

/// A bound on the length of any walk. Its cells alternate in colour, so it ends when the scarcer
/// colour runs out.
inline Depth colour_bound(const Maze& maze) {
  Depth same = 0;
  for (Place place = 0; place != maze.size(); ++place)
    same += has_start_colour(maze, place) ? 1 : 0;
  const Depth other = maze.size() - same;
  return has_start_colour(maze, maze.target) ? 2 * std::min(same - 1, other)
                                             : 2 * std::min(same, other) - 1;
}

}  // namespace statewalk::detail::methods
