#pragma once

// How a public pruner finds out that a problem's moves break its proof.

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/grid/cell.hpp>
#include <statewalk/prune/detail/pruner_info.hpp>

namespace statewalk::detail {

/// Throws a UsageError saying that `pruner` needs what a move from `from` to `to` breaks.
[[noreturn]] void fail_step(std::string_view pruner, std::string_view needs, grid::Cell from,
                            grid::Cell to);

/// Calls `test(from, to)` with the heads before and after each move, from the states at the first
/// few cells that the problem reaches. That finds slides and leaps at little cost; a rare move,
/// such as a distant portal, is left to `statewalk check`.
template <Problem P>
void sample_steps(const P& problem, const auto& test) {
  // The toolkit's walks know their steps, and switch off the pruners that do not fit.
  if constexpr (!requires { problem.pruner_infos(); }) {
    constexpr std::size_t most_cells = 24;
    std::vector<StateOf<P>> open = starts_of(problem);
    std::vector<grid::Cell> met;
    for (std::size_t i = 0; i < std::min(open.size(), most_cells); ++i) {
      const StateOf<P> state = open[i];
      const grid::Cell from = problem.head(state);
      for_each_transition(problem, state, [&](const TransitionOf<P>& move) {
        StateOf<P> next = successor(problem, state, move);
        const grid::Cell to = problem.head(next);
        test(from, to);
        if (met.size() == most_cells || std::ranges::find(met, to) != met.end()) return;
        met.push_back(to);
        open.push_back(std::move(next));
      });
    }
  }
}

}  // namespace statewalk::detail
