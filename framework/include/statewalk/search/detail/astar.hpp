#pragma once

#include <statewalk/search/detail/typed_expander.hpp>

namespace statewalk::detail {

/// `Cost` is Depth or double.
template <class Cost>
Found<Cost> best_first(Expander& expander, const Question& question, Job& job,
                       const OnRoute& on_route);

/// Answers shortest(), or counts or lists the cheapest paths that repeat no state. A heuristic that
/// overestimates may give a dearer path; one of `endless_cost` says there is none.
/// Engine::ucs in the job's options leaves the heuristic out, and Engine::greedy the cost so far.
template <Problem P>
ResultOf<P> run_astar(const P& problem, const Question& question, Job& job,
                      const Listeners<P>& listeners) {
  // By free moves, a cheapest path may pass through two states of one class.
  const bool may_merge = !(HasCost<P> && question.counts) && !listeners.on_solution;
  TypedExpander<P> expander(problem, pruners_for(problem, question, job), listeners.observer,
                            may_merge);
  OnRoute on_route;
  if (listeners.on_solution) {
    on_route = [&](const Route& route) {
      listeners.on_solution(expander.path_along(route));
      return !listeners.has_enough();
    };
  }
  return expander.typed(best_first<CostOf<P>>(expander, question, job, on_route));
}

}  // namespace statewalk::detail
