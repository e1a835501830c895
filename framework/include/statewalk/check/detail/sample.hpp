#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace statewalk::detail {

/// A generator's choices, each counted from the least value that it could have had.
using Picks = std::vector<std::uint32_t>;

/// What some of the picks stand for, so that shrinking can take out a whole row or column.
struct Layout {
  struct Extent {
    std::size_t pick;
    int value;
  };
  /// One pick a cell, row by row.
  struct Block {
    std::size_t first;
    int rows;
    int cols;
  };

  std::vector<Extent> extents{};
  std::vector<Block> blocks{};
  /// For each placed mark, the index of the pick of its row. The pick of its column is the next.
  std::vector<std::size_t> places{};
  std::vector<std::size_t> numbers{};  ///< Picks made by `between`.
};

/// One generated case, and how it came about.
struct Sample {
  std::string opening{};  ///< What its file holds ahead of the cases.
  std::string text{};
  bool bare = false;  ///< It begins with a grid, so only an empty line sets it off from the last.
  Picks picks{};
  std::size_t opening_picks = 0;
  Layout layout{};
};

}  // namespace statewalk::detail
