#pragma once

#include <cstdint>
#include <functional>

#include <statewalk/search/detail/typed_expander.hpp>

namespace statewalk::detail {

/// Another search for the same answer, which may take so many nodes. True if it has the answer.
using Rival = std::function<bool(std::uint64_t nodes)>;

/// Breadth-first search. As it grows it gives `rival`, if there is one, turns of growing length,
/// and it stops, unknown, once that has the answer.
Found<Depth> breadth_first(Expander& expander, const Question& question, Job& job,
                           const Rival& rival);

/// Finds a path of the fewest transitions, at most the question's bound, or counts such paths. That
/// answers shortest() for a problem without `cost`, and gives one solution of any() or at_most().
template <Problem P>
[[gnu::noinline]] ResultOf<P> run_bfs(const P& problem, const Question& question, Job& job,
                                      const Listeners<P>& listeners, const Rival& rival = {}) {
  TypedExpander<P> expander(problem, pruners_for(problem, question, job), listeners.observer, true);
  return expander.typed(breadth_first(expander, question, job, rival));
}

}  // namespace statewalk::detail
