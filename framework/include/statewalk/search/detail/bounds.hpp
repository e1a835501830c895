#pragma once

// What bounds a depth-first search. A bound gives each node a Mark, worked out from its parent's,
// and says which nodes to drop, which to expand and which may end a solution.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/prune/pruner.hpp>

namespace statewalk::detail {

/// Solutions have between `least` and `most` transitions. That covers exactly, at_most and any, and
/// longest too, which raises `least` as it finds better paths.
template <Problem P>
struct StepBound {
  struct Mark {};
  static constexpr bool skips_reversals = false;
  static constexpr bool needs_table = !TreeLike<P>;

  Depth least = 0;
  Depth most = unbounded;

  Mark root(const P& /*problem*/, const StateOf<P>& /*state*/) const { return {}; }
  Mark step(const P& /*problem*/, Mark /*mark*/, const StateOf<P>& /*state*/,
            const TransitionOf<P>& /*move*/) const {
    return {};
  }
  bool exceeded(const P& problem, Mark /*mark*/, const StateOf<P>& state, Depth depth,
                bool /*real*/) const {
    if constexpr (HasHeuristic<P> && !HasCost<P>) {
      return depth + heuristic_of(problem, state) > most;
    } else {
      return false;
    }
  }
  [[nodiscard]] StepsLeft left(Depth depth) const { return {least - depth, most - depth}; }
  [[nodiscard]] bool accepts(Depth depth) const { return depth >= least; }
  [[nodiscard]] bool expands(Depth depth) const { return depth < most; }
  /// With the state, this determines the subtree below a node.
  CostOf<P> spent(Mark /*mark*/, Depth depth) const { return static_cast<CostOf<P>>(depth); }
  void require_length(Depth length) { least = length; }
  void merge(const StepBound& /*other*/) {}
};

/// Solutions cost at most `threshold`, and the heuristic cuts what cannot: one round of IDA*.
template <Problem P>
class CostBound {
  using Cost = CostOf<P>;
  /// An incremental mark is the threshold less the node's estimate; otherwise it is the cost so
  /// far.
  static constexpr bool incremental = HasHeuristicChange<P> && !HasRealCost<P>;

 public:
  using Mark = Cost;
  /// Undoing the last move repeats a state, which no cheapest path needs to do.
  static constexpr bool skips_reversals = HasReverses<P>;
  static constexpr bool needs_table = !TreeLike<P> && !HasReverses<P>;

  /// Pruners are told the question's own `bound`: what they cut must stay cut in later rounds.
  CostBound(Cost threshold, Depth bound)
      : threshold_(threshold), most_(HasCost<P> ? unbounded : bound) {}

  Mark root(const P& problem, const StateOf<P>& state) const {
    return incremental ? threshold_ - heuristic_of(problem, state) : 0;
  }
  Mark step(const P& problem, Mark mark, const StateOf<P>& state,
            const TransitionOf<P>& move) const {
    if constexpr (incremental) {
      return mark - (cost_of(problem, state, move) + problem.heuristic_change(state, move));
    } else {
      return mark + cost_of(problem, state, move);
    }
  }
  /// Only a `real` node counts toward the next threshold.
  bool exceeded(const P& problem, Mark mark, const StateOf<P>& state, Depth /*depth*/, bool real) {
    if constexpr (HasRealCost<P>) {
      const Cost estimate = mark + heuristic_of(problem, state);
      if (real && estimate > threshold_) nearest_ = std::min(nearest_, estimate);
      return estimate > threshold_;
    } else {
      const Cost slack = incremental ? mark : threshold_ - mark - heuristic_of(problem, state);
      // As unsigned numbers, negative slacks lie above all others, the smallest overshoot highest.
      if (static_cast<std::uint64_t>(slack) > nearest_) [[unlikely]] {
        if (real) nearest_ = static_cast<std::uint64_t>(slack);
      }
      return slack < 0;
    }
  }
  [[nodiscard]] StepsLeft left(Depth depth) const { return {0, most_ - depth}; }
  [[nodiscard]] bool accepts(Depth /*depth*/) const { return true; }
  [[nodiscard]] bool expands(Depth /*depth*/) const { return true; }
  Cost spent(Mark mark, Depth /*depth*/) const { return mark; }
  void require_length(Depth /*length*/) {}

  void merge(const CostBound& other) {
    nearest_ =
        HasRealCost<P> ? std::min(nearest_, other.nearest_) : std::max(nearest_, other.nearest_);
  }

  /// The least estimate that was cut; empty if the threshold cut nothing.
  [[nodiscard]] std::optional<Cost> next_threshold() const {
    if (nearest_ == none) return std::nullopt;
    return HasRealCost<P> ? static_cast<Cost>(nearest_) : threshold_ - static_cast<Cost>(nearest_);
  }

 private:
  using Nearest = std::conditional_t<HasRealCost<P>, double, std::uint64_t>;
  static constexpr Nearest none = static_cast<Nearest>(std::numeric_limits<Cost>::max());

  Cost threshold_;
  Depth most_;
  Nearest nearest_ = none;
};

}  // namespace statewalk::detail
