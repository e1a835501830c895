#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

#include <statewalk/search/detail/arena.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/path_counter.hpp>
#include <statewalk/search/detail/search_tree.hpp>

namespace statewalk::detail {

/// Breadth-first search, a layer at a time. States are stored in the order of discovery, so a
/// layer is a range of indices and there is no queue. A state is tested as it is generated, which
/// spares the last and largest layer.
template <Problem P>
class BreadthFirst {
 public:
  BreadthFirst(const P& problem, const Question& question, Job& job, const Listeners<P>& listeners)
      : problem_(problem),
        question_(question),
        budget_(job.budget),
        tree_(problem, question.ask, question.counts ? Recall::index : Recall::presence, job,
              listeners) {}

  ResultOf<P> run() {
    ResultOf<P> result;
    result.statistics.engine = "bfs";
    bool finished = false;
    try {
      finished = search();
    } catch (const std::bad_alloc&) {
      budget_.stop(Stop::memory);
    }
    if (question_.counts) result.count = capped(solutions_, question_.max_solutions);
    if (!finished) {
      if (question_.ask == Ask::shortest) result.bound = static_cast<CostOf<P>>(depth_);
    } else if (goal_ == no_state) {
      result.status = Status::unsolvable;
    } else {
      set_solution(problem_, tree_.path_to(goal_), result);
    }
    tree_.finish(result.statistics);
    return result;
  }

 private:
  using Child = typename SearchTree<P>::Child;
  using Node = typename SearchTree<P>::Node;

  /// False if the budget stopped it.
  bool search() {
    for (StateOf<P>& start : starts_of(problem_)) {
      meet(tree_.root(start));
      const bool alive = budget_.spend();
      if (is_answered()) return true;
      if (!alive) return false;
    }
    while (goal_ == no_state && layer_ != tree_.size() && depth_ < question_.bound) {
      ++depth_;
      const StateNumber first = std::exchange(layer_, static_cast<StateNumber>(tree_.size()));
      if (question_.counts) ways_.release_before(first);
      const auto visit = [this](std::size_t parent, std::span<Child> children) {
        return budget_.spend(adopt(static_cast<StateNumber>(parent), children)) && !is_answered();
      };
      if (!tree_.expander().expand(first, layer_, visit)) return is_answered();
    }
    return true;
  }

  /// Returns the number of children that became nodes.
  std::uint64_t adopt(StateNumber parent, std::span<Child> children) {
    tree_.enter(parent);
    std::uint64_t met = 0;
    while (met != children.size() && !is_answered()) meet(tree_.node(parent, children[met++]));
    return met;
  }

  [[gnu::always_inline]] void meet(const Node& node) {
    const StateNumber parent = node.parent;
    if (node.known != no_state) {
      tree_.cut_as_repeat(node);
      if (question_.counts && node.known >= layer_) count_ways(parent, node.known);
    } else if (depth_ > question_.bound) {
      tree_.cut_by_bound(node);
    } else if (!tree_.prunes(node, question_.bound - depth_)) {
      const bool is_goal = problem_.is_goal(node.state);
      const StateNumber index = tree_.add(node);
      if (is_goal) reach_goal(index);
      if (question_.counts) count_ways(parent, index);
    }
  }

  void reach_goal(StateNumber index) {
    tree_.enter(index);
    tree_.goal(index);
    if (goal_ == no_state) goal_ = index;
  }

  /// Each shortest path to `parent` makes one more to `child`.
  [[gnu::noinline]] void count_ways(StateNumber parent, StateNumber child) {
    if (child == ways_.size()) ways_.push_back(0);
    const Count more = parent == no_state ? 1 : ways_[parent];
    ways_[child] += more;
    if (goal_ != no_state && problem_.is_goal(tree_[child])) solutions_ += more;
  }

  [[nodiscard]] bool is_answered() const {
    return goal_ != no_state && (!question_.counts || reaches(solutions_, question_.max_solutions));
  }

  const P& problem_;
  Question question_;
  Budget& budget_;
  SearchTree<P> tree_;
  Depth depth_ = 0;        // Of the layer being generated,
  StateNumber layer_ = 0;  // which begins here.
  StateNumber goal_ = no_state;
  Arena<Count> ways_;  // When counting: the shortest paths to each state of the last two layers.
  Count solutions_;
};

/// Finds a path of the fewest transitions, at most the question's bound, or counts such paths. That
/// answers shortest() for a problem without `cost`, and gives one solution of any() or at_most().
template <Problem P>
ResultOf<P> run_bfs(const P& problem, const Question& question, Job& job,
                    const Listeners<P>& listeners) {
  return BreadthFirst<P>(problem, question, job, listeners).run();
}

}  // namespace statewalk::detail
