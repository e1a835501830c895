#pragma once

// Upper bounds on the length of a walk through a maze, and the period of its lengths.

#include <span>

#include "walk/methods/junctions.hpp"

namespace statewalk::detail::methods {

/// A bound on the length of any walk. Its cells alternate in colour, so it ends when the scarcer
/// colour runs out.
Depth colour_bound(const Maze& maze);

/// An upper bound on the length of any walk, with the walks' parity. The steps of a walk are a set
/// of edges with at most two at each cell and one at each end; this is the size of the largest such
/// set. Unlike colour_bound, it detects a shortage of one chessboard colour in one part of the maze
/// even if another part has a surplus. If the meter stops it, the result is a weaker
/// bound.
Depth matching_bound(const Maze& maze, Meter meter);

/// Every walk is longer than the shortest by a multiple of this; 0 if none is longer at all. A
/// corridor's detour is its length minus the increase in distance from the start between its two
/// ends. Along a walk those increases add up to the target's distance, so the detours add up to the
/// walk's excess over the shortest, and their gcd divides that excess. On open floor the result is
/// 2, which is parity; in a lattice of equal corridors it is twice their length.
Depth period_of(const Maze& block, std::span<const Junction> junctions);

}  // namespace statewalk::detail::methods
