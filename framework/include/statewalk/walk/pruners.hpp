#pragma once

// Pruners for self-avoiding walks. grid::Walk has them all; a problem of your own gets each one
// by having the members that it asks for, and listing it in `pruners()`.

#include <concepts>
#include <string_view>

#include <statewalk/grid/cell.hpp>
#include <statewalk/prune/pruner.hpp>
#include <statewalk/walk/detail/free_region.hpp>
#include <statewalk/walk/detail/sample_steps.hpp>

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

  template <WalkToTarget P>
  static void require_sound(detail::VetMoves /*tag*/, const P& walk) {
    if constexpr (!requires(const StateOf<P>& state) { walk.distance(state); }) {
      detail::sample_steps(walk, [&](Cell from, Cell to) {
        if (manhattan(from, walk.target()) <= manhattan(to, walk.target()) + 1) return;
        detail::fail_step(name, "steps of one cell, or a member `distance(state)`", from, to);
      });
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

  template <WalkToTarget P>
  static void require_sound(detail::VetMoves /*tag*/, const P& walk) {
    detail::sample_steps(walk, [](Cell from, Cell to) {
      if (manhattan(from, to) % 2 != 0) return;
      detail::fail_step(name, "every step to change the colour of the square", from, to);
    });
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

// The next two flood the board from the head. For that, a problem has
//
//     Cell head(const State&) const;
//     bool is_free(const State&, Cell) const;           // Asked only about cells of the board.
//     const Grid<char>& board() const;
//     static constexpr auto neighbourhood = four_ways;  // Every step that the walk can take.
//     Cell target() const;                              // If every solution ends there.
//
// A search floods less and less often while that cuts nothing.

/// A free cell that the walk can enter but not leave can only be its last. A problem may do the
/// counting itself: `passable_cells(state)` is the free cells less those that it cannot use.
struct DeadEnds : detail::FloodingPruner {
  static constexpr std::string_view name = "dead-ends";
  static constexpr std::string_view reason = "without the dead ends, too few cells are left";
  static constexpr auto sound_for = Questions::exactly | Questions::longest;

  template <class P>
  bool cuts(const P& walk, const StateOf<P>& state, StepsLeft left) const {
    if constexpr (requires { walk.passable_cells(state); }) {
      return walk.passable_cells(state) < left.least;
    } else {
      return !detail::FreeRegion<P>(walk, state).has_passable(left.least);
    }
  }
};

/// What a flood fill from the head finds, through free cells and not past the target.
struct Reach {
  bool target = true;  ///< True also if there is none.
  Depth cells = 0;
};

/// A walk stays within the flood from its head. A problem may do the flooding itself:
/// `reach(state, enough)` may stop once it has found the target and `enough` cells.
struct Reachable : detail::FloodingPruner {
  static constexpr std::string_view name = "reachable";
  static constexpr std::string_view reason = "the target is cut off, or too few cells are in reach";
  static constexpr auto sound_for = Questions::all;

  template <class P>
  bool cuts(const P& walk, const StateOf<P>& state, StepsLeft left) const {
    if constexpr (requires { walk.reach(state, left.least); }) {
      const Reach reach = walk.reach(state, left.least);
      return !reach.target || reach.cells < left.least;
    } else {
      return !detail::FreeRegion<P>(walk, state).reaches(left.least);
    }
  }
};

}  // namespace statewalk::grid
