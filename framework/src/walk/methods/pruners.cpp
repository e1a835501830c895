#include "walk/methods/pruners.hpp"

#include "walk/methods/blocks.hpp"
#include "walk/methods/colours.hpp"
#include "walk/methods/distance.hpp"
#include "walk/methods/matching.hpp"

namespace statewalk::detail::methods {

bool rules_out(Bound bound, Maze maze, StepsLeft left, Budget* budget) {
  // MazeBuilder omits cells too far away for the steps left, so the maze has no target if that is
  // too far.
  if (maze.target == nowhere) return true;
  if (maze.distance() >= left.least) return false;
  trim(maze, left.most, budget);
  const Depth most = chain_of(maze, budget).total([&](const Maze& block) {
    if (bound == Bound::blocks) return Depth{block.size() - 1};
    return bound == Bound::colours ? colour_bound(block)
                                   : matching_bound(block, {.watched = budget});
  });
  return most < left.least;
}

}  // namespace statewalk::detail::methods
