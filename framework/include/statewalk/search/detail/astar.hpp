#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/arena.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/open_list.hpp>
#include <statewalk/search/detail/path_counter.hpp>
#include <statewalk/search/detail/search_tree.hpp>

namespace statewalk::detail {

/// Whether cost `a` is above `b`. Sums of doubles depend on their order, so those that agree to
/// twelve digits are the same cost.
template <class Cost>
constexpr bool dearer(Cost a, Cost b) {
  if constexpr (std::is_integral_v<Cost>) return a > b;
  return a - b > static_cast<Cost>(1e-12) * b;
}

/// A*, and without the heuristic uniform-cost search. A state that is reached more cheaply is
/// opened again, so the heuristic need not be consistent.
template <Problem P>
class BestFirst {
 public:
  BestFirst(const P& problem, const Question& question, Job& job, const Listeners<P>& listeners)
      : problem_(problem),
        question_(question),
        budget_(job.budget),
        informed_(HasHeuristic<P> && job.options.engine != Engine::ucs),
        tree_(problem, question.ask, Recall::index, job, listeners),
        open_(job.budget),
        ceiling_(HasRealCost<P> && question.bound >= unbounded
                     ? std::numeric_limits<Cost>::max() / 4
                     : static_cast<Cost>(std::min(question.bound, unbounded - 1))) {}

  ResultOf<P> run() {
    ResultOf<P> result;
    result.statistics.engine = informed_ ? "astar" : "ucs";
    try {
      if (search()) conclude(result);
    } catch (const std::bad_alloc&) {
      budget_.stop(Stop::memory);
    }
    if (result.status == Status::unknown) result.bound = floor_;
    tree_.finish(result.statistics);
    return result;
  }

 private:
  using Cost = CostOf<P>;
  using Node = typename SearchTree<P>::Node;

  /// False if the budget stopped it.
  bool search() {
    for (StateOf<P>& start : starts_of(problem_)) {
      meet(tree_.root(start), 0, 0,
           [&](const StateOf<P>& state) { return heuristic_of(problem_, state); });
      if (!budget_.spend()) return false;
    }
    for (std::uint64_t taken = 1; !open_.empty(); ++taken) {
      // A long run of stale entries and dead ends spends no nodes.
      if (taken % 4096 == 0 && !budget_.alive()) return false;
      const OpenList::Entry entry = open_.pop();
      const Cost total = OpenList::total_of<Cost>(entry);
      if (dearer(total, ceiling_)) break;
      // A state's latest entry is its cheapest, so any other comes too late.
      if (!std::exchange(is_open_[entry.state], false)) continue;
      floor_ = std::max(floor_, total);
      tree_.enter(entry.state);
      if (problem_.is_goal(tree_[entry.state])) {
        reach_goal(entry.state);
        if (!counts_all()) break;
      }
      if (!budget_.spend(expand(entry.state, total))) return false;
    }
    return true;
  }

  /// Returns the number of nodes generated.
  std::uint64_t expand(StateNumber parent, [[maybe_unused]] Cost total) {
    const StateOf<P>& state = tree_[parent];
    const Cost so_far = costs_[parent];
    const auto children = tree_.expander().children_of(parent);
    for (auto& child : children) {
      const TransitionOf<P>& move = child.move;
      const Cost step = cost_of(problem_, state, move);
      if (!(step >= 0)) throw UsageError("`cost` must return a number that is not negative");
      meet(tree_.node(parent, child), so_far, step, [&](const StateOf<P>& next) {
        if constexpr (HasHeuristicChange<P> && !HasRealCost<P>) {
          // An estimate of zero may stand for a negative one, which the change would refer to.
          if constexpr (std::is_integral_v<decltype(problem_.heuristic_change(state, move))>) {
            if (total > so_far) return total - so_far + problem_.heuristic_change(state, move);
          }
        }
        return heuristic_of(problem_, next);
      });
    }
    return children.size();
  }

  /// `heuristic(state)` is called only for a node that is worth it.
  template <class Heuristic>
  void meet(const Node& node, Cost before, Cost step, Heuristic heuristic) {
    // Clamping keeps the sums from overflowing, and past the ceiling all values are alike.
    const Cost beyond = 2 * std::max<Cost>(ceiling_, 0) + 1;
    const Cost cost = before + std::min(step, beyond);
    const StateNumber parent = node.parent;
    StateNumber index = node.known;
    if (index != no_state && !dearer(costs_[index], cost)) {
      if (counts_all() && !dearer(cost, costs_[index])) note_step(parent, index, before);
      return tree_.cut_as_repeat(node);
    }
    if (dearer(cost, ceiling_)) return tree_.cut_by_bound(node);
    if (index == no_state && tree_.prunes(node, steps_left(cost))) return;
    const Cost estimate =
        informed_ ? std::min(std::max<Cost>(0, heuristic(node.state)), beyond) : 0;
    if (dearer(cost + estimate, ceiling_)) return tree_.cut_by_bound(node);

    if (index == no_state) {
      costs_.push_back(cost);
      is_open_.push_back(true);
      index = tree_.add(node);
    } else {
      costs_[index] = cost;
      is_open_[index] = true;
      tree_.reroute(node);
    }
    open_.push(OpenList::entry(cost + estimate, estimate, index));
    if (counts_all()) {
      paths_.reset(index);
      note_step(parent, index, before);
    }
  }

  [[nodiscard]] Depth steps_left([[maybe_unused]] Cost cost) const {
    if constexpr (HasCost<P>) return unbounded;
    return question_.bound - static_cast<Depth>(cost);
  }

  [[nodiscard]] bool counts_all() const { return question_.counts && question_.max_solutions > 1; }

  void note_step(StateNumber from, StateNumber to, Cost before) {
    // A step too cheap to show in the sums could close a cycle, as one of no cost can.
    paths_.add_step(from, to, !dearer(costs_[to], before));
  }

  /// The first goal is optimal. Counting goes on until nothing as cheap is left.
  void reach_goal(StateNumber index) {
    tree_.goal(index);
    if (goal_ == no_state) {
      goal_ = index;
      floor_ = ceiling_ = costs_[index];
    }
    if (counts_all()) paths_.add_goal(index);
  }

  void conclude(ResultOf<P>& result) {
    if (goal_ == no_state) {
      result.status = Status::unsolvable;
      return;
    }
    if (counts_all()) {
      const std::optional<Count> count = paths_.count(question_.max_solutions, budget_);
      if (!count) return;
      result.count = *count;
    } else if (question_.counts) {
      result.count = question_.max_solutions;
    }
    set_solution(problem_, tree_.path_to(goal_), result);
  }

  const P& problem_;
  Question question_;
  Budget& budget_;
  bool informed_;
  SearchTree<P> tree_;
  Arena<Cost> costs_;  // The least known, from a start.
  Arena<bool> is_open_;
  OpenList open_;
  PathCounter paths_;
  Cost floor_ = 0;  // No solution costs less,
  Cost ceiling_;    // and none that costs more is wanted.
  StateNumber goal_ = no_state;
};

/// Answers shortest(), or counts the cheapest paths that repeat no state. A heuristic that
/// overestimates may give a dearer path; one of `unbounded` or infinity says there is none.
/// Engine::ucs in the job's options leaves the heuristic out.
template <Problem P>
ResultOf<P> run_astar(const P& problem, const Question& question, Job& job,
                      const Listeners<P>& listeners) {
  return BestFirst<P>(problem, question, job, listeners).run();
}

}  // namespace statewalk::detail
