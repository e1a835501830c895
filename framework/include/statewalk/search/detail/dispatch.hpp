#pragma once

// Picks the engine for a question. Only engines that a problem's members allow are instantiated.

#include <statewalk/search/cycle_detector.hpp>
#include <statewalk/search/detail/astar.hpp>
#include <statewalk/search/detail/bfs.hpp>
#include <statewalk/search/detail/idastar.hpp>
#include <statewalk/search/dfs.hpp>

namespace statewalk::detail {

/// BFS, uniform-cost search or A*.
template <Problem P>
ResultOf<P> run_best_first(const P& problem, const Question& question, Job& job,
                           const Listeners<P>& listeners, Engine engine) {
  if constexpr (HasCost<P> || HasHeuristic<P>) {
    if (engine != Engine::bfs) return run_astar(problem, question, job, listeners);
  }
  return run_bfs(problem, question, job, listeners);
}

/// Best-first engines keep no paths but one, so a depth-first pass at the optimum lists them.
template <Problem P>
ResultOf<P> list_optimal(const P& problem, const Question& question, Job& job,
                         const Listeners<P>& listeners, Engine engine) {
  ResultOf<P> first = run_best_first(problem, shortest(question.bound), job, {}, engine);
  if (!first.solved()) return first;
  return run_idastar(problem, question, job, listeners, first.cost);
}

template <Problem P>
ResultOf<P> run_engine(const P& problem, const Question& question, Job& job,
                       const Listeners<P>& listeners) {
  const bool lists = static_cast<bool>(listeners.on_solution);
  const Engine engine = choose_engine(job.options.engine, question, lists,
                                      {HasCost<P>, HasHeuristic<P>, HasReverses<P>, TreeLike<P>});
  if (engine == Engine::cycle) return run_cycle_detector(problem, question, job, listeners);
  if (engine == Engine::dfs) return run_dfs(problem, question, job, listeners);
  if (engine == Engine::idastar) return run_idastar(problem, question, job, listeners);
  if (lists) return list_optimal(problem, question, job, listeners, engine);
  return run_best_first(problem, question, job, listeners, engine);
}

/// Answers `question` with the job's engine, and returns a complete result but for its time.
template <Problem P>
ResultOf<P> run(const P& problem, const Question& question, Job& job,
                const Listeners<P>& listeners) {
  return run_in_job(job, [&] { return run_engine(problem, question, job, listeners); });
}

}  // namespace statewalk::detail
