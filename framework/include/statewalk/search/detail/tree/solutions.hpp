#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/search/detail/path_sums.hpp>
#include <statewalk/search/detail/tree/subtrees.hpp>

namespace statewalk::detail {

/// The solutions that a depth-first search has met so far.
template <Problem P>
struct Solutions {
  using Solution = Path<TransitionOf<P>>;

  Wanted wanted{};
  const std::function<void(const Solution&)>* on_solution = nullptr;
  const bool* enough = nullptr;  ///< As in Listeners.

  Count count{};
  std::optional<Solution> path{};
  std::optional<CostOf<P>> best{};
  bool ties = true;  ///< Whether a path that only equals `best` is a solution.

  /// Offers a path of `length` moves, which `trace()` spells out. False if it is not good enough.
  template <class Trace>
  bool offer(const P& problem, [[maybe_unused]] const std::vector<StateOf<P>>& starts, Depth length,
             const Trace& trace) {
    if (wanted.maximises) {
      auto cost = static_cast<CostOf<P>>(length);
      if constexpr (HasCost<P>) {
        const Solution traced = trace();
        cost = cost_from(problem, starts[traced.start], traced.moves);
      }
      if (!best || dearer(cost, *best, wanted.tolerance)) {
        count = 0;
        best = cost;
      } else if (!ties || dearer(*best, cost, wanted.tolerance)) {
        return false;
      }
      ties = wanted.all;
    }
    count += 1;
    if (!wanted.all) path = trace();
    if (on_solution != nullptr) {
      Solution solution = trace();
      (*on_solution)(solution);
      if (!path) path = std::move(solution);
    }
    return true;
  }

  /// Whether the search may end. One that maximises has to see every path, unless it is listing
  /// those of a `best` that an earlier pass found.
  [[nodiscard]] bool is_enough() const {
    if (enough != nullptr && *enough) return true;
    if (wanted.maximises && on_solution == nullptr) return false;
    return wanted.all ? reaches(count, wanted.max_solutions) : count != 0;
  }

  /// Whether `offer` does no more than add one to `count`, however often it is called.
  [[nodiscard]] bool needs_only_count() const {
    return wanted.all && !wanted.maximises && wanted.max_solutions == unlimited &&
           on_solution == nullptr;
  }

  /// The fewest moves that a better or tying path can have.
  [[nodiscard]] std::optional<Depth> length_needed() const {
    if (HasCost<P> || !best) return std::nullopt;
    return static_cast<Depth>(*best) + (ties ? 0 : 1);
  }

  [[nodiscard]] Findings findings(const P& problem, const std::vector<StateOf<P>>& starts) const {
    Findings found{count};
    if (path) found.route = route_from(problem, starts[path->start], *path);
    if (best && count != 0) found.best = *best;
    return found;
  }

  void adopt(const P& problem, const Findings& found) {
    count = found.count;
    if (found.route) path = path_of(problem, *found.route);
    if (found.best) best = std::get<CostOf<P>>(*found.best);
  }

  /// Sets the status, solution and count of `result`.
  void deliver(const P& problem, Halt halt, ResultOf<P>& result) {
    if (wanted.all) {
      result.count = capped(count, wanted.max_solutions);
    }
    if (halt == Halt::stopped) {
      result.status = Status::unknown;
      if (best) result.bound = best;
      if (best && path && !wanted.all) result.best = {std::move(*path), *best};
    } else if (count == 0) {
      result.status = Status::unsolvable;
    } else if (path) {
      set_solution(problem, std::move(*path), result);
    } else {
      result.status = Status::solved;
      result.cost = best.value_or(0);
      if constexpr (!HasCost<P>) result.length = result.cost;
    }
  }
};

}  // namespace statewalk::detail
