#include "walk/wide_walk.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace statewalk::detail {

WideWalk::WideWalk(const grid::Walk& walk)
    : WalkRules(walk),
      width_(static_cast<std::size_t>(walk.board.cols()) + reach_in_cols()),
      origin_(2 * (reach_in_rows() * width_ + reach_in_cols()) + 128),
      target_(walk.target ? index(*walk.target) : 0),
      open_((2 * origin_ + walk.board.rows() * width_) / 64 + 1) {
  for (const grid::Direction way : walk.neighbourhood) {
    offsets_[way_count_++] = way.rows * static_cast<std::ptrdiff_t>(width_) + way.cols;
  }
  for (grid::Cell at; at.row < board().rows(); ++at.row) {
    for (at.col = 0; at.col < board().cols(); ++at.col) {
      if (!walk.is_open(at)) continue;
      flip(open_, index(at));
      ++open_cells_;
    }
  }
}

std::vector<WideWalk::State> WideWalk::initials() const {
  std::vector<State> starts;
  for (const grid::Cell at : walk().starts) {
    starts.push_back({open_, index(at), 0});
    flip(starts.back().free, index(at));
  }
  return starts;
}

WideWalk::State WideWalk::state_of(const grid::WalkView& view) const {
  State state{Bits(open_.size()), index(view.head()), static_cast<std::size_t>(view.steps_taken())};
  for (grid::Cell at; at.row < board().rows(); ++at.row) {
    for (at.col = 0; at.col < board().cols(); ++at.col) {
      if (view.is_free(at)) flip(state.free, index(at));
    }
  }
  return state;
}

WideWalk::Transition WideWalk::transition(const State& /*state*/, grid::Direction way) const {
  const auto& ways = walk().neighbourhood;
  return static_cast<Transition>(std::ranges::find(ways, way) - ways.begin());
}

unsigned WideWalk::permitted_ways(const State& state) const {
  unsigned ways = free_ways(state) & ways_out(state.head) & ways_at_step(state.steps);
  if (!walk().allows) return ways;
  const ViewOf<WideWalk> view(*this, state);
  const grid::Cell at = head(state);
  for (std::size_t w = 0; w < way_count_; ++w) {
    if ((ways >> w & 1U) != 0 && !walk().allows(view, at + walk().neighbourhood[w]))
      ways ^= 1U << w;
  }
  return ways;
}

bool WideWalk::is_forced(const State& state) const {
  return state.steps != 0 &&
         std::has_single_bit(free_ways(state) & ways_out(state.head) & ways_at_step(state.steps));
}

Depth WideWalk::passable_cells(const State& state) const {
  if (is_forced(state)) return free_cells(state);
  Bits usable = state.free;
  flip(usable, state.head);
  const auto word_from = [&](std::size_t at) {
    return usable[at / 64] >> at % 64 | usable[at / 64 + 1] << 1U << (63 - at % 64);
  };
  Depth passable = walk().target ? 0 : 1;
  for (std::size_t w = 0; w < usable.size(); ++w) {
    if (state.free[w] == 0) continue;
    std::uint64_t once = 0;
    std::uint64_t twice = w == target_ / 64 ? std::uint64_t{1} << target_ % 64 : 0;
    for (const std::ptrdiff_t offset : std::span(offsets_).first(way_count_)) {
      const std::uint64_t beside = word_from(64 * w + offset);
      twice |= once & beside;
      once |= beside;
    }
    passable += count_bits(state.free[w] & twice);
  }
  return passable;
}

grid::Reach WideWalk::reach(const State& state, Depth enough) const {
  if (is_forced(state)) return {true, free_cells(state)};
  grid::Reach found{is_goal(state), 0};
  Bits dry = state.free;
  std::vector<std::size_t> edge{state.head};
  while (!edge.empty() && !(found.target && found.cells >= enough)) {
    const std::size_t from = edge.back();
    edge.pop_back();
    const unsigned allowed = ways_out(from);
    for (std::size_t w = 0; w < way_count_; ++w) {
      const std::size_t to = from + offsets_[w];
      if ((allowed >> w & 1U) == 0 || !test(dry, to)) continue;
      flip(dry, to);
      edge.push_back(to);
      ++found.cells;
      found.target = found.target || to == target_;
    }
  }
  return found;
}

}  // namespace statewalk::detail
