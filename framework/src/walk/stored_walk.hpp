#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "walk/shared_cells.hpp"
#include "walk/wide_walk.hpp"

namespace statewalk::detail {

/// A Walk that is too large for a bitboard, or ordered, for whatever keeps many of its states:
/// graphs, checks and the count of states. A WideWalk's states are each as large as the board, and
/// these share their memory. The two offer the same transitions in the same order.
class StoredWalk {
 public:
  using Transition = WideWalk::Transition;
  struct State {
    SharedCells visited;
    grid::Cell head;
    Depth steps = 0;

    friend bool operator==(const State&, const State&) = default;
  };
  static constexpr bool tree_like = true;

  /// Up to this many cells, a plain set of bits is no larger.
  static bool suits(const grid::Walk& walk) { return walk.board.size() > 4096; }

  /// `walk` must be valid, and outlive this.
  explicit StoredWalk(const grid::Walk& walk) : walk_(walk) {}

  [[nodiscard]] std::vector<State> initials() const {
    const SharedCells none(board().size());
    std::vector<State> starts;
    starts.reserve(walk_.starts.size());
    for (const grid::Cell at : walk_.starts) starts.push_back({none.with(board().index(at)), at});
    return starts;
  }
  [[nodiscard]] bool is_goal(const State& state) const {
    return !walk_.target || state.head == walk_.target;
  }
  void transitions(const State& state, auto&& offer) const {
    for (std::size_t way = 0; way != walk_.neighbourhood.size(); ++way) {
      if (permits(state, way)) offer(static_cast<Transition>(way));
    }
  }
  [[nodiscard]] State apply(const State& state, Transition way) const {
    const grid::Cell to = state.head + walk_.neighbourhood[way];
    return {state.visited.with(board().index(to)), to, state.steps + 1};
  }

  [[nodiscard]] const grid::Walk& walk() const { return walk_; }
  [[nodiscard]] const grid::Grid<char>& board() const { return walk_.board; }
  [[nodiscard]] const std::string& walls() const { return walk_.walls; }
  [[nodiscard]] static grid::Cell head(const State& state) { return state.head; }
  [[nodiscard]] static Depth steps_taken(const State& state) { return state.steps; }
  [[nodiscard]] bool is_free(const State& state, grid::Cell at) const {
    return walk_.is_open(at) && !state.visited.contains(board().index(at));
  }
  [[nodiscard]] grid::Direction direction(const State& /*state*/, Transition way) const {
    return walk_.neighbourhood[way];
  }

 private:
  [[nodiscard]] bool permits(const State& state, std::size_t way) const {
    const grid::Cell to = state.head + walk_.neighbourhood[way];
    unsigned ways = methods::permitted_exits(walk_, state.head);
    if (state.steps < std::ssize(walk_.pattern)) ways &= walk_.pattern[state.steps];
    return state.head != walk_.target && (ways >> way & 1U) != 0 && is_free(state, to) &&
           (!walk_.allows || walk_.allows(ViewOf<StoredWalk>(*this, state), to));
  }

  const grid::Walk& walk_;
};

}  // namespace statewalk::detail
