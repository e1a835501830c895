#pragma once

#include <string_view>
#include <unordered_set>
#include <utility>

#include <statewalk/search/detail/engines.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>
#include <statewalk/search/detail/unproved.hpp>

namespace statewalk::detail {

/// Plays a solution of the beam through. Throws unless it ends in a goal, or if it breaks a promise
/// that there is no cycle.
template <Problem P>
void replay_solution(const P& problem, const Path<TransitionOf<P>>& path,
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
}

/// Runs the beam. `prove(job)` returns the result of the engine that it may leave the proof to.
template <Problem P>
ResultOf<P> run_beam(const P& problem, const Task& task, Job& job, const Listeners<P>& listeners,
                     std::string_view reason, const auto& prove) {
  const Question& question = task.question;
  return run_in_job(job, [&] {
    TypedExpander<P> expander(problem, pruners_for(problem, question, job), listeners.observer);
    ResultOf<P> other;
    StoredSearch search{expander, question, job};
    search.wants_best_so_far = task.wants_best_so_far;
    search.prover = [&](Job& own) { return (other = prove(own)).status != Status::unknown; };
    if (listeners.on_better != nullptr)
      search.on_better = [&](const Route& route) {
        const Path<TransitionOf<P>> path = expander.path_along(route);
        replay_solution(problem, path, question.ask);
        (*listeners.on_better)(path);
      };

    Found found = beam_search(search);
    if (found.gave_way) return other;
    ResultOf<P> result = expander.typed(std::move(found));
    result.statistics.reason = reason;
    if (result.best) replay_solution(problem, result.best->path, question.ask);
    take_in_unproved(result, std::move(other), question.ask);
    // The other engine's bound may have come to meet the beam's solution.
    const bool bounds_meet =
        result.best && question.ask == Ask::shortest && result.bound >= result.best->cost;
    if (result.solved() || bounds_meet) adopt_best(result);
    return result;
  });
}

}  // namespace statewalk::detail
