#pragma once

#include <statewalk/walk/detail/run_walk.hpp>

// What can answer a question about a valid walk: the generic engines, and the special methods, of
// which docs/walks.md says why each is sound. The `run_` functions are engines, in the sense of
// search/detail/job.hpp.
//
// The methods see a walk without its OwnRules. Those rules only take solutions away, so a NO
// stands, and so does a solution that the rules accept, even as an optimum.

namespace statewalk::detail {

/// Makes a problem of `walk`, and gives it to the generic engines.
Result<grid::Direction> run_engines(const grid::Walk& walk, const Question& question, Job& job,
                                    const Listeners<grid::Walk>& listeners = {});

/// Whether the methods' assumptions hold: steps north, east, south or west only, one start, a
/// target, no pattern, and no demand on the order of solutions.
bool methods_apply(const grid::Walk& walk, const Question& question);

/// Combines the methods, which must apply, cheapest first and deterministically. What they leave
/// open goes to depth-first search.
Result<grid::Direction> run_methods(const grid::Walk& walk, const Question& question, Job& job);

/// Frontier sweeps alone. Throws UsageError if they cannot answer.
Result<grid::Direction> run_frontier(const grid::Walk& walk, const Question& question, Job& job);

}  // namespace statewalk::detail
