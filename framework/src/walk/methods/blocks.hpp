#pragma once

#include <vector>

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// The biconnected blocks between the start and the target. A walk that strayed into any other
/// block would have to come back through the cell by which it entered. So every walk crosses
/// exactly these, in order, and what it does in one has no bearing on what it can do in another.
struct Chain {
  struct Block {
    Maze maze;                   ///< From the cell where walks enter to the one where they leave.
    std::size_t bridges_before;  ///< How many of `bridges` a walk has taken when it enters.
  };

  std::vector<Block> blocks;  ///< Those with a choice in them.
  Steps bridges;              ///< The others, which are single steps that every walk takes.

  /// The length of a walk that takes `length_in(maze)` steps in each block.
  Depth total(auto&& length_in) const {
    auto length = static_cast<Depth>(bridges.size());
    for (const Block& block : blocks) length += length_in(block.maze);
    return length;
  }

  /// The whole walk that takes `parts[i]` through block i.
  [[nodiscard]] Steps join(const std::vector<Steps>& parts) const;
};

/// The target must be within reach. Linear in the size of the maze.
Chain chain_of(const Maze& maze, Budget* budget = nullptr);

}  // namespace statewalk::detail::methods
