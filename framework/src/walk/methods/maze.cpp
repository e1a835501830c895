#include "walk/methods/maze.hpp"

#include <climits>

namespace statewalk::detail::methods {
namespace {

constexpr unsigned every_way = 0b1111;

/// The bit of `direction` in Maze::Spot::exits, or none.
unsigned bit_of(grid::Direction direction) {
  for (const Way way : ways) {
    if (grid::four_ways[way] == direction) return 1U << way;
  }
  return 0;
}

}  // namespace

bool takes_four_ways(const grid::Walk& walk) {
  unsigned seen = 0;
  for (const grid::Direction direction : walk.neighbourhood) {
    const unsigned bit = bit_of(direction);
    if (bit == 0 || (seen & bit) != 0) return false;
    seen |= bit;
  }
  return true;
}

MazeBuilder::MazeBuilder(const grid::Walk& walk, grid::Cell head, Depth most)
    : walk_(walk), head_(head), most_(most) {
  // Each step out of the rectangle between the two ends costs another to come back.
  const grid::Cell target = *walk.target;
  const auto margin =
      static_cast<int>(std::clamp<Depth>((most - manhattan(head, target)) / 2, 0, INT_MAX / 2));
  first_ = {std::max(std::min(head.row, target.row) - margin, 0),
            std::max(std::min(head.col, target.col) - margin, 0)};
  last_ = {std::min(std::max(head.row, target.row) + margin, walk.board.rows() - 1),
           std::min(std::max(head.col, target.col) + margin, walk.board.cols() - 1)};
}

unsigned MazeBuilder::exits_of(grid::Cell at) const {
  const grid::Ways allowed = permitted_exits(walk_, at);
  unsigned exits = 0;
  for (std::size_t i = 0; i != walk_.neighbourhood.size(); ++i) {
    if ((allowed >> i & 1U) != 0) exits |= bit_of(walk_.neighbourhood[i]);
  }
  return exits;
}

Maze MazeBuilder::spread(std::vector<Place>& places, std::size_t free, Meter meter) const {
  Maze maze;
  maze.one_way = walk_.exits.size() != 0 || walk_.neighbourhood.size() != ways.size();
  const grid::Cell target = *walk_.target;
  const std::array<std::ptrdiff_t, 4> offsets{-stride(), 1, stride(), -1};
  std::vector<Maze::Spot>& spots = maze.spots;
  spots.reserve(free + 1);  // So `spot` below stays valid. Pages are only touched as it fills.
  spots.push_back({.cell = head_});
  places[index(head_)] = Maze::start;
  for (Place place = 0; place != maze.size(); ++place) {
    if (meter.charged != nullptr && !meter.charged->spend()) break;
    require_alive_at(place, meter.watched);
    Maze::Spot& spot = spots[place];
    if (spot.cell == target) {
      maze.target = place;
      continue;
    }
    const unsigned allowed = maze.one_way ? exits_of(spot.cell) : every_way;
    Place* const here = &places[index(spot.cell)];
    for (const Way way : ways) {
      Place& next = here[offsets[way]];
      if (next == closed || (allowed >> way & 1U) == 0) continue;
      if (next == unseen) {
        const grid::Cell cell = spot.cell + grid::four_ways[way];
        if (spot.depth + 1 + manhattan(cell, target) > most_) continue;
        next = maze.size();
        spots.push_back({.cell = cell, .depth = spot.depth + 1});
      }
      spot.beside[way] = next;
      spot.exits |= static_cast<std::uint8_t>(1U << way);
      spots[next].beside[opposite(way)] = place;
    }
  }
  return maze;
}

Maze maze_of(const grid::Walk& walk, Depth most, Budget& budget) {
  const MazeBuilder builder(walk, walk.starts.front(), most);
  if (!budget.require(builder.bytes())) return {};
  std::array<bool, UCHAR_MAX + 1> is_wall{};
  for (const char wall : walk.walls) is_wall[static_cast<unsigned char>(wall)] = true;
  Maze maze = builder.run(
      [&](grid::Cell at) { return !is_wall[static_cast<unsigned char>(walk.board[at])]; },
      {.charged = &budget});
  if (!budget.require(maze.spots.size() * (MazeBuilder::bytes_per_cell - sizeof(Maze::Spot))))
    return {};
  return maze;
}

}  // namespace statewalk::detail::methods
