#pragma once

// A problem's rules in one form, whichever optional members it has. Engines call only these.

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/core/problem.hpp>

// An attribute for a function into which a problem's rules are inlined.
// At -O2, g++ does not unroll a loop over a few directions by itself.
#if defined(__GNUC__) && !defined(__clang__)
#define STATEWALK_DETAIL_UNROLLED gnu::optimize("peel-loops")
#else
#define STATEWALK_DETAIL_UNROLLED
#endif

namespace statewalk::detail {

/// Every engine calls this once a search, and inlining it would only slow their compilation.
template <Problem P>
[[gnu::noinline]] std::vector<StateOf<P>> starts_of(const P& problem) {
  std::vector<StateOf<P>> starts;
  if constexpr (HasInitials<P>) {
    for (const auto& start : problem.initials()) starts.push_back(start);
  } else {
    starts.push_back(problem.initial());
  }
  return starts;
}

template <Problem P>
StateOf<P> start_of(const P& problem, std::size_t place) {
  if constexpr (HasInitials<P>) {
    return starts_of(problem).at(place);
  } else {
    return problem.initial();
  }
}

/// Has the problem call `take(transition, allowed)` for each transition that it offers.
template <Problem P, class Take>
[[gnu::always_inline]] inline void offer_transitions(const P& problem, const StateOf<P>& state,
                                                     const Take& take) {
  problem.transitions(state, Offer<TransitionOf<P>, Take>{take});
}

/// Calls `visit(transition)` for each transition that the problem allows from `state`.
template <Problem P, class Visit>
void for_each_transition(const P& problem, const StateOf<P>& state, Visit&& visit) {
  offer_transitions(problem, state, [&](const TransitionOf<P>& move, bool allowed) {
    if (allowed) visit(move);
  });
}

template <Problem P>
void advance(const P& problem, StateOf<P>& state, const TransitionOf<P>& move) {
  if constexpr (AppliesByValue<P>) {
    state = problem.apply(std::move(state), move);
  } else {
    problem.apply(state, move);
  }
}

template <Problem P>
StateOf<P> successor(const P& problem, const StateOf<P>& state, const TransitionOf<P>& move) {
  if constexpr (AppliesByValue<P>) {
    return problem.apply(state, move);
  } else {
    StateOf<P> next = state;
    problem.apply(next, move);
    return next;
  }
}

template <Problem P>
CostOf<P> cost_of(const P& problem, const StateOf<P>& state, const TransitionOf<P>& move) {
  if constexpr (HasCost<P>) {
    return to_cost<CostOf<P>>(problem.cost(state, move));
  } else {
    return 1;
  }
}

/// How far two sums of a problem's costs may differ, relatively, and still tie. It decides which
/// paths are counted or listed, and which meet a bound. One solution is always the very best.
template <class P>
inline constexpr double tolerance_of =
    requires(const P& problem, const StateOf<P>& state, const TransitionOf<P>& move) {
      requires std::same_as<std::remove_cvref_t<decltype(problem.cost(state, move))>, float>;
    } ? float_tolerance : cost_tolerance;

/// Whatever says that no goal can be reached comes back as `endless_cost`.
template <Problem P>
CostOf<P> heuristic_of(const P& problem, const StateOf<P>& state) {
  if constexpr (HasHeuristic<P>) {
    using Cost = CostOf<P>;
    const auto estimate = problem.heuristic(state);
    using Estimate = std::remove_const_t<decltype(estimate)>;
    if constexpr (std::integral<Estimate> && sizeof(Estimate) >= sizeof(Depth)) {
      const auto whole = to_cost<Depth>(estimate);
      return whole >= unbounded ? endless_cost<Cost>
                                : static_cast<Cost>(std::max(whole, -unbounded));
    } else {
      return to_cost<Cost>(estimate);
    }
  } else {
    return 0;
  }
}

/// It lies within the ceiling, on either side of zero.
template <Problem P>
CostOf<P> upper_bound_of(const P& problem, const StateOf<P>& state) {
  constexpr auto ceiling = cost_ceiling<CostOf<P>>;
  if constexpr (HasUpperBound<P>) {
    const auto given = problem.upper_bound(state).value;
    if (given == std::numeric_limits<std::remove_const_t<decltype(given)>>::max()) return ceiling;
    const auto bound = to_cost<CostOf<P>>(given);
    return bound < ceiling ? std::max(bound, -ceiling) : ceiling;
  }
  return ceiling;
}

/// The cost of `moves` from `state`.
template <Problem P>
CostOf<P> cost_from(const P& problem, StateOf<P> state, const std::vector<TransitionOf<P>>& moves) {
  CostOf<P> total = 0;
  for (const TransitionOf<P>& move : moves) {
    total = add_cost(total, cost_of(problem, state, move));
    detail::advance(problem, state, move);
  }
  return total;
}

template <Problem P>
CostOf<P> cost_of(const P& problem, const Path<TransitionOf<P>>& path) {
  if constexpr (HasCost<P>) {
    return cost_from(problem, start_of(problem, path.start), path.moves);
  } else {
    return static_cast<Depth>(path.moves.size());
  }
}

template <class P>
concept HasCanonical = requires(const P& problem, const StateOf<P>& state) {
  { problem.canonical(state) } -> std::same_as<Canonical<StateOf<P>>>;
};

template <HasCanonical P>
StateOf<P> canonical_of(const P& problem, const StateOf<P>& state) {
  return problem.canonical(state).state;
}

template <class P>
concept HasBackward = requires(const P& problem) {
  { problem.backward() } -> std::same_as<Reversible<StateOf<P>>>;
};

/// Marks `result` as solved by `path`.
template <Problem P>
void set_solution(const P& problem, Path<TransitionOf<P>> path, ResultOf<P>& result) {
  result.status = Status::solved;
  result.length = static_cast<Depth>(path.moves.size());
  result.cost = cost_of(problem, path);
  result.path = std::move(path);
}

}  // namespace statewalk::detail
