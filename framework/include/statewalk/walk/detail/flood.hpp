#pragma once

#include <cstddef>
#include <cstdint>
#include <queue>

#include <statewalk/grid/grid.hpp>

namespace statewalk::detail {

/// Floods a board of that size breadth first from `start`, by the steps in `ways`.
///
/// `may_step(from, way, to)` is asked about each step to a cell of the board that is not yet
/// flooded, with the step's place in `ways`. `visit(from, to)` is told of each that floods one, and
/// returns whether the flood is to go on.
void flood(int rows, int cols, grid::Cell start, const auto& ways, const auto& may_step,
           const auto& visit) {
  grid::Grid<std::uint8_t> flooded(rows, cols);
  if (flooded.contains(start)) flooded[start] = 1;
  for (std::queue<grid::Cell> frontier({start}); !frontier.empty(); frontier.pop()) {
    const grid::Cell from = frontier.front();
    std::size_t place = 0;
    for (const grid::Direction step : ways) {
      const std::size_t way = place++;
      const grid::Cell to = from + step;
      if (!flooded.contains(to) || flooded[to] != 0 || !may_step(from, way, to)) continue;
      if (!visit(from, to)) return;
      flooded[to] = 1;
      frontier.push(to);
    }
  }
}

}  // namespace statewalk::detail
