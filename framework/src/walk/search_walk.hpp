#pragma once

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/bfs.hpp>
#include <statewalk/search/detail/idastar.hpp>
#include <statewalk/search/dfs.hpp>

#include "walk/layer_counter.hpp"
#include "walk/walk_problem.hpp"

namespace statewalk::detail {

template <class P>
ResultOf<P> search_walk(const P& problem, const Question& question, Job& job,
                        const Listeners<P>& listeners) {
  if (question.ask == Ask::follow) throw UsageError("a walk has choices, so it cannot be followed");
  const bool lists = static_cast<bool>(listeners.on_solution);
  const Engine asked = job.options.engine;
  if constexpr (HasSmallState<P>) {
    if (asked == Engine::automatic && !job.options.pruners && !lists && !listeners.observer &&
        question == exactly(question.bound).counted() && question.bound >= 0) {
      if (auto counted = LayerCounter<P>(problem, question.bound, job).run()) return *counted;
    }
  }
  // Walks are far too many to store, so only an engine that is asked for by name stores them.
  const Engine engine = choose_engine(asked == Engine::automatic ? Engine::dfs : asked, question,
                                      lists, {false, false, false, P::tree_like})
                            .engine;
  if (engine != Engine::dfs && engine != Engine::idastar && !lists) {
    return run_bfs(problem, question, job, listeners);
  }
  if (question.ask == Ask::shortest) return run_idastar(problem, question, job, listeners);
  return run_dfs(problem, question, job, listeners);
}

}  // namespace statewalk::detail
