#pragma once

// A problem's rules in one form, whichever optional members it has. Engines call only these.

#include <cstddef>
#include <utility>
#include <vector>

#include <statewalk/core/problem.hpp>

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

/// Calls `visit(transition)` for each transition that the problem allows from `state`.
template <Problem P, class Visit>
void for_each_transition(const P& problem, const StateOf<P>& state, Visit&& visit) {
  problem.transitions(state, [&](const TransitionOf<P>& move, bool allowed = true) {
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
    return static_cast<CostOf<P>>(problem.cost(state, move));
  } else {
    return 1;
  }
}

template <Problem P>
CostOf<P> heuristic_of(const P& problem, const StateOf<P>& state) {
  if constexpr (HasHeuristic<P>) {
    return static_cast<CostOf<P>>(problem.heuristic(state));
  } else {
    return 0;
  }
}

template <Problem P>
CostOf<P> cost_of(const P& problem, const Path<TransitionOf<P>>& path) {
  if constexpr (HasCost<P>) {
    CostOf<P> total = 0;
    StateOf<P> state = start_of(problem, path.start);
    for (const TransitionOf<P>& move : path.moves) {
      total += cost_of(problem, state, move);
      detail::advance(problem, state, move);
    }
    return total;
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

/// Marks `result` as solved by `path`.
template <Problem P>
void set_solution(const P& problem, Path<TransitionOf<P>> path, ResultOf<P>& result) {
  result.status = Status::solved;
  result.length = static_cast<Depth>(path.moves.size());
  result.cost = cost_of(problem, path);
  result.path = std::move(path);
}

}  // namespace statewalk::detail
