#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <statewalk/grid/bitboard.hpp>

#include "grid/walk/walk_rules.hpp"

namespace statewalk::detail {

/// A Walk on a board of at most 64 × `Words` cells, with its free cells as a bitboard in the state.
/// Steps are offered in the order of their cells, so it does not serve an `ordered` walk.
template <std::size_t Words>
class SmallWalk : public WalkRules {
  using Bits = grid::Bitboard<Words>;

 public:
  static constexpr std::size_t capacity = Bits::capacity;
  static_assert(capacity <= 256, "cells and steps are numbered in a byte");

  using Transition = std::uint8_t;  // The cell stepped on.
  struct State {
    Bits free;
    std::uint8_t head;
    std::uint8_t steps;
  };

  explicit SmallWalk(const grid::Walk& walk)
      : WalkRules(walk),
        way_count_(walk.neighbourhood.size()),
        target_(walk.target ? walk.board.index(*walk.target) : capacity) {
    const grid::Grid<char>& map = walk.board;
    for (grid::Cell at; at.row < map.rows(); ++at.row) {
      for (at.col = 0; at.col < map.cols(); ++at.col) {
        cells_[map.index(at)] = at;
        distances_[map.index(at)] = static_cast<std::uint8_t>(distance_from(at));
        if (walk.is_open(at)) open_.set(map.index(at));
      }
    }
    if (walk.target) target_bit_.set(target_);
    for (std::size_t w = 0; w < way_count_; ++w) describe_way(w);
    tabulate_moves();
  }

  [[nodiscard]] std::vector<State> initials() const {
    std::vector<State> starts;
    for (const grid::Cell at : walk().starts) {
      starts.push_back({open_, static_cast<std::uint8_t>(board().index(at)), 0});
      starts.back().free.reset(starts.back().head);
    }
    return starts;
  }

  [[nodiscard]] bool is_goal(const State& state) const {
    return state.head == target_ || target_ == capacity;
  }

  void transitions(const State& state, auto&& offer) const {
    const Bits next = moves_[layer_[state.steps] + state.head] & state.free;
    next.for_each([&](std::size_t cell) __attribute__((always_inline)) { offer(static_cast<Transition>(cell)); });
  }

  [[nodiscard]] static State apply(State state, Transition cell) {
    state.free.reset(cell);
    return {state.free, cell, static_cast<std::uint8_t>(state.steps + 1)};
  }

  [[nodiscard]] grid::Cell head(const State& state) const { return cells_[state.head]; }
  [[nodiscard]] static Depth steps_taken(const State& state) { return state.steps; }
  [[nodiscard]] bool is_free(const State& state, grid::Cell at) const {
    return board().contains(at) && state.free.test(board().index(at));
  }
  [[nodiscard]] grid::Direction direction(const State& state, Transition cell) const {
    return {static_cast<std::int8_t>(cells_[cell].row - head(state).row),
            static_cast<std::int8_t>(cells_[cell].col - head(state).col)};
  }
  [[nodiscard]] Transition transition(const State& state, grid::Direction way) const {
    return static_cast<Transition>(board().index(head(state) + way));
  }

  [[nodiscard]] Depth distance(const State& state) const { return distances_[state.head]; }
  [[nodiscard]] static Depth free_cells(const State& state) { return state.free.count(); }

  [[nodiscard]] Depth passable_cells(const State& state) const {
    Bits usable = state.free;
    usable.set(state.head);
    Bits once;
    Bits twice;
    for (std::size_t w = 0; w < way_count_; ++w) {
      const Bits beside = (usable & ways_[w].adjoins).rotated(ways_[w].offset);
      twice = twice | (once & beside);
      once = once | beside;
    }
    return (state.free & (twice | target_bit_)).count() + (target_ == capacity ? 1 : 0);
  }

  [[nodiscard]] grid::Reach reach(const State& state, Depth /*enough*/) const {
    Bits flood;
    flood.set(state.head);
    for (Bits before; before != flood;) {
      before = flood;
      for (std::size_t w = 0; w < way_count_; ++w) {
        flood = flood | ((flood & ways_[w].leaves).rotated(ways_[w].offset) & state.free);
      }
    }
    return {(flood & target_bit_) == target_bit_, flood.count() - 1};
  }

 private:
  struct Way {
    int offset;
    Bits adjoins;  ///< The cells that have an open cell this way.
    Bits leaves;   ///< Those of them that may be left this way.
  };

  void describe_way(std::size_t w) {
    const grid::Direction step = walk().neighbourhood[w];
    Way& way = ways_[w];
    way.offset = step.rows * board().cols() + step.cols;
    open_.for_each([&](std::size_t cell) {
      const grid::Cell to = cells_[cell] + step;
      if (!board().contains(to) || !open_.test(board().index(to))) return;
      way.adjoins.set(cell);
      if ((exits_of(cells_[cell]) >> w & 1U) != 0) way.leaves.set(cell);
    });
  }

  /// One table of next cells for each set of ways that the pattern has.
  void tabulate_moves() {
    const std::size_t size = board().size();
    std::vector<grid::Ways> kinds;
    for (std::size_t step = 0; step < size; ++step) {
      const grid::Ways allowed = ways_at_step(step);
      const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, allowed) - kinds.begin());
      layer_[step] = static_cast<std::uint16_t>(kind * size);
      if (kind != kinds.size()) continue;
      kinds.push_back(allowed);
      moves_.resize(kinds.size() * size);
      for (std::size_t w = 0; w < way_count_; ++w) {
        if ((allowed >> w & 1U) == 0) continue;
        ways_[w].leaves.for_each(
            [&](std::size_t cell) { moves_[kind * size + cell].set(cell + ways_[w].offset); });
      }
    }
  }

  std::size_t way_count_;
  std::size_t target_;  // `capacity` if there is none.
  Bits target_bit_;
  Bits open_;
  std::vector<Bits> moves_;
  std::array<std::uint16_t, capacity> layer_{};  // Where in `moves_` each step's table begins.
  std::array<std::uint8_t, capacity> distances_{};
  std::array<grid::Cell, capacity> cells_{};
  std::array<Way, 16> ways_{};
};

}  // namespace statewalk::detail
