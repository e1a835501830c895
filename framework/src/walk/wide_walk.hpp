#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <statewalk/grid/bitboard.hpp>

#include "walk/walk_rules.hpp"

namespace statewalk::detail {

/// A Walk on a board of any size. The state is as large as the board, so moves are made in place;
/// a margin of walls saves testing for the edge.
class WideWalk : public WalkRules {
 public:
  using Transition = std::uint8_t;  // A place in the neighbourhood.
  struct State {
    std::vector<std::uint64_t> free;
    std::size_t head;
    std::size_t steps;
  };

  explicit WideWalk(const grid::Walk& walk);

  [[nodiscard]] std::vector<State> initials() const;
  /// The state that `view` shows.
  [[nodiscard]] State state_of(const grid::WalkView& view) const;
  [[nodiscard]] bool is_goal(const State& state) const {
    return state.head == target_ || !walk().target;
  }

  void transitions(const State& state, auto&& offer) const {
    const unsigned ways = next_ways(state);
    for_each_way([&](std::size_t w) { offer(static_cast<Transition>(w), (ways >> w & 1U) != 0); });
  }
  [[nodiscard]] Depth countable_steps() const { return !ends_anywhere() ? 0 : is_plain_ ? 2 : 1; }
  [[nodiscard]] ShortPaths count_paths(const State& state) const {
    if (!is_plain_) return {count_bits(permitted_ways(state))};
    ShortPaths paths;
    for_each_way([&](std::size_t first) {
      // Counted even from a cell that is not free, which saves a branch. The margin is wide enough.
      const std::size_t at = state.head + offsets_[first];
      std::int64_t onward = 0;
      for_each_way([&](std::size_t second) {
        onward += second < way_count_ && test(state.free, at + offsets_[second]);
      });
      const std::int64_t is_free = test(state.free, at);
      paths = {paths.of_one + is_free, paths.of_two + is_free * onward};
    });
    return paths;
  }

  void apply(State& state, Transition way) const {
    state.head += offsets_[way];
    flip(state.free, state.head);
    ++state.steps;
  }
  void undo(State& state, Transition way) const {
    --state.steps;
    flip(state.free, state.head);
    state.head -= offsets_[way];
  }

  [[nodiscard]] grid::Cell head(const State& state) const { return cell(state.head); }
  [[nodiscard]] static Depth steps_taken(const State& state) {
    return static_cast<Depth>(state.steps);
  }
  [[nodiscard]] bool is_free(const State& state, grid::Cell at) const {
    return board().contains(at) && test(state.free, index(at));
  }
  [[nodiscard]] grid::Direction direction(const State& /*state*/, Transition way) const {
    return walk().neighbourhood[way];
  }
  [[nodiscard]] Transition transition(const State& state, grid::Direction way) const;

  [[nodiscard]] Depth distance(const State& state) const { return distance_from(head(state)); }
  [[nodiscard]] Depth free_cells(const State& state) const {
    return open_cells_ - 1 - steps_taken(state);
  }
  [[nodiscard]] Depth passable_cells(const State& state) const;
  [[nodiscard]] grid::Reach reach(const State& state, Depth enough) const;

  [[nodiscard]] Price flood_price(const State& state, StepsLeft left) const {
    return {free_cells(state) <= left.least || is_forced(state) ? 0 : 1 + free_cells(state) / 2};
  }

 private:
  using Bits = std::vector<std::uint64_t>;

  static bool test(const Bits& bits, std::size_t at) {
    return (bits[at / 64] >> at % 64 & 1U) != 0;
  }
  static void flip(Bits& bits, std::size_t at) { bits[at / 64] ^= std::uint64_t{1} << at % 64; }

  /// The first four are unrolled. Those that the neighbourhood lacks lead to the head, which is
  /// never free.
  template <class Visit>
  [[gnu::always_inline]] void for_each_way(const Visit& visit) const {
#pragma GCC unroll 4
    for (std::size_t w = 0; w < 4; ++w) visit(w);
    for (std::size_t w = 4; w < way_count_; ++w) visit(w);
  }

  [[nodiscard]] bool leads_to_free_cell(const State& state, std::size_t way) const {
    return test(state.free, state.head + offsets_[way]);
  }
  [[nodiscard]] unsigned free_ways(const State& state) const {
    unsigned ways = 0;
    for_each_way([&](std::size_t w) { ways |= unsigned{leads_to_free_cell(state, w)} << w; });
    return ways;
  }
  [[nodiscard]] unsigned next_ways(const State& state) const {
    return is_plain_ && state.head != target_ ? free_ways(state) : permitted_ways(state);
  }
  /// The free ways that the exits, the pattern and the rule leave to the next step.
  [[nodiscard]] unsigned permitted_ways(const State& state) const;

  /// Whether the walk has begun and has only one free cell ahead. Floods wait for the next choice,
  /// which keeps a long corridor linear.
  [[nodiscard]] bool is_forced(const State& state) const;

  [[nodiscard]] std::size_t index(grid::Cell at) const {
    return origin_ + at.row * width_ + at.col;
  }
  [[nodiscard]] grid::Cell cell(std::size_t at) const {
    return {static_cast<int>((at - origin_) / width_), static_cast<int>((at - origin_) % width_)};
  }
  [[nodiscard]] grid::Ways ways_out(std::size_t at) const {
    if (at == target_) return 0;
    return walk().exits.size() == 0 ? grid::all_ways : walk().exits[cell(at)];
  }

  bool is_plain_ = !has_conditions() && walk().exits.size() == 0;
  std::size_t width_;
  std::size_t origin_;
  std::size_t target_;  // In the margin if there is none.
  std::size_t way_count_ = 0;
  std::array<std::ptrdiff_t, 16> offsets_{};
  Bits open_;
  Depth open_cells_ = 0;
};

}  // namespace statewalk::detail
