#pragma once

// Pruners for self-avoiding walks. grid::Walk has them all; a problem of your own gets each one
// by having the members that it asks for, and listing it in `pruners()`.

#include <concepts>
#include <string_view>

#include <statewalk/grid/cell.hpp>
#include <statewalk/prune/pruner.hpp>

namespace statewalk::grid {

/// A walk whose every solution ends with `head(state)` on `target()`.
template <class P>
concept WalkToTarget = requires(const P& walk, const StateOf<P>& state) {
  { walk.head(state) } -> std::convertible_to<Cell>;
  { walk.target() } -> std::convertible_to<Cell>;
};

/// Walls only make a walk longer, so it needs at least the steps that it would on an empty board.
/// That is `distance(state)` if the problem has it; without it, steps must be four-way.
struct Manhattan {
  static constexpr std::string_view name = "manhattan";
  static constexpr std::string_view reason = "the target is too far for the steps left";
  static constexpr auto sound_for = Questions::all;

  template <WalkToTarget P>
  bool cuts(const P& walk, const StateOf<P>& state, StepsLeft left) const {
    if constexpr (requires { walk.distance(state); }) {
      return walk.distance(state) > left.most;
    } else {
      return manhattan(walk.head(state), walk.target()) > left.most;
    }
  }
};

/// Where every step changes the colour of the square, the steps left and the distance to the
/// target must be both even or both odd. That never changes along a walk.
struct Parity {
  static constexpr std::string_view name = "parity";
  static constexpr std::string_view reason =
      "each step changes the square's colour, so the last would land on the wrong one";
  static constexpr auto sound_for = Questions::exactly | Questions::longest;
  static constexpr auto asked = Asked::at_root;

  template <WalkToTarget P>
  bool cuts(const P& walk, const StateOf<P>& state, StepsLeft left) const {
    return left.least == left.most &&
           (manhattan(walk.head(state), walk.target()) + left.most) % 2 != 0;
  }
};

/// Every step uses up one of the `free_cells(state)`, and one of the steps left; so if the cells
/// suffice at the root, they always do.
struct FreeCells {
  static constexpr std::string_view name = "free-cells";
  static constexpr std::string_view reason = "there are fewer free cells than steps left";
  static constexpr auto sound_for = Questions::exactly | Questions::longest;
  static constexpr auto asked = Asked::at_root;

  template <class P>
  bool cuts(const P& walk, const StateOf<P>& state, StepsLeft left) const {
    return walk.free_cells(state) < left.least;
  }
};

/// A free cell with fewer than two neighbours that are free, or the head, can be entered but not
/// left. `passable_cells(state)` counts the free cells less those that cannot end the walk either.
struct DeadEnds {
  static constexpr std::string_view name = "dead-ends";
  static constexpr std::string_view reason = "without the dead ends, too few cells are left";
  static constexpr auto sound_for = Questions::exactly | Questions::longest;

  template <class P>
  bool cuts(const P& walk, const StateOf<P>& state, StepsLeft left) const {
    return walk.passable_cells(state) < left.least;
  }
};

/// What a flood fill from the head finds, through free cells and not past the target.
struct Reach {
  bool target = true;  ///< True also if there is none.
  Depth cells = 0;
};

/// A walk stays within the flood of `reach(state, enough)`, which may stop once it has found the
/// target and `enough` cells.
struct Reachable {
  static constexpr std::string_view name = "reachable";
  static constexpr std::string_view reason = "the target is cut off, or too few cells are in reach";
  static constexpr auto sound_for = Questions::all;

  template <class P>
  bool cuts(const P& walk, const StateOf<P>& state, StepsLeft left) const {
    const Reach reach = walk.reach(state, left.least);
    return !reach.target || reach.cells < left.least;
  }
};

}  // namespace statewalk::grid
