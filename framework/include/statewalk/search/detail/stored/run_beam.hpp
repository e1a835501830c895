#pragma once

#include <string_view>
#include <unordered_set>
#include <utility>

#include <statewalk/search/detail/engines.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>
#include <statewalk/search/detail/unproved.hpp>

namespace statewalk::detail {

/// Plays a solution of the beam through, and returns its cost. Throws unless it ends in a goal, or
/// if it breaks a promise that there is no cycle.
template <Problem P>
CostOf<P> replay_solution(const P& problem, const Path<TransitionOf<P>>& path,
                          [[maybe_unused]] Ask ask) {
  StateOf<P> state = start_of(problem, path.start);
  if constexpr (HasMarks<P> || HasUpperBound<P>) {
    std::unordered_set<StateOf<P>, Hash, Equal> met{state};
    for (const TransitionOf<P>& move : path.moves) {
      detail::advance(problem, state, move);
      if (ask == Ask::longest && !met.insert(state).second) fail_promised_cycle();
    }
  } else {
    for (const TransitionOf<P>& move : path.moves) detail::advance(problem, state, move);
  }
  if (!problem.is_goal(state)) fail_replay();
  return cost_of(problem, path);
}

/// Runs the beam. `prove(job)` returns the result of the engine that it may leave the proof to.
template <Problem P>
ResultOf<P> run_beam(const P& problem, const Task& task, Job& job, const Listeners<P>& listeners,
                     std::string_view reason, const auto& prove) {
  const Question& question = task.question;
  return run_in_job(job, [&] {
    TypedExpander<P> expander(problem, pruners_for(problem, question, job), listeners.observer);
    const auto solution_along = [&](const Route& route) {
      typename ResultOf<P>::Solution solution{expander.path_along(route)};
      solution.cost = replay_solution(problem, solution.path, question.ask);
      return solution;
    };
    ResultOf<P> other;
    StoredSearch search{expander, question, job};
    search.wants_best_so_far = task.wants_best_so_far;
    search.prover = [&](Job& own) { return (other = prove(own)).status != Status::unknown; };
    if (listeners.on_better != nullptr)
      search.on_better = [&](const Route& route) {
        (*listeners.on_better)(solution_along(route).path);
      };

    Found found = beam_search(search);
    if (found.gave_way) return other;
    ResultOf<P> result{std::move(static_cast<Outcome&>(found))};
    result.statistics.reason = reason;
    if (found.bound) result.bound = std::get<CostOf<P>>(*found.bound);
    if (found.upper_bound) result.upper_bound = std::get<CostOf<P>>(*found.upper_bound);
    if (found.best) result.best = solution_along(*found.best);
    if (found.closest) result.closest = expander.path_along(*found.closest);
    take_in_unproved(result, std::move(other), question.ask);
    // The other engine's bound may have come to meet the beam's solution.
    const bool bounds_meet =
        result.best && question.ask == Ask::shortest && result.bound >= result.best->cost;
    if (result.solved() || bounds_meet) adopt_best(result);
    return result;
  });
}

}  // namespace statewalk::detail
