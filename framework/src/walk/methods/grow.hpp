#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// A random walk from the start to the target, found by depth-first search in random order. Growing
/// restarts from such walks.
Steps random_steps(const Maze& maze, unsigned seed);

/// Changes a walk piece by piece until it has a wanted length. What it holds is a walk at all
/// times, so it can show that a length is feasible, but never that one is not.
class Grower {
 public:
  /// `maze` must outlive the grower. With a `watched` budget, its linear passes throw
  /// LimitReached at a limit.
  Grower(const Maze& maze, const Steps& walk, Budget* watched = nullptr);

  [[nodiscard]] Depth length() const { return length_; }
  [[nodiscard]] Steps walk() const;

  /// Pushes steps sideways into free cells, two more cells each time, until the length is `goal`
  /// or no step can be pushed. Linear in the cells gained and the length.
  void bulge(Depth goal);

  /// Sends stretches of the walk by other routes, keeping each change that leaves the length no
  /// further from `goal`. Gives up after `patience` tries in a row that bring it no nearer.
  void reroute(Depth goal, std::uint64_t patience, unsigned seed, Budget& budget);

  /// How many different walks of the present length rerouting comes across, up to `enough`.
  std::uint64_t count_variants(std::uint64_t enough, Budget& budget);

 private:
  static constexpr Way at_end = 4;
  static constexpr Way unvisited = 5;

  /// A cell in one search for a route.
  struct Mark {
    std::uint32_t search = 0;
    int steps = 0;  ///< From where the search began: along the walk, or else through free cells.
    Way way_back = 0;
  };

  /// A step by which a route through free cells comes back to the walk.
  struct Return {
    Place from = nowhere;
    Way way = 0;
  };

  [[nodiscard]] bool is_free(Place place) const { return way_out_[place] == unvisited; }
  [[nodiscard]] Place next(Place place) const { return maze_[place].beside[way_out_[place]]; }
  [[nodiscard]] Place previous(Place place) const;
  unsigned below(std::size_t bound);

  void begin_rerouting(unsigned seed);
  Place pick_on_walk();
  Place pick_near_hole();
  void set(Place place, Way way);
  bool bulge_at(Place place, Way side);
  void bulge_pending(Depth goal);
  Return find_route(Place from, int reach, Depth shortfall);
  void take_route(Place from, Return back);
  bool try_route(Place from, Depth goal);

  const Maze& maze_;
  Budget* watched_;
  Depth length_;
  std::vector<Way> way_out_;    ///< For each cell: the walk's way out, `at_end` or `unvisited`.
  std::vector<Place> pending_;  ///< Cells whose step may now have room to bulge.

  std::minstd_rand random_;
  bool rerouting_ = false;
  std::vector<std::pair<Place, Way>> journal_;  ///< What the current try has overwritten.
  std::vector<Mark> marks_;
  std::uint32_t search_ = 0;
  std::vector<Place> queue_;
  std::vector<Place> holes_;  ///< Every free cell, and some that no longer are.
  std::vector<bool> is_listed_;
  std::uint64_t work_ = 0;
  std::size_t next_hole_ = 0;
  Place cursor_ = Maze::start;
};

/// Lengthens `walk` towards `goal` in a block too wide to sweep whole, by sweeping one square
/// window of it at a time. Outside the window only the walk's own steps remain, as corridors, so
/// the sweep may also visit those in another order. Like growing, it can only find walks.
void rework_windows(const Maze& block, Steps& walk, Depth goal, std::size_t effort, Budget& budget);

}  // namespace statewalk::detail::methods
