#pragma once

#include <optional>

#include <statewalk/search/detail/settle.hpp>
#include <statewalk/search/detail/tree_search.hpp>

namespace statewalk::detail {

/// Iterative deepening: depth-first rounds under a rising bound on cost plus heuristic. Each bound
/// is the least estimate that the last round cut, so every solution of a round is optimal. If the
/// `optimum` is known, one round at that cost counts or lists its solutions.
template <Problem P>
ResultOf<P> run_idastar(const P& problem, const Question& question, Job& job,
                        const Listeners<P>& listeners,
                        std::optional<CostOf<P>> optimum = std::nullopt) {
  ResultOf<P> result;
  result.statistics.engine = "idastar";
  Events<P> events(listeners.observer);
  const PrunerMask pruners =
      choose_pruners(PrunerSet<P>::infos(problem), job.options.pruners, question.ask);
  const RepeatCheck check = !optimum                ? RepeatCheck::on_path
                            : listeners.on_solution ? RepeatCheck::failures
                                                    : RepeatCheck::memo;
  std::optional<CostOf<P>> threshold = optimum;
  if (!optimum) {
    for (const StateOf<P>& start : starts_of(problem)) {
      const CostOf<P> estimate = heuristic_of(problem, start);
      if (!threshold || estimate < *threshold) threshold = estimate;
    }
  }

  result.status = Status::unsolvable;
  while (threshold && *threshold <= static_cast<CostOf<P>>(question.bound)) {
    TreeSearch<P, CostBound<P>> round{problem,
                                      job,
                                      events,
                                      result.statistics,
                                      pruners,
                                      check,
                                      {*threshold, question.bound},
                                      harvest_for(question, listeners)};
    const Halt halt = round.run();
    round.harvest.best = threshold;
    round.harvest.deliver(problem, halt, result);
    if (result.status != Status::unsolvable) break;
    threshold = round.bound.next_threshold();
  }
  return result;
}

}  // namespace statewalk::detail
