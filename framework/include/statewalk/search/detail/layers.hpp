#pragma once

#include <optional>

#include <statewalk/search/detail/typed_expander.hpp>

namespace statewalk::detail {

/// Counts the solutions of exactly() or at_most() one depth at a time, keeping each state of a
/// depth once, with the number of paths to it. Empty if depth-first search should take over,
/// because paths hardly meet or the layers do not fit in memory.
std::optional<Outcome> count_by_layers(Expander& expander, const Question& question, Job& job);

template <Problem P>
std::optional<ResultOf<P>> run_layers(const P& problem, const Question& question, Job& job) {
  TypedExpander<P> expander(problem, pruners_for(problem, question, job), nullptr, true);
  std::optional<Outcome> outcome = count_by_layers(expander, question, job);
  if (!outcome) return std::nullopt;
  ResultOf<P> result{std::move(*outcome)};
  if constexpr (!HasCost<P>) result.cost = result.length;
  return result;
}

}  // namespace statewalk::detail
