#pragma once

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// An upper bound on the length of any walk, with the walks' parity. The steps of a walk are a set
/// of edges with at most two at each cell and one at each end; this is the size of the largest such
/// set. Unlike colour_bound, it detects a shortage of one chessboard colour in one part of the maze
/// even if another part has a surplus. If the meter stops it, the result is a weaker
/// bound.
Depth matching_bound(const Maze& maze, Meter meter);

}  // namespace statewalk::detail::methods
