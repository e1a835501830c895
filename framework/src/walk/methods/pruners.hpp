#pragma once

// The bounds of the special methods, as pruners for the depth-first engine. They need a walk that
// takes four ways and has a target.

#include <cstdint>
#include <string_view>

#include <statewalk/prune/detail/throttle.hpp>

#include "walk/methods/maze.hpp"
#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {

enum class Bound : std::uint8_t { blocks, colours, matching };

/// Whether `bound` shows that no walk through `maze` has a length in `left`.
bool rules_out(Bound bound, Maze maze, StepsLeft left, Budget* budget);

/// Builds the maze of the free cells, and asks one bound about it.
template <Bound Kind>
struct MazePruner {
  static constexpr auto sound_for = Questions::all;

  /// Without a least length, all three could only find the target too far away.
  template <class P>
  static bool applies(const P& problem, const StateOf<P>& state, StepsLeft left) {
    return (Kind == Bound::blocks || left.least > 0) && problem.head(state) != problem.target();
  }

  template <class P>
  static bool cuts(const P& problem, const StateOf<P>& state, StepsLeft left,
                   Budget* budget = nullptr) {
    if (!applies(problem, state, left)) return false;
    const grid::Cell head = problem.head(state);
    const auto is_free = [&](grid::Cell at) { return problem.is_free(state, at); };
    const MazeBuilder builder(problem.walk(), head, left.most);
    // Not asking a pruner is always sound.
    if (budget != nullptr && !budget->affords(builder.most_bytes())) return false;
    return rules_out(Kind, builder.run(is_free, {.watched = budget}), left, budget);
  }

  template <class P>
  static Price price(const P& problem, const StateOf<P>& /*state*/, StepsLeft /*left*/) {
    constexpr std::int64_t nodes_per_cell = 4;
    return {nodes_per_cell * static_cast<std::int64_t>(problem.walk().board.size())};
  }
};

struct Blocks : MazePruner<Bound::blocks> {
  static constexpr std::string_view name = names::blocks;
  static constexpr std::string_view reason = "too few free cells lie outside dead ends";
};

struct Colours : MazePruner<Bound::colours> {
  static constexpr std::string_view name = names::colours;
  static constexpr std::string_view reason = "too few free cells of one chessboard colour remain";
};

struct Matching : MazePruner<Bound::matching> {
  static constexpr std::string_view name = names::matching;
  static constexpr std::string_view reason = "the free cells cannot be paired into enough steps";
};

}  // namespace statewalk::detail::methods
