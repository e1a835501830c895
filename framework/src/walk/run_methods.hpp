#pragma once

#include <statewalk/walk/detail/run_walk.hpp>

// The special methods for self-avoiding walks; docs/walks.md says why each is sound. The two
// `run_` functions are engines, in the sense of search/detail/job.hpp.
//
// The methods see a walk without its OwnRules. Those rules only take solutions away, so a NO
// stands, and so does a solution that the rules accept, even as an optimum.

namespace statewalk::detail {

/// Whether the methods' assumptions hold: steps north, east, south or west only, one start, a
/// target, no pattern, and no demand on the order of solutions.
bool methods_apply(const grid::Walk& walk, const Question& question);

/// Combines the methods, which must apply, cheapest first and deterministically. What they leave
/// open goes to depth-first search.
Result<grid::Direction> run_methods(const grid::Walk& walk, const Question& question, Job& job);

/// Frontier sweeps alone. Throws UsageError if they cannot answer.
Result<grid::Direction> run_frontier(const grid::Walk& walk, const Question& question, Job& job);

}  // namespace statewalk::detail
