#pragma once

// Picks the engine for a question. Only engines that a problem's members allow are instantiated.

#include <statewalk/search/cycle_detector.hpp>
#include <statewalk/search/detail/astar.hpp>
#include <statewalk/search/detail/bfs.hpp>
#include <statewalk/search/detail/bidirectional.hpp>
#include <statewalk/search/detail/idastar.hpp>
#include <statewalk/search/detail/layers.hpp>
#include <statewalk/search/dfs.hpp>

namespace statewalk::detail {

/// BFS, uniform-cost search, A* or greedy search. Only the best-first loop keeps every best move,
/// so it also lists for BFS.
template <Problem P>
ResultOf<P> run_best_first(const P& problem, const Question& question, Job& job,
                           const Listeners<P>& listeners, Engine engine) {
  if (listeners.on_solution || ((HasCost<P> || HasHeuristic<P>) && engine != Engine::bfs)) {
    return run_astar(problem, question, job, listeners);
  }
  return run_bfs(problem, question, job, listeners);
}

/// For one solution of any() or at_most(). Either search can be exponentially faster than the
/// other, so they take turns, and the first to finish answers.
template <Problem P>
ResultOf<P> run_bfs_or_dfs(const P& problem, const Question& question, Job& job) {
  ResultOf<P> deep;
  const auto run_deep = [&](std::uint64_t nodes) {
    Budget budget = job.budget.slice(nodes);
    Job attempt{job.options, budget, job.workspace, job.cores};
    deep = run_dfs(problem, question, attempt, {});
    job.budget.absorb(budget);
    return deep.status != Status::unknown;
  };
  ResultOf<P> wide = run_bfs(problem, question, job, {}, std::cref(run_deep));
  if (deep.status == Status::unknown) return wide;
  deep.statistics.reason = "it took turns with bfs, and finished first";
  return deep;
}

/// What Engine::automatic does where its first choice may prove wrong.
template <Problem P>
std::optional<ResultOf<P>> run_adaptively(const P& problem, const Question& question, Job& job,
                                          Engine first_choice) {
  if (first_choice == Engine::bfs && question.ask != Ask::shortest) {
    return run_bfs_or_dfs(problem, question, job);
  }
  if constexpr (!TreeLike<P>) {
    const bool is_bounded = question.ask == Ask::exactly || question.ask == Ask::at_most;
    if (is_bounded && question.counts && question.max_solutions == unlimited) {
      if (auto counted = run_layers(problem, question, job)) {
        counted->statistics.reason = "paths meet, so each state of a depth is expanded once";
        return counted;
      }
      ResultOf<P> result = run_dfs(problem, question, job, {});
      result.statistics.reason = "layers gave up: paths seldom meet, or memory is short";
      return result;
    }
  }
  return std::nullopt;
}

template <Problem P>
ResultOf<P> run_chosen(const P& problem, const Question& question, Job& job,
                       const Listeners<P>& listeners, Engine engine) {
  if (engine == Engine::cycle) return run_cycle_detector(problem, question, job, listeners);
  if (job.options.engine == Engine::automatic && weight_in(job) == 1 && !listeners.on_solution &&
      !listeners.observer) {
    if (auto result = run_adaptively(problem, question, job, engine)) return std::move(*result);
  }
  if (engine == Engine::dfs) return run_dfs(problem, question, job, listeners);
  if (engine == Engine::idastar) return run_idastar(problem, question, job, listeners);
  if constexpr (HasBackward<P>) {
    if (engine == Engine::bidirectional)
      return run_bidirectional(problem, question, job, listeners);
  }
  return run_best_first(problem, question, job, listeners, engine);
}

template <Problem P>
ResultOf<P> run_engine(const P& problem, const Question& question, Job& job,
                       const Listeners<P>& listeners) {
  vet_rules<P>();
  static constexpr Shape shape{HasCost<P>, HasHeuristic<P>, HasReverses<P>, TreeLike<P>,
                               HasBackward<P>};
  const EngineChoice choice =
      choose_engine(job.options.engine, question, static_cast<bool>(listeners.on_solution), shape,
                    weight_in(job));
  ResultOf<P> result = run_chosen(problem, question, job, listeners, choice.engine);
  if (result.statistics.reason.empty()) result.statistics.reason = choice.reason;
  return result;
}

/// Answers `question` with the job's engine, and returns a complete result but for its time.
template <Problem P>
ResultOf<P> run(const P& problem, const Question& question, Job& job,
                const Listeners<P>& listeners) {
  return run_in_job(job, [&] { return run_engine(problem, question, job, listeners); });
}

}  // namespace statewalk::detail
