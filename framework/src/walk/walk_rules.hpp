#pragma once

#include <span>
#include <string>
#include <vector>

#include <statewalk/prune/detail/pruner_info.hpp>
#include <statewalk/search/detail/tree/bounds.hpp>
#include <statewalk/search/detail/tree/shallow_search.hpp>
#include <statewalk/walk/walk.hpp>

#include "walk/pruner_list.hpp"

namespace statewalk::detail {

/// Throws UsageError if `walk` breaks one of the rules in its header.
void validate(const grid::Walk& walk);

/// Whether each step has its opposite.
bool is_symmetric(std::span<const grid::Direction> ways);

/// What the problems made of a Walk share, whatever the width of their bitboards. Each adds:
///
///     Cell head(state);  Depth steps_taken(state);  bool is_free(state, Cell);
///     Direction direction(state, transition);  Transition transition(state, Direction);
///
/// and the members that the pruners of walk/pruners.hpp ask for.
class WalkRules {
 public:
  static constexpr bool tree_like = true;

  /// `walk` must be valid, and outlive this.
  explicit WalkRules(const grid::Walk& walk);

  [[nodiscard]] const grid::Walk& walk() const { return walk_; }
  [[nodiscard]] const grid::Grid<char>& board() const { return walk_.board; }
  [[nodiscard]] const std::string& walls() const { return walk_.walls; }
  /// Only for the pruners that need a target, which are switched off if the walk has none.
  [[nodiscard]] grid::Cell target() const { return *walk_.target; }

  [[nodiscard]] MostSteps most_steps() const { return {static_cast<Depth>(board().size())}; }

  [[nodiscard]] static WalkPruners pruners() { return {}; }
  [[nodiscard]] std::span<const PrunerInfo> pruner_infos() const { return infos_; }

 protected:
  /// Whether every walk is a solution, as far as the target and the pruners go.
  [[nodiscard]] bool ends_anywhere() const { return !walk_.target && walk_.pruners.empty(); }

  /// The fewest steps from `at` to the target on an empty board; 0 without a target.
  [[nodiscard]] int distance_from(grid::Cell at) const {
    if (!walk_.target) return 0;
    if (stride_ == 1) return grid::manhattan(at, *walk_.target);
    return long_distance_from(at);
  }

  /// The ways out of an open cell.
  [[nodiscard]] grid::Ways exits_of(grid::Cell at) const {
    return at == walk_.target ? 0 : methods::permitted_exits(walk_, at);
  }

  [[nodiscard]] grid::Ways ways_at_step(std::size_t step) const {
    return step < walk_.pattern.size() ? walk_.pattern[step] : grid::all_ways;
  }

  /// Whether a step that the board and the exits permit may be forbidden by the pattern or the
  /// rule.
  [[nodiscard]] bool has_conditions() const { return has_conditions_; }

  /// The most rows and columns that one step crosses.
  [[nodiscard]] int reach_in_rows() const { return row_stride_; }
  [[nodiscard]] int reach_in_cols() const { return col_stride_; }

 private:
  [[nodiscard]] int long_distance_from(grid::Cell at) const;

  const grid::Walk& walk_;
  std::vector<PrunerInfo> infos_;
  bool has_conditions_ = !walk_.pattern.empty() || walk_.allows;
  int row_stride_ = 1;
  int col_stride_ = 1;
  int stride_ = 1;  // Rows and columns together.
};

}  // namespace statewalk::detail
