#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/core/result.hpp>
#include <statewalk/grid/grid.hpp>
#include <statewalk/prune/pruner.hpp>
#include <statewalk/search/options.hpp>

namespace statewalk::grid {

/// A set of a walk's directions: bit i stands for `neighbourhood[i]`.
using Ways = std::uint16_t;
inline constexpr Ways all_ways = 0xFFFF;

/// A walk under way, as its rule and its own pruners see it.
class WalkView {
 public:
  [[nodiscard]] virtual Cell head() const = 0;
  [[nodiscard]] virtual Depth steps_taken() const = 0;
  /// Whether `at` is on the board, open and not yet visited.
  [[nodiscard]] virtual bool is_free(Cell at) const = 0;

 protected:
  ~WalkView() = default;
};

/// A pruner that a puzzle adds to those of the toolkit. While it is switched on, no walk that it
/// cuts is reported or counted. Several threads may call it at once.
struct WalkPruner {
  std::string_view name;  ///< Must outlive the results: use a literal.
  Questions sound_for;
  std::function<bool(const WalkView&, StepsLeft)> cuts;
};

/// A puzzle about self-avoiding walks, as a value. The toolkit makes a problem of it, sizes its
/// bitboards, and uses each of its special methods wherever that method's assumptions hold.
struct Walk {
  Grid<char> board{};
  std::string walls = "#";  ///< The characters of `board` that a walk cannot enter.
  std::vector<Cell> starts{};
  /// Where a walk ends; it cannot pass through. Without a target it may end anywhere.
  std::optional<Cell> target{};
  /// The steps that exist, at most 16.
  std::vector<Direction> neighbourhood{four_ways.begin(), four_ways.end()};
  /// The ways out of each cell, for one-way cells. Empty, or the size of `board`.
  Grid<Ways> exits{};
  /// The ways allowed at the first step, the second, and so on. Later steps are free.
  std::vector<Ways> pattern{};
  /// Whether the solution must be the first in the order of `starts` and `neighbourhood`.
  bool ordered = false;
  std::vector<WalkPruner> pruners{};  ///< At most 4.
  /// The puzzle's own rule: whether the walk may step to `next`, a free cell that the members above
  /// let it enter. No option turns it off. It must depend on its arguments alone, and several
  /// threads may call it at once.
  std::function<bool(const WalkView&, Cell next)> allows{};

  [[nodiscard]] bool is_open(Cell at) const {
    return board.contains(at) && walls.find(board[at]) == std::string::npos;
  }
};

/// Answers `question` about `walk`. Throws UsageError if the walk breaks a rule given above.
Result<Direction> solve(const Walk& walk, const Question& question, const Options& options = {});

/// The same, passing every solution to `on_solution` in turn.
Result<Direction> solve_each(const Walk& walk, const Question& question,
                             const std::function<void(const Path<Direction>&)>& on_solution,
                             const Options& options = {});

}  // namespace statewalk::grid
