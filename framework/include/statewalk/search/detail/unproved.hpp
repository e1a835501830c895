#pragma once

// What a search has to show when a limit ends it: a solution that may not be the best, and bounds.

#include <algorithm>
#include <utility>

#include <statewalk/core/problem.hpp>

namespace statewalk::detail {

/// Adds to an unknown result what another search of the same question has found.
template <class Transition, class Cost>
[[gnu::cold]] void take_in_unproved(Result<Transition, Cost>& result,
                                    Result<Transition, Cost>&& other, Ask ask) {
  if (result.status != Status::unknown) return;
  result.bound = std::max(result.bound, other.bound);
  if (other.upper_bound && !(result.upper_bound && result.upper_bound < other.upper_bound))
    result.upper_bound = other.upper_bound;
  if (other.best && (!result.best || (ask == Ask::longest ? other.best->cost > result.best->cost
                                                          : other.best->cost < result.best->cost)))
    result.best = std::move(other.best);
  if (result.best) result.closest.reset();
  result.statistics.tried_paths_on_cycles |= other.statistics.tried_paths_on_cycles;
}

/// Makes the best solution found the result's own, as if it were proved.
template <class Transition, class Cost>
[[gnu::cold]] void adopt_best(Result<Transition, Cost>& result) {
  result.status = Status::solved;
  result.cost = result.best->cost;
  result.path = std::move(result.best->path);
  result.length = std::ssize(result.path.moves);
  result.best.reset();
  result.bound.reset();
  result.upper_bound.reset();
  result.stopped_by.reset();
}

}  // namespace statewalk::detail
