#pragma once

#include <cstddef>

#include <statewalk/search/detail/typed_expander.hpp>

namespace statewalk::detail {

/// Of the expander's starts, those from `first_goal` on are the goals.
Found<Depth> bidirectional(Expander& expander, std::size_t first_goal, const Question& question,
                           Job& job);

/// Finds a path of the fewest transitions by breadth-first search from the starts and from the
/// goals. Pruners are asked only about the starts, as the other side's states have no steps left.
template <HasBackward P>
ResultOf<P> run_bidirectional(const P& problem, const Question& question, Job& job,
                              const Listeners<P>& listeners) {
  TypedExpander<P> expander(problem, pruners_for(problem, question, job), listeners.observer,
                            false);
  const std::size_t first_goal = expander.add_starts(problem.backward().goals);
  return expander.typed(bidirectional(expander, first_goal, question, job));
}

}  // namespace statewalk::detail
