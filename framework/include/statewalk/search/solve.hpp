#pragma once

#include <functional>
#include <memory>
#include <utility>

#include <statewalk/core/problem.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/dispatch.hpp>
#include <statewalk/search/observer.hpp>
#include <statewalk/search/options.hpp>

namespace statewalk {

/// Answers `question` about `problem`. Throws UsageError if the options name an engine or pruner
/// that does not fit the question; meeting a limit is no error, but Status::unknown.
template <Problem P>
ResultOf<P> solve(const P& problem, const Question& question, const Options& options = {}) {
  return detail::run_in_own_job(
      options, [&](detail::Job& job) { return detail::run_engine(problem, question, job, {}); });
}

/// The same, telling `observer` of every node.
template <Problem P>
ResultOf<P> solve(const P& problem, const Question& question, const ObserverOf<P>& observer,
                  const Options& options) {
  return detail::run_in_own_job(options, [&](detail::Job& job) {
    return detail::run_engine(problem, question, job, {.observer = &observer});
  });
}

/// Passes each solution in turn to `on_solution`, up to the question's `max_solutions`.
template <Problem P>
ResultOf<P> solve_each(const P& problem, const Question& question,
                       std::function<void(const Path<TransitionOf<P>>&)> on_solution,
                       const Options& options = {}) {
  return detail::run_in_own_job(options, [&](detail::Job& job) {
    return detail::run_engine(problem, question, job, {.on_solution = std::move(on_solution)});
  });
}

}  // namespace statewalk
