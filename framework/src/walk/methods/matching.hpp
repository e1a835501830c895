#pragma once

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// A bound on the length of any walk, with its parity. The steps of a walk are a set of edges with
/// at most two at each cell and one at each end; this is the size of the largest such set. It
/// sees where a colour is scarce in one part of the maze, whatever the other parts hold.
/// If a budget is given and stops, the result is a weaker bound.
Depth matching_bound(const Maze& maze, Budget* budget);

}  // namespace statewalk::detail::methods
