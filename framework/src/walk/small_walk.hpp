#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <statewalk/grid/bitboard.hpp>

#include "grid/bit_steps.hpp"
#include "walk/forced_steps.hpp"
#include "walk/walk_rules.hpp"

namespace statewalk::detail {

/// A Walk on a board of at most 64 × `Words` cells, with its free cells as a bitboard in the state.
/// Steps are offered in the order of their cells, so it does not serve an `ordered` walk.
template <std::size_t Words>
class SmallWalk : public WalkRules {
  using Bits = grid::Bitboard<Words>;

 public:
  static constexpr std::size_t capacity = Bits::capacity;
  static_assert(capacity <= 256, "cells are numbered in a byte");

  using Transition = std::uint8_t;  // The cell stepped on.
  struct State {
    Bits free;
    std::size_t head;
  };

  explicit SmallWalk(const grid::Walk& walk)
      : WalkRules(walk), target_(walk.target ? walk.board.index(*walk.target) : capacity) {
    const grid::Grid<char>& map = walk.board;
    for (grid::Cell at; at.row < map.rows(); ++at.row) {
      for (at.col = 0; at.col < map.cols(); ++at.col) {
        cells_[map.index(at)] = at;
        distances_[map.index(at)] = static_cast<std::uint8_t>(distance_from(at));
        if (walk.is_open(at)) open_.set(map.index(at));
      }
    }
    if (walk.target) target_bit_.set(target_);
    for (std::size_t w = 0; w < walk.neighbourhood.size(); ++w) add_way(w);
    for (const grid::Direction way : grid::four_ways) compass_.add(offset_of(way), adjoining(way));
    open_cells_ = open_.count();
  }

  [[nodiscard]] std::vector<State> initials() const {
    std::vector<State> starts;
    for (const grid::Cell at : walk().starts) {
      starts.push_back({open_, board().index(at)});
      starts.back().free.reset(starts.back().head);
    }
    return starts;
  }

  [[nodiscard]] bool is_goal(const State& state) const {
    return state.head == target_ || target_ == capacity;
  }

  void transitions(const State& state, auto&& offer) const {
    next_cells(state).for_each([&](std::size_t cell) { offer(static_cast<Transition>(cell)); });
  }
  [[nodiscard]] Depth countable_steps() const { return ends_anywhere() ? 1 : 0; }
  [[nodiscard]] ShortPaths count_paths(const State& state) const {
    return {next_cells(state).count()};
  }

  [[nodiscard]] static State apply(State state, Transition cell) {
    state.free.flip(cell);
    return {state.free, cell};
  }

  [[nodiscard]] grid::Cell head(const State& state) const { return cells_[state.head]; }
  [[nodiscard]] Depth steps_taken(const State& state) const {
    return open_cells_ - 1 - free_cells(state);
  }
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
    const Bits twice = adjacent_.arrivals(state.free | only(state.head)).twice;
    return (state.free & (twice | target_bit_)).count() + (target_ == capacity ? 1 : 0);
  }

  /// For a four-way walk to a target. False only if no way there takes in every free cell.
  [[nodiscard]] bool may_cover_free_cells(const State& state) const {
    if (state.head == target_) return state.free == Bits{};
    return ForcedSteps<Bits>(compass_, state.free & ~target_bit_, only(state.head) | target_bit_)
        .are_consistent();
  }

  /// Floods from each next cell in turn, since a walk cannot come back through its head.
  ///
  /// A walk that needs every cell got here only because they were all in one piece. They still are
  /// if the next cells can reach one another, which a short flood mostly shows.
  [[nodiscard]] grid::Reach reach(const State& state, Depth enough) const {
    const Bits next = moves_[state.head] & state.free;
    const Depth free = free_cells(state);
    const bool was_whole = free <= enough && free + 1 != open_cells_;
    const Bits decisive = was_whole ? next : state.free;
    grid::Reach best{is_goal(state), 0};
    Bits flooded;
    next.for_each([&](std::size_t cell) {
      if (flooded.test(cell)) return;
      Bits flood = steps_.flood(only(cell), state.free, decisive);
      if ((flood & decisive) == decisive) flood = state.free;
      // Where steps are reversible, one piece that is not the whole is enough to know.
      flooded = was_whole && reversible_ && cell != target_ ? state.free : flooded | flood;
      if ((flood & target_bit_) != target_bit_) return;
      best = {true, flood == state.free ? free : std::max<Depth>(best.cells, flood.count())};
    });
    return best;
  }

  /// `reach` finds a split of the free cells only when it happens, so a walk that needs every cell
  /// is never let off a flood.
  [[nodiscard]] static Price flood_price(const State& state, StepsLeft left) {
    return {free_cells(state) <= left.least ? 0 : 4 * static_cast<std::int64_t>(Words)};
  }

 private:
  static Bits only(std::size_t cell) {
    Bits cells;
    cells.set(cell);
    return cells;
  }

  [[nodiscard]] int offset_of(grid::Direction way) const {
    return way.rows * board().cols() + way.cols;
  }

  /// The open cells that have an open cell this way.
  [[nodiscard]] Bits adjoining(grid::Direction way) const {
    Bits cells;
    open_.for_each([&](std::size_t cell) {
      const grid::Cell to = cells_[cell] + way;
      if (board().contains(to) && open_.test(board().index(to))) cells.set(cell);
    });
    return cells;
  }

  void add_way(std::size_t w) {
    const grid::Direction way = walk().neighbourhood[w];
    const Bits adjoins = adjoining(way);
    Bits leaves;
    adjoins.for_each([&](std::size_t cell) {
      if ((exits_of(cells_[cell]) >> w & 1U) == 0) return;
      leaves.set(cell);
      moves_[cell].set(cell + offset_of(way));
    });
    adjacent_.add(offset_of(way), adjoins);
    steps_.add(offset_of(way), leaves);
  }

  [[nodiscard]] Bits next_cells(const State& state) const {
    const Bits next = moves_[state.head] & state.free;
    if (has_conditions()) [[unlikely]] {
      return meeting_conditions(state, next);
    }
    return next;
  }

  /// Those of the `next` cells that the pattern and the rule let the walk step to.
  [[gnu::noinline]] Bits meeting_conditions(const State state, Bits next) const {
    if (const grid::Ways ways = ways_at_step(steps_taken(state)); ways != grid::all_ways) {
      Bits matching;
      for (std::size_t w = 0; w < walk().neighbourhood.size(); ++w) {
        if ((ways >> w & 1U) != 0) matching |= steps_.step(w, only(state.head));
      }
      next &= matching;
    }
    if (!walk().allows) return next;
    const ViewOf<SmallWalk> view(*this, state);
    Bits allowed;
    next.for_each([&](std::size_t cell) {
      if (walk().allows(view, cells_[cell])) allowed.set(cell);
    });
    return allowed;
  }

  bool reversible_ = walk().exits.size() == 0 && is_symmetric(walk().neighbourhood);
  std::size_t target_;  // `capacity` if there is none.
  Bits target_bit_;
  Bits open_;
  Depth open_cells_ = 0;
  std::array<Bits, capacity> moves_{};  // The cells that a step from each may go to.
  std::array<std::uint8_t, capacity> distances_{};
  std::array<grid::Cell, capacity> cells_{};
  BitSteps<Bits, 4> compass_;    // Between open cells, by grid::four_ways.
  BitSteps<Bits, 16> adjacent_;  // The same by the neighbourhood.
  BitSteps<Bits, 16> steps_;     // The same, where the exits permit.
};

}  // namespace statewalk::detail
