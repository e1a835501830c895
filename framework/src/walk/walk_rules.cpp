#include "walk/walk_rules.hpp"

#include <algorithm>
#include <cstdlib>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

namespace statewalk::detail {

void validate(const grid::Walk& walk) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw UsageError(std::string("a walk needs ") + rule);
  };
  const auto& ways = walk.neighbourhood;
  require(ways.size() <= 16, "at most 16 directions");
  for (auto way = ways.begin(); way != ways.end(); ++way) {
    require(*way != grid::Direction{} && std::find(ways.begin(), way, *way) == way,
            "directions that differ and that move");
  }
  for (const grid::Cell start : walk.starts) require(walk.is_open(start), "open cells to start on");
  require(!walk.target || walk.is_open(*walk.target), "an open cell as its target");
  require(walk.exits.size() == 0 ||
              (walk.exits.rows() == walk.board.rows() && walk.exits.cols() == walk.board.cols()),
          "`exits` to be empty or the size of its board");
  require(walk.pruners.size() <= max_own_pruners, "at most 4 added pruners");
}

bool is_symmetric(std::span<const grid::Direction> ways) {
  return std::ranges::all_of(
      ways, [&](grid::Direction way) { return std::ranges::find(ways, -way) != ways.end(); });
}

WalkRules::WalkRules(const grid::Walk& walk) : walk_(walk), infos_(list_pruners(walk)) {
  for (const grid::Direction way : walk.neighbourhood) {
    row_stride_ = std::max(row_stride_, std::abs(way.rows));
    col_stride_ = std::max(col_stride_, std::abs(way.cols));
    stride_ = std::max(stride_, std::abs(way.rows) + std::abs(way.cols));
  }
}

int WalkRules::long_distance_from(grid::Cell at) const {
  const auto steps = [](int cells, int stride) { return (cells + stride - 1) / stride; };
  const int rows = std::abs(at.row - walk_.target->row);
  const int cols = std::abs(at.col - walk_.target->col);
  return std::max(
      {steps(rows, row_stride_), steps(cols, col_stride_), steps(rows + cols, stride_)});
}

}  // namespace statewalk::detail
