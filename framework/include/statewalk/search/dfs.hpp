#pragma once

#include <algorithm>

#include <statewalk/core/detail/slips.hpp>
#include <statewalk/search/detail/engines.hpp>
#include <statewalk/search/detail/tree/tree_search.hpp>

namespace statewalk {
namespace detail {

constexpr RepeatCheck repeat_check_for(Ask ask, bool counts, bool lists) {
  const bool one = !counts && !lists;
  if (one && ask == Ask::any) return RepeatCheck::ever;
  if (one && ask == Ask::at_most) return RepeatCheck::no_deeper;
  if (ask == Ask::any || ask == Ask::longest) return RepeatCheck::on_path;
  return lists ? RepeatCheck::failures : RepeatCheck::memo;
}

template <Problem P>
ResultOf<P> run_dfs(const P& problem, const Question& question, Job& job,
                    const Listeners<P>& listeners, Events<P>& events) {
  if (question.ask == Ask::shortest || question.ask == Ask::follow) fail_depth_first(question.ask);
  ResultOf<P> result;
  result.statistics.engine = "dfs";
  const bool lists = static_cast<bool>(listeners.on_solution);
  using Bound = CompiledBound<P, StepBound<P>>;
  TreeSearch<P, Bound> search{
      problem,
      job,
      events,
      result.statistics,
      choose_pruners(PrunerSet<P>::infos(problem), job.options.pruners, question.ask),
      repeat_check_for(question.ask, question.counts, lists),
      Bound(StepBound<P>{question.ask == Ask::exactly ? question.bound : 0, question.bound,
                         question.ask == Ask::longest && heeds_promises(job.options)}),
      solutions_for(question, listeners)};

  Halt halt = question.bound < 0 ? Halt::exhausted : Halt::satisfied;
  if (halt == Halt::satisfied && lists && question.ask == Ask::longest) {
    // Which paths are the longest is known only at the end, so a first pass finds their length.
    Solutions<P> listing = std::exchange(search.solutions, Solutions<P>{{false, true}});
    halt = search.run() == Halt::stopped ? Halt::stopped : Halt::satisfied;
    listing.best = search.solutions.best;
    search.solutions = std::move(listing);
  }
  if (halt == Halt::satisfied) halt = search.run();
  search.solutions.deliver(problem, halt, result);
  if (result.solved() && question.ask == Ask::exactly) result.length = question.bound;
  result.statistics.tried_paths_on_cycles =
      search.check == RepeatCheck::on_path &&
      std::ranges::count(result.statistics.cuts, repeat_cut, &Cuts::pruner) != 0;
  return result;
}

template <Problem P>
ResultOf<P> run_dfs(const P& problem, const Question& question, Job& job,
                    const Listeners<P>& listeners) {
  Events<P> events(listeners.observer);
  return run_dfs(problem, question, job, listeners, events);
}

}  // namespace detail

/// Bounded depth-first search with the problem's pruners, for exactly, at_most, any and longest.
/// It tries transitions in the order offered. Unlike `solve`, it compiles no other engine.
template <Problem P>
ResultOf<P> depth_first_search(const P& problem, const Question& question,
                               const Options& options = {}) {
  detail::vet_rules<P>();
  ResultOf<P> result = detail::run_in_own_job(
      options, [&](detail::Job& job) { return detail::run_dfs(problem, question, job, {}); });
  detail::reduce_count(question, result);
  return result;
}

}  // namespace statewalk
