#include "walk/methods/bounds.hpp"

#include <algorithm>
#include <numeric>

#include "walk/methods/blocks.hpp"
#include "walk/methods/pruners.hpp"

namespace statewalk::detail::methods {
namespace {

/// Whether `place` has the colour of the start on a chessboard.
bool has_start_colour(const Maze& maze, Place place) { return maze[place].depth % 2 == 0; }

/// A maximum flow from the cells of the start's colour to the others, one unit an edge.
class Flow {
 public:
  explicit Flow(const Maze& maze) : maze_(maze), cells_(maze.spots.size()) {
    cells_[Maze::start].room = cells_[maze.target].room = 1;
    queue_.reserve(cells_.size());
    for (Place place = 0; place != maze.size(); ++place) {
      for (const Way way : ways) {
        const Place next = maze[place].beside[way];
        if (next < place || cells_[place].room == 0 || cells_[next].room == 0) continue;
        flip(place, way);
        count_edge(place, next);
      }
    }
  }

  [[nodiscard]] Depth edges() const { return edges_; }

  /// Grows a tree of alternating paths from every source with room, all at once, and augments
  /// along one path in each. False if there is none, which proves the matching largest.
  bool augment() {
    queue_.clear();
    for (Place place = 0; place != maze_.size(); ++place) {
      const bool is_root = cells_[place].room != 0 && has_start_colour(maze_, place);
      cells_[place].root = is_root ? place : nowhere;
      cells_[place].has_augmented = false;
      if (is_root) queue_.push_back(place);
    }
    const Depth before = edges_;
    std::size_t done = 0;
    while (done != queue_.size()) extend(queue_[done++]);
    return edges_ != before;
  }

 private:
  struct Cell {
    Place root = nowhere;
    std::uint8_t matched = 0;  ///< Bit i: the edge in way i.
    std::uint8_t room = 2;
    Way to_parent = 0;
    bool has_augmented = false;
  };

  void flip(Place place, Way way) {
    cells_[place].matched ^= static_cast<std::uint8_t>(1U << way);
    cells_[maze_[place].beside[way]].matched ^= static_cast<std::uint8_t>(1U << opposite(way));
  }

  void count_edge(Place a, Place b) {
    --cells_[a].room;
    --cells_[b].room;
    ++edges_;
  }

  void extend(Place place) {
    const Place root = cells_[place].root;
    if (cells_[root].has_augmented) return;
    const bool is_source = has_start_colour(maze_, place);
    for (const Way way : ways) {
      const Place next = maze_[place].beside[way];
      const bool matched = (cells_[place].matched >> way & 1U) != 0;
      if (next == nowhere || matched == is_source || cells_[next].root != nowhere) continue;
      cells_[next].root = root;
      cells_[next].to_parent = opposite(way);
      if (!is_source || cells_[next].room == 0) {
        queue_.push_back(next);
        continue;
      }
      for (Place at = next; at != root; at = maze_[at].beside[cells_[at].to_parent]) {
        flip(at, cells_[at].to_parent);
      }
      count_edge(root, next);
      cells_[root].has_augmented = true;
      return;
    }
  }

  const Maze& maze_;
  std::vector<Cell> cells_;
  std::vector<Place> queue_;
  Depth edges_ = 0;
};

}  // namespace

Depth colour_bound(const Maze& maze) {
  Depth same = 0;
  for (Place place = 0; place != maze.size(); ++place)
    same += has_start_colour(maze, place) ? 1 : 0;
  const Depth other = maze.size() - same;
  return has_start_colour(maze, maze.target) ? 2 * std::min(same - 1, other)
                                             : 2 * std::min(same, other) - 1;
}

Depth matching_bound(const Maze& maze, Meter meter) {
  const Depth by_colour = colour_bound(maze);
  Flow matching(maze);
  while (matching.edges() < by_colour) {
    if (meter.charged != nullptr && !meter.charged->spend(maze.spots.size())) break;
    if (meter.watched != nullptr) require_alive(*meter.watched);
    if (!matching.augment()) return matching.edges() - (by_colour - matching.edges()) % 2;
  }
  return by_colour;
}

Depth period_of(const Maze& block, std::span<const Junction> junctions) {
  Depth period = 0;
  for (const Junction& from : junctions) {
    for (const Corridor& corridor : from.corridors) {
      if (!corridor.out || from.place == block.target) continue;
      const Place to = junctions[corridor.to].place;
      if (to == Maze::start) continue;
      period = std::gcd(period, corridor.cells + 1 - (block[to].depth - block[from.place].depth));
    }
  }
  return period;
}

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
