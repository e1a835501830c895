#pragma once

// What bounds a depth-first search. A bound gives each node a Mark, worked out from its parent's,
// and says which nodes to drop, which to expand and which may end a solution.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/prune/pruner.hpp>

namespace statewalk::detail {

/// No path of the problem has more transitions than this.
struct MostSteps {
  Depth steps;
};

/// Solutions have between `least` and `most` transitions. That covers exactly, at_most and any, and
/// longest too, which raises `least` and `best` as it finds better paths.
template <Problem P>
struct StepBound {
  struct NoMark {};
  using Mark = std::conditional_t<HasUpperBound<P>, CostOf<P>, NoMark>;  ///< The cost so far.
  static constexpr bool needs_table = !TreeLike<P>;

  Depth least = 0;
  Depth most = unbounded;
  bool uses_upper_bound = false;
  std::optional<CostOf<P>> best{};  ///< The cost to beat or, with `ties`, to equal.
  bool ties = true;

  static bool seeks_cheapest() { return false; }
  Mark root(const P& /*problem*/, const StateOf<P>& /*state*/) const { return {}; }
  Mark step([[maybe_unused]] const P& problem, Mark mark, [[maybe_unused]] const StateOf<P>& state,
            [[maybe_unused]] const TransitionOf<P>& move) const {
    if constexpr (HasUpperBound<P>) {
      if (uses_upper_bound) return add_cost(mark, cost_of(problem, state, move));
    }
    return mark;
  }
  static bool retraces(const P& /*problem*/, const StateOf<P>& /*state*/,
                       const TransitionOf<P>& /*last*/, const TransitionOf<P>& /*move*/) {
    return false;
  }
  bool exceeded(const P& problem, [[maybe_unused]] Mark mark, const StateOf<P>& state,
                Depth depth) const {
    if constexpr (HasUpperBound<P>) {
      if (uses_upper_bound && best) {
        const CostOf<P> total = mark + upper_bound_of(problem, state);
        if (ties ? dearer(*best, total, tolerance_of<P>) : total <= *best) return true;
      }
    }
    if constexpr (HasHeuristic<P> && !HasCost<P>) {
      return depth + heuristic_of(problem, state) > most;
    } else {
      return false;
    }
  }
  [[nodiscard]] StepsLeft left(Depth depth) const { return {least - depth, most - depth}; }
  [[nodiscard]] bool accepts(Depth depth) const { return depth >= least; }
  bool admits(const P& /*problem*/, Mark /*mark*/, const StateOf<P>& /*goal*/) const {
    return true;
  }
  [[nodiscard]] bool expands(Depth depth) const { return depth < most; }
  /// With the state, this determines the subtree below a node.
  CostOf<P> spent(Mark /*mark*/, Depth depth) const { return static_cast<CostOf<P>>(depth); }
  void require_length(Depth length) { least = length; }
  void require_cost(std::optional<CostOf<P>> cost, bool may_tie) {
    best = cost;
    ties = may_tie;
  }
  void merge(const StepBound& /*other*/) {}
  /// As a round of iterative deepening. It cannot tell whether a pruner cut for want of steps.
  [[nodiscard]] std::optional<CostOf<P>> least_cut() const { return most + 1; }
};

template <class P>
concept HasWholeHeuristicChange =
    requires(const P& problem, const StateOf<P>& state, const TransitionOf<P>& move) {
      { problem.heuristic(state) } -> std::integral;
      { problem.heuristic_change(state, move) } -> std::integral;
    };

/// Solutions cost at most `threshold`, and the heuristic cuts what cannot: one round of IDA*.
template <Problem P>
class CostBound {
  using Cost = CostOf<P>;

 public:
  using Mark = Cost;
  /// An incremental mark is the threshold less the node's estimate; any other is the cost so far.
  static constexpr bool incremental = HasWholeHeuristicChange<P> && !HasRealCost<P>;
  /// The threshold ends every path round a cycle, unless the cycle may be free.
  static constexpr bool needs_table = !TreeLike<P> && (!HasReverses<P> || HasCost<P>);

  /// Pruners are told the question's own `bound`: what they cut must stay cut in later rounds.
  /// A `batch_size` above 1 promises that no solution costs less than the threshold.
  CostBound(Cost threshold, Depth bound, std::uint32_t batch_size)
      : threshold_(threshold), most_(HasCost<P> ? unbounded : bound), batch_size_(batch_size) {}

  /// The heuristic, kept low enough that sums cannot overflow.
  static Cost estimate(const P& problem, const StateOf<P>& state) {
    return std::min(heuristic_of(problem, state), endless);
  }

  static bool seeks_cheapest() { return true; }
  Mark root(const P& problem, const StateOf<P>& state) const {
    return incremental ? threshold_ - estimate(problem, state) : 0;
  }
  Mark step(const P& problem, Mark mark, const StateOf<P>& state, const TransitionOf<P>& move) {
    const Cost cost = std::min(cost_of(problem, state, move), endless_cost<Cost>);
    if (!(cost >= 0)) fail_negative_cost();
    if constexpr (HasCost<P>) has_huge_costs_ |= cost >= huge && cost <= endless;
    if constexpr (incremental) {
      return mark - cost - std::min(to_cost<Cost>(problem.heuristic_change(state, move)), endless);
    } else {
      return mark + cost;
    }
  }
  /// Whether `move` goes back, at a price: no cheapest path does. A free way back is left to the
  /// table, which has to hear of it.
  static bool retraces(const P& problem, const StateOf<P>& state, const TransitionOf<P>& last,
                       const TransitionOf<P>& move) {
    if constexpr (HasReverses<P>) {
      return problem.reverses(last, move) && cost_of(problem, state, move) > 0;
    } else {
      return false;
    }
  }
  bool exceeded(const P& problem, Mark mark, const StateOf<P>& state, Depth /*depth*/) {
    if constexpr (HasRealCost<P>) {
      return overshoots(mark + estimate(problem, state));
    } else {
      return lacks(incremental ? mark : threshold_ - mark - estimate(problem, state));
    }
  }
  /// A heuristic below zero lets a goal through that costs more than the threshold.
  bool admits(const P& problem, Mark mark, const StateOf<P>& goal) {
    if constexpr (HasRealCost<P>) {
      return !overshoots(mark);
    } else {
      return !lacks(incremental ? mark + estimate(problem, goal) : threshold_ - mark);
    }
  }
  [[nodiscard]] StepsLeft left(Depth depth) const { return {0, most_ - depth}; }
  [[nodiscard]] bool accepts(Depth /*depth*/) const { return true; }
  [[nodiscard]] bool expands(Depth /*depth*/) const { return true; }
  /// How many nodes BatchedSearch may enter at a time.
  [[nodiscard]] std::uint32_t batch_size() const { return batch_size_; }
  /// The cost so far, or that plus an amount that depends only on the state.
  Cost spent(Mark mark, Depth /*depth*/) const { return incremental ? -mark : mark; }
  void require_length(Depth /*length*/) {}
  void require_cost(std::optional<Cost> /*cost*/, bool /*may_tie*/) {}

  /// Whether a cost was met that is large enough for sums to reach the ceiling.
  [[nodiscard]] bool has_huge_costs() const { return has_huge_costs_; }

  void merge(const CostBound& other) {
    has_huge_costs_ |= other.has_huge_costs_;
    nearest_ =
        HasRealCost<P> ? std::min(nearest_, other.nearest_) : std::max(nearest_, other.nearest_);
  }

  /// The least estimate that was cut; empty if the threshold cut nothing.
  [[nodiscard]] std::optional<Cost> least_cut() const {
    if (nearest_ == none) return std::nullopt;
    return HasRealCost<P> ? static_cast<Cost>(nearest_) : threshold_ - static_cast<Cost>(nearest_);
  }

 private:
  using Nearest = std::conditional_t<HasRealCost<P>, double, std::uint64_t>;
  static constexpr Nearest none = static_cast<Nearest>(std::numeric_limits<Cost>::max());
  static constexpr Cost endless =
      HasRealCost<P> ? std::numeric_limits<Cost>::max() : static_cast<Cost>(unbounded);

  /// No stack holds 2^32 moves.
  static constexpr Cost huge = cost_ceiling<Cost> / static_cast<Cost>(Depth{1} << 32U);

  bool overshoots(double total) {
    if (total > threshold_) nearest_ = std::min(nearest_, total);
    return total > threshold_;
  }
  bool lacks(Depth slack) {
    // As unsigned numbers, negative slacks lie above all others, the smallest overshoot highest.
    if (static_cast<std::uint64_t>(slack) > nearest_) [[unlikely]] {
      nearest_ = static_cast<std::uint64_t>(slack);
    }
    return slack < 0;
  }

  Cost threshold_;
  Depth most_;
  std::uint32_t batch_size_;
  Nearest nearest_ = none;
  bool has_huge_costs_ = false;
};

/// One of the two, chosen at run time. Where every node is looked up in a table, a branch more
/// costs nothing, and a puzzle then compiles one loop instead of two.
template <Problem P>
class EitherBound {
 public:
  using Mark = CostOf<P>;
  static constexpr bool needs_table = true;

  explicit EitherBound(const StepBound<P>& steps) : steps_(steps), costs_(0, 0, 1) {}
  explicit EitherBound(const CostBound<P>& costs) : by_cost_(true), costs_(costs) {}

  [[nodiscard]] bool seeks_cheapest() const { return by_cost_; }
  Mark root(const P& problem, const StateOf<P>& state) const {
    return by_cost_ ? costs_.root(problem, state) : 0;
  }
  Mark step(const P& problem, Mark mark, const StateOf<P>& state, const TransitionOf<P>& move) {
    if constexpr (HasUpperBound<P>) {
      if (!by_cost_) return steps_.step(problem, mark, state, move);
    }
    return by_cost_ ? costs_.step(problem, mark, state, move) : 0;
  }
  bool retraces(const P& problem, const StateOf<P>& state, const TransitionOf<P>& last,
                const TransitionOf<P>& move) const {
    return by_cost_ && costs_.retraces(problem, state, last, move);
  }
  bool exceeded(const P& problem, Mark mark, const StateOf<P>& state, Depth depth) {
    if (by_cost_) return costs_.exceeded(problem, mark, state, depth);
    if constexpr (HasUpperBound<P>) return steps_.exceeded(problem, mark, state, depth);
    return steps_.exceeded(problem, {}, state, depth);
  }
  bool admits(const P& problem, Mark mark, const StateOf<P>& goal) {
    return !by_cost_ || costs_.admits(problem, mark, goal);
  }
  [[nodiscard]] StepsLeft left(Depth depth) const {
    return by_cost_ ? costs_.left(depth) : steps_.left(depth);
  }
  [[nodiscard]] bool accepts(Depth depth) const { return by_cost_ || steps_.accepts(depth); }
  [[nodiscard]] bool expands(Depth depth) const { return by_cost_ || steps_.expands(depth); }
  CostOf<P> spent(Mark mark, Depth depth) const {
    return by_cost_ ? costs_.spent(mark, depth) : steps_.spent({}, depth);
  }
  void require_length(Depth length) { steps_.require_length(length); }
  void require_cost(std::optional<CostOf<P>> cost, bool ties) { steps_.require_cost(cost, ties); }
  [[nodiscard]] bool has_huge_costs() const { return costs_.has_huge_costs(); }
  void merge(const EitherBound& other) { costs_.merge(other.costs_); }
  [[nodiscard]] std::optional<CostOf<P>> least_cut() const { return costs_.least_cut(); }

 private:
  bool by_cost_ = false;
  StepBound<P> steps_;
  CostBound<P> costs_;
};

/// The type that a search under `Bound`, a StepBound or a CostBound, is compiled for.
template <Problem P, class Bound>
using CompiledBound = std::conditional_t<CostBound<P>::needs_table, EitherBound<P>, Bound>;

}  // namespace statewalk::detail
