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

/// The engines that a search may come to. Only they are compiled for it.
struct Reach {
  bool cycle = false;
  bool dfs = false;
  bool idastar = false;
  bool best_first = false;
  bool by_name = false;  ///< Whether the job may ask for an engine.
};
inline constexpr Reach every_engine{true, true, true, true, true};

template <Reach reach, Problem P>
ResultOf<P> run_chosen(const P& problem, const Question& question, Job& job,
                       const Listeners<P>& listeners, Engine engine) {
  if constexpr (reach.cycle) {
    if (engine == Engine::cycle) return run_cycle_detector(problem, question, job, listeners);
  }
  if constexpr (reach.dfs) {
    if (job.options.engine == Engine::automatic && weight_in(job) == 1 && !listeners.on_solution &&
        !listeners.observer) {
      if (auto result = run_adaptively(problem, question, job, engine)) return std::move(*result);
    }
    if (engine == Engine::dfs) return run_dfs(problem, question, job, listeners);
  }
  if constexpr (reach.idastar) {
    if (engine == Engine::idastar) return run_idastar(problem, question, job, listeners);
  }
  if constexpr (reach.by_name && HasBackward<P>) {
    if (engine == Engine::bidirectional)
      return run_bidirectional(problem, question, job, listeners);
  }
  if constexpr (reach.best_first) {
    if (is_best_first(engine)) return run_best_first(problem, question, job, listeners, engine);
  }
  fail_not_compiled(engine);
}

template <Reach reach = every_engine, Problem P>
ResultOf<P> run_engine(const P& problem, const Question& question, Job& job,
                       const Listeners<P>& listeners) {
  vet_rules<P>();
  static constexpr Shape shape{HasCost<P>, HasHeuristic<P>, HasReverses<P>, TreeLike<P>,
                               HasBackward<P>};
  const EngineChoice choice =
      choose_engine(job.options.engine, question, static_cast<bool>(listeners.on_solution), shape,
                    weight_in(job));
  ResultOf<P> result = run_chosen<reach>(problem, question, job, listeners, choice.engine);
  if (result.statistics.reason.empty()) result.statistics.reason = choice.reason;
  return result;
}

template <Reach reach, Problem P>
ResultOf<P> run_within(const P& problem, Question question, Job& job,
                       const Listeners<P>& listeners) {
  return run_in_job(job, [&] { return run_engine<reach>(problem, question, job, listeners); });
}

/// Set by solve_only.hpp, for a plugin that is only asked for its own answers.
template <class P>
inline constexpr bool solves_only = false;

/// Answers `question` with the job's engine, and returns a complete result but for its time.
template <Problem P>
[[gnu::always_inline]] inline ResultOf<P> run(const P& problem, const Question& question, Job& job,
                                              const Listeners<P>& listeners) {
  if constexpr (solves_only<P>) {
    // A puzzle's question is nearly always a constant. Once this is inlined, the compiler drops the
    // other branches before it optimises their engines, which is most of its work.
    constexpr bool deepens = HasHeuristic<P> && HasReverses<P>;
    constexpr Reach for_follow{.cycle = true};
    constexpr Reach for_shortest{.idastar = deepens || TreeLike<P>, .best_first = true};
    constexpr Reach for_others{.dfs = true, .idastar = deepens, .best_first = true};
    switch (question.ask) {
      case Ask::follow:
        return run_within<for_follow>(problem, question, job, listeners);
      case Ask::shortest:
        return run_within<for_shortest>(problem, question, job, listeners);
      default:
        return run_within<for_others>(problem, question, job, listeners);
    }
  } else {
    return run_within<every_engine>(problem, question, job, listeners);
  }
}

}  // namespace statewalk::detail
