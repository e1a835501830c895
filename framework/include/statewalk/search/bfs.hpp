#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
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
  using Node = typename SearchTree<P>::Node;

  /// False if the budget stopped it.
  bool search() {
    for (StateOf<P>& start : starts_of(problem_)) {
      meet(tree_.root(std::move(start)));
      const bool alive = budget_.spend();
      if (is_answered()) return true;
      if (!alive) return false;
    }
    StateNumber next = 0;
    while (goal_ == no_state && next != tree_.size() && depth_ < question_.bound) {
      ++depth_;
      layer_ = static_cast<StateNumber>(tree_.size());
      if (question_.counts) ways_.release_before(next);
      for (; next != layer_; ++next) {
        const bool alive = budget_.spend(expand(next));
        if (is_answered()) return true;
        if (!alive) return false;
      }
    }
    return true;
  }

  /// Returns the number of nodes generated.
  std::uint64_t expand(StateNumber parent) {
    std::uint64_t generated = 0;
    const StateOf<P>& state = tree_[parent];
    tree_.enter(parent);
    for_each_transition(problem_, state, [&](const TransitionOf<P>& move) {
      if (is_answered()) return;
      ++generated;
      meet(tree_.child(parent, state, move));
    });
    return generated;
  }

  void meet(Node&& node) {
    const StateNumber parent = node.parent;
    if (!node.place.is_new()) {
      tree_.cut_as_repeat(node);
      if (question_.counts && node.place.index >= layer_) count_ways(parent, node.place.index);
    } else if (depth_ > question_.bound) {
      tree_.cut_by_bound(node);
    } else if (!tree_.prunes(node, question_.bound - depth_)) {
      const bool is_goal = problem_.is_goal(node.state);
      const StateNumber index = tree_.add(std::move(node));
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
