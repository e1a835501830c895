// Chooses between the special methods and the generic engines.

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/path_sums.hpp>

#include "walk/engines.hpp"
#include "walk/walk_rules.hpp"

namespace statewalk {
namespace detail {
namespace {

Result<grid::Direction> run_chosen(const grid::Walk& walk, const Question& question, Job& job,
                                   const Listeners<grid::Walk>& listeners) {
  validate(walk);
  const Options& options = job.options;
  if (weight_in(job) != 1) throw UsageError("a weight is for A*, and a walk has no `heuristic`");
  if (options.engine == Engine::frontier) {
    if (listeners.on_solution) throw UsageError("the engine 'frontier' cannot list solutions");
    if (options.pruners) choose_pruners(list_pruners(walk), options.pruners, question.ask);
    return run_frontier(walk, question, job);
  }
  // Whoever names pruners wants to see those at work.
  if (engine_in(options) == Engine::automatic && !options.pruners && !listeners.on_solution &&
      methods_apply(walk, question)) {
    return run_methods(walk, question, job);
  }
  return run_engines(walk, question, job, listeners);
}

Result<grid::Direction> choose_and_run(const grid::Walk& walk, const Question& question, Job& job,
                                       const Listeners<grid::Walk>& listeners) {
  Result<grid::Direction> result = run_chosen(walk, question, job, listeners);
  reduce_count(question, result);
  return result;
}

}  // namespace

Result<grid::Direction> run(const grid::Walk& walk, const Question& question, Job& job,
                            const Listeners<grid::Walk>& listeners) {
  return run_in_job(job, [&] { return choose_and_run(walk, question, job, listeners); });
}

}  // namespace detail

Result<grid::Direction> grid::solve_each(
    const Walk& walk, const Question& question,
    const std::function<void(const Path<Direction>&)>& on_solution, const Options& options) {
  return detail::run_in_own_job(options, [&](detail::Job& job) {
    return detail::choose_and_run(walk, question, job, {on_solution});
  });
}

Result<grid::Direction> grid::solve(const Walk& walk, const Question& question,
                                    const Options& options) {
  return solve_each(walk, question, {}, options);
}

}  // namespace statewalk
