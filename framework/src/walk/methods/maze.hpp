#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <statewalk/core/count.hpp>
#include <statewalk/core/detail/budget.hpp>
#include <statewalk/walk/walk.hpp>

namespace statewalk::detail::methods {

/// A cell's number in a maze.
using Place = std::int32_t;
inline constexpr Place nowhere = -1;

/// An index into grid::four_ways.
using Way = std::uint8_t;
inline constexpr std::array<Way, 4> ways{0, 1, 2, 3};
constexpr Way opposite(Way way) { return way ^ 2U; }

/// A walk from a known start. It means the same in a maze and in any block of it.
using Steps = std::vector<Way>;

/// The cells that a walk can reach, as a graph. The start is place 0.
struct Maze {
  struct Spot {
    /// The neighbour in each way, if a step is allowed there or back.
    std::array<Place, 4> beside{nowhere, nowhere, nowhere, nowhere};
    grid::Cell cell;
    std::int32_t depth = 0;  ///< The fewest steps from the start.
    std::uint8_t exits = 0;  ///< Bit i: the step to `beside[i]` is allowed.

    [[nodiscard]] bool leads(Way way) const { return (exits >> way & 1U) != 0; }
  };

  static constexpr Place start = 0;
  std::vector<Spot> spots;
  Place target = nowhere;  ///< Nowhere if it is out of reach.
  bool one_way = false;    ///< Whether `exits` may rule out a step that a walk could use.

  [[nodiscard]] Place size() const { return static_cast<Place>(spots.size()); }
  const Spot& operator[](Place place) const { return spots[place]; }
  [[nodiscard]] Depth distance() const { return spots[target].depth; }

  /// The neighbour in `way` if it may step to `place`, else nowhere.
  [[nodiscard]] Place source(Place place, Way way) const {
    const Place from = spots[place].beside[way];
    return from != nowhere && spots[from].leads(opposite(way)) ? from : nowhere;
  }
};

/// How a pass over a maze keeps to the limits. A method's work counts as nodes, and ends early once
/// those are spent. A pruner's does not count, and throws LimitReached at a limit.
struct Meter {
  Budget* charged = nullptr;
  Budget* watched = nullptr;
};

/// The ways out of a cell that `walk.exits` permits.
inline grid::Ways permitted_exits(const grid::Walk& walk, grid::Cell at) {
  return walk.exits.size() == 0 ? grid::all_ways : walk.exits[at];
}

/// Whether every step of `walk` is one of the four ways, and no way is listed twice.
bool takes_four_ways(const grid::Walk& walk);

/// Builds the maze of a walk that takes four ways and has a target, breadth first from its head.
/// It leaves out cells that are too far from the target for a walk of at most `most` steps.
class MazeBuilder {
 public:
  /// What the linear passes over a maze take for each cell, the maze included.
  static constexpr std::size_t bytes_per_cell = 3 * sizeof(Maze::Spot);

  MazeBuilder(const grid::Walk& walk, grid::Cell head, Depth most);

  /// The memory that flooding takes before it has found a cell.
  [[nodiscard]] std::size_t bytes() const { return area() * sizeof(Place); }

  /// What the maze and the linear passes over it take if every cell is free.
  [[nodiscard]] std::size_t most_bytes() const { return area() * bytes_per_cell; }

  /// `is_free(cell)` says which cells of the board may be entered. If the meter stops the flood,
  /// the maze is incomplete.
  Maze run(auto&& is_free, Meter meter) const {
    std::vector<Place> places(area(), closed);
    std::size_t free = 0;
    for (int row = first_.row; row <= last_.row; ++row) {
      Place* place = &places[index({row, first_.col})];
      for (int col = first_.col; col <= last_.col; ++col) {
        const bool enters = is_free(grid::Cell{row, col});
        *place++ = enters ? unseen : closed;
        free += enters ? 1 : 0;
      }
    }
    return spread(places, free, meter);
  }

 private:
  static constexpr Place unseen = -1;
  static constexpr Place closed = -2;

  // The window from `first_` to `last_` has a closed border, so that a step needs no range check.
  [[nodiscard]] std::ptrdiff_t stride() const { return last_.col - first_.col + 3; }
  [[nodiscard]] std::size_t area() const { return (last_.row - first_.row + 3) * stride(); }
  [[nodiscard]] std::ptrdiff_t index(grid::Cell at) const {
    return (at.row - first_.row + 1) * stride() + (at.col - first_.col + 1);
  }

  [[nodiscard]] unsigned exits_of(grid::Cell at) const;
  Maze spread(std::vector<Place>& places, std::size_t free, Meter meter) const;

  const grid::Walk& walk_;
  grid::Cell head_;
  Depth most_;
  grid::Cell first_;
  grid::Cell last_;
};

/// The maze of a walk from its one start. Incomplete if the budget stops.
Maze maze_of(const grid::Walk& walk, Depth most, Budget& budget);

// True distances. The target of each maze here must be within reach.

/// A shortest walk. It cannot visit a cell twice, or leaving the loop out would shorten it.
Steps shortest_walk(const Maze& maze);

/// How many shortest walks there are, or `enough` if that is fewer. The result is meaningless if
/// the budget stops.
Count count_shortest_walks(const Maze& maze, std::uint64_t enough, Budget& budget);

/// Cuts off each cell whose distances from the start and to the target add up to more than
/// `most`, which must be at least the maze's distance. No walk of `most` steps or fewer visits it.
void trim(Maze& maze, Depth most, Budget* budget = nullptr);

}  // namespace statewalk::detail::methods
