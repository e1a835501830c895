#include "walk/methods/matching.hpp"

#include "walk/methods/colours.hpp"

namespace statewalk::detail::methods {
namespace {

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

}  // namespace statewalk::detail::methods
