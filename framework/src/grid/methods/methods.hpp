#pragma once

#include <optional>
#include <vector>

#include <statewalk/grid/walk.hpp>
#include <statewalk/search/detail/job.hpp>

// The special methods for self-avoiding walks; docs/walks.md says why each is sound. The two
// `run_` functions are engines, in the sense of search/detail/job.hpp.

namespace statewalk::detail {

/// Whether the methods' assumptions hold: steps north, east, south or west only, one start, a
/// target, no pattern, no demand on the order of solutions, and no pruner of the puzzle's own.
bool methods_apply(const grid::Walk& walk, const Question& question);

/// Combines the methods, cheapest first and deterministically. They must apply.
Result<grid::Direction> run_methods(const grid::Walk& walk, const Question& question, Job& job);

/// Frontier sweeps alone. Throws UsageError if the methods do not apply or the board is too wide.
Result<grid::Direction> run_frontier(const grid::Walk& walk, const Question& question, Job& job);

/// The lengths that the walks from the start to the target have, ascending. Nothing if the
/// methods do not apply, or if that takes more than about a second's work or than `budget` has.
std::optional<std::vector<Depth>> feasible_lengths(const grid::Walk& walk, Budget& budget);

}  // namespace statewalk::detail
