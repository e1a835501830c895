#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include <statewalk/core/detail/view.hpp>
#include <statewalk/core/problem.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/dispatch.hpp>
#include <statewalk/search/observer.hpp>
#include <statewalk/search/options.hpp>

namespace statewalk {

/// What a callback of `solve_each` may return. After `stop`, the search counts as solved.
enum class AfterSolution : std::uint8_t { go_on, stop };

namespace detail {

template <class F, class Transition>
concept MayStop = std::same_as<std::invoke_result_t<F&, const Path<Transition>&>, AfterSolution>;

/// Returns `search(listeners)`, with listeners that pass each solution to `callback`.
template <class P, class Transition, class Callback>
auto with_callback(Callback& callback, const auto& search) {
  bool enough = false;
  const auto on_solution = [&](const Path<Transition>& path) {
    if constexpr (MayStop<Callback, Transition>) {
      enough = callback(path) == AfterSolution::stop;
    } else {
      callback(path);
    }
  };
  return search(Listeners<P>{.on_solution = on_solution, .enough = &enough});
}

template <Problem P>
ResultOf<P> run_alone(const P& problem, const Question& question, const Options& options,
                      const Listeners<P>& listeners) {
  return in_own_job(options, [&](Job& job) {
    ResultOf<P> result = run_engine(problem, question, job, listeners);
    result.statistics.time = job.budget.elapsed();
    return result;
  });
}

/// Returns `search(listeners)`, and calls `callback(path, cost)` for each better solution.
template <Problem P>
ResultOf<P> with_improvements(const P& problem, const Question& question, auto& callback,
                              const auto& search) {
  std::optional<CostOf<P>> last;
  const std::function on_better = [&](const Path<TransitionOf<P>>& path) {
    const CostOf<P> cost = cost_of(problem, path);
    if (last && (question.ask == Ask::longest ? cost <= *last : cost >= *last)) return;
    last = cost;
    callback(path, cost);
  };
  ResultOf<P> result = search(Listeners<P>{.on_better = &on_better});
  if (result.best) on_better(result.best->path);
  if (result.solved() && !question.counts) on_better(result.path);
  return result;
}

}  // namespace detail

/// Answers `question` about `problem`. Throws UsageError if the options name an engine or pruner
/// that does not fit the question; meeting a limit is no error, but Status::unknown.
template <Problem P>
ResultOf<P> solve(const P& problem, const Question& question, const Options& options = {}) {
  return detail::run_alone(problem, question, options, {});
}

/// The same for rules that have `next`.
template <detail::OneMoveRules Rules>
auto solve(const Rules& rules, const Question& question, const Options& options = {}) {
  return detail::run_alone(detail::view_of(rules), question, options, {});
}

/// The same, telling `observer` of every node.
template <Problem P>
ResultOf<P> solve(const P& problem, const Question& question, const ObserverOf<P>& observer,
                  const Options& options) {
  return detail::run_alone(problem, question, options, {.observer = &observer});
}

/// `solve` as under Options::best_so_far, which calls `on_better(path, cost)` for each solution
/// that is better than those before it. The last is the result's own, or its `best`.
template <Problem P, std::invocable<const Path<TransitionOf<P>>&, CostOf<P>> Callback>
ResultOf<P> solve_anytime(const P& problem, const Question& question, Callback on_better,
                          const Options& options = {}) {
  return detail::with_improvements(problem, question, on_better, [&](const auto& listeners) {
    return detail::run_alone(problem, question, options, listeners);
  });
}

/// Passes each solution in turn to `on_solution`, up to the question's `max_solutions`.
template <Problem P>
ResultOf<P> solve_each(const P& problem, const Question& question,
                       std::function<void(const Path<TransitionOf<P>>&)> on_solution,
                       const Options& options = {}) {
  return detail::run_alone(problem, question, options, {.on_solution = std::move(on_solution)});
}

/// The same with a callback that says whether to go on.
template <Problem P, detail::MayStop<TransitionOf<P>> Callback>
ResultOf<P> solve_each(const P& problem, const Question& question, Callback on_solution,
                       const Options& options = {}) {
  return detail::with_callback<P, TransitionOf<P>>(on_solution, [&](const auto& listeners) {
    return detail::run_alone(problem, question, options, listeners);
  });
}

}  // namespace statewalk
