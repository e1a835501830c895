#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <statewalk/core/count.hpp>
#include <statewalk/core/detail/budget.hpp>
#include <statewalk/search/detail/path_sums.hpp>
#include <statewalk/search/detail/store/arena.hpp>
#include <statewalk/search/detail/store/expander.hpp>

#include "search/store/key_table.hpp"

namespace statewalk::detail {

/// Collects the last steps of the cheapest paths to each state, and then counts or lists the paths
/// that they form. Counting afterwards makes the order of expansion, and any reopening, irrelevant.
class PathCounter {
 public:
  /// Drops the steps into `state`, which is new or has just been reached more cheaply.
  void reset(StateNumber state);
  /// A step as cheap as any into `to`; from no_state, it makes `to` a start.
  void add_step(StateNumber from, Choice choice, StateNumber to, bool is_free);
  void add_goal(StateNumber state);

  /// The paths from a start to a goal that repeat no state, as `question` counts; empty if the
  /// budget stopped. Linear in the steps, except within cycles of free steps, where it tries each
  /// path.
  [[nodiscard]] std::optional<Count> count(const Question& question, Budget& budget) const;

  /// Passes those paths to `on_route`, in the order of their moves, and counts them in `listed`.
  /// False if the budget stopped. Each step along a path is spent as a node.
  bool list(std::uint64_t most, const OnRoute& on_route, Count& listed, Budget& budget) const;

 private:
  class Tally;

  static constexpr std::size_t no_step = -1;

  struct Step {
    std::size_t next;  ///< Another step into the same state.
    StateNumber from;
    Choice choice;
    bool is_free;
  };

  Arena<Step> steps_;
  Arena<std::size_t> first_step_into_;
  std::vector<StateNumber> goals_;
};

}  // namespace statewalk::detail
