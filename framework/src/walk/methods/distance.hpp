#pragma once

#include <cstdint>

#include <statewalk/core/count.hpp>

#include "walk/methods/maze.hpp"

// True distances. The target of each maze here must be within reach.

namespace statewalk::detail::methods {

/// A shortest walk. It cannot visit a cell twice, or leaving the loop out would shorten it.
Steps shortest_walk(const Maze& maze);

/// How many shortest walks there are, or `enough` if that is fewer. The result is meaningless if
/// the budget stops.
Count count_shortest_walks(const Maze& maze, std::uint64_t enough, Budget& budget);

/// Cuts off each cell whose distances from the start and to the target add up to more than
/// `most`, which must be at least the maze's distance. No walk of `most` steps or fewer visits it.
void trim(Maze& maze, Depth most, Budget* budget = nullptr);

}  // namespace statewalk::detail::methods
