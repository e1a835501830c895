#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/tree/node_stack.hpp>
#include <statewalk/search/detail/tree/repeats.hpp>
#include <statewalk/search/detail/tree/solutions.hpp>

namespace statewalk::detail {

/// Bounded depth-first search on an explicit stack, under one of the bounds of bounds.hpp.
///
/// `run_ration` takes the next node of the top frame. `enter` tests it for a goal and generates all
/// its children. Those that get past the bound and the pruners become the new top frame.
///
/// Each child is written to the next free slot, and the slot is kept by adding 0 or 1 to a pointer,
/// so that neither a cut nor backtracking is a branch for the processor to mispredict.
template <Problem P, class Bound, bool Observed>
class DepthFirst {
 public:
  DepthFirst(const P& problem, const Bound& bound, PrunerMask pruners, const RepeatPolicy& policy,
             Budget& budget, Events<P>& events)
      : problem_(problem),
        bound_(bound),
        pruners_(problem, pruners, &budget),
        repeats_(problem, policy, bound.seeks_cheapest(), budget),
        budget_(budget),
        events_(events),
        stack_{starts_of(problem)} {}

  /// Prepares to search the whole tree.
  void start(Solutions<P> solutions) {
    reset(std::move(solutions));
    std::vector<std::size_t>& roots = stack_.roots;
    for (std::size_t i = 0; i < stack_.starts.size() && stack_.reserve(roots.size(), budget_);
         ++i) {
      const StateOf<P>& state = stack_.starts[i];
      Node& root = stack_.nodes[roots.size()];
      if constexpr (!in_place) root.state = state;
      root.mark = bound_.root(problem_, state);
      if constexpr (Observed) root.id = events_.root(state);
      if (!budget_.spend()) break;
      const bool pruned = pruners_.cuts_root(problem_, state, bound_.left(0));
      if (!pruned && !bound_.exceeded(problem_, root.mark, state, 0)) {
        roots.push_back(i);
      } else {
        ++dropped_;
        report_cut(root, !pruned);
      }
    }
    if (!roots.empty()) stack_.frames[stack_.open++] = {0, static_cast<Slot>(roots.size()), 0};
  }

  /// Prepares to search below `prefix`, a node that has been generated and not cut.
  void resume(Solutions<P> solutions, const Route& prefix) {
    reset(std::move(solutions));
    if (!stack_.reserve(prefix.choices.size(), budget_)) return;
    stack_.roots.push_back(prefix.start);
    Mark mark = bound_.root(problem_, stack_.starts[prefix.start]);
    Slot depth = 0;
    [[maybe_unused]] StateOf<P> last =
        walk_route(problem_, stack_.starts[prefix.start], prefix,
                   [&](const StateOf<P>& state, const TransitionOf<P>& move) {
                     if constexpr (Bound::needs_table) repeats_.enter(state, 0);
                     if constexpr (in_place) current_ = {state, depth};
                     mark = bound_.step(problem_, mark, state, move);
                     stack_.nodes[depth + 1].step = {move, depth};
                     ++depth;
                   });
    if constexpr (!in_place) stack_.nodes[depth].state = std::move(last);
    stack_.nodes[depth].mark = mark;
    stack_.frames[stack_.open++] = {depth, depth + 1, depth};
  }

  Halt run(const PauseCheck& pause) {
    return run_rations(pause, 1, [this](Frame& frame, ChildWriter& children) {
      return enter(frame.next++, frame.depth, children);
    });
  }

  /// The nodes that have yet to be entered.
  [[nodiscard]] std::vector<Route> pending() const { return stack_.pending(problem_); }

  Solutions<P>& solutions() { return solutions_; }
  [[nodiscard]] const Solutions<P>& solutions() const { return solutions_; }
  [[nodiscard]] const Bound& bound() const { return bound_; }

  /// Adds the cuts to `statistics`. Call it once, at the end.
  void report(Statistics& statistics) {
    const std::uint64_t beyond_bound = dropped_ - pruners_.total_cuts();
    pruners_.report(problem_, statistics);
    if (beyond_bound != 0) statistics.add_cuts(bound_cut, beyond_bound);
    if (repeated_ != 0) statistics.add_cuts(repeat_cut, repeated_);
  }

 protected:
  using Mark = typename Bound::Mark;
  using Stack = NodeStack<P, Mark, Observed>;
  using Node = typename Stack::Node;
  using Step = typename Stack::Step;
  using Slot = typename Stack::Slot;
  using Frame = typename Stack::Frame;
  /// Passing a small state by reference would keep it out of the registers.
  using StateArgument = std::conditional_t<HasSmallState<P>, StateOf<P>, const StateOf<P>&>;

  static constexpr bool in_place = Stack::in_place;

  /// The one state that moves are made on, and its node.
  struct Current {
    StateOf<P> state;
    Slot slot;
  };
  /// Where the children of the node being entered go on the stack.
  struct ChildWriter {
    Depth depth;
    Node* free;
    std::int64_t generated;
  };

  void reset(Solutions<P> solutions) {
    solutions_ = std::move(solutions);
    bound_.require_length(solutions_.length_needed().value_or(least_));
    if constexpr (HasUpperBound<P>) bound_.require_cost(solutions_.best, solutions_.ties);
    stack_.open = 0;
    stack_.roots.clear();
    if constexpr (Bound::needs_table) repeats_.leave(0);
  }

  /// Searches until it halts. `enter_next(frame, children)` enters one or more nodes of `frame`.
  /// The cost of `pending`, which `pause` is told, is multiplied by `weight`.
  template <class EnterNext>
  Halt run_rations(const PauseCheck& pause, std::size_t weight, EnterNext enter_next) {
    const std::size_t& open = stack_.open;
    while (budget_.spend(0)) {
      if (open == 0) return Halt::exhausted;
      if (run_ration(enter_next)) return Halt::satisfied;
      if (open == 0 && !budget_.stopped()) return Halt::exhausted;
      assert(budget_.stopped() || stack_.is_consistent());
      if (pause && open != 0 && pause(weight * open * stack_.frames[open - 1].depth)) {
        return Halt::paused;
      }
    }
    return Halt::stopped;
  }

  /// Enters nodes until the budget's ration is spent. True if enough solutions have been found.
  template <class EnterNext>
  [[gnu::flatten, gnu::noinline]] bool run_ration(EnterNext enter_next) {
    const std::int64_t ration = budget_.ration();
    std::int64_t generated = 0;
    std::int64_t kept = 0;
    std::size_t open = stack_.open;
    bool over = false;
    while (open != 0 && generated <= ration) {
      Frame frame = stack_.frames[open - 1];  // A copy, since the stack may grow.
      assert(frame.next < frame.end);
      ChildWriter children{Depth{frame.depth} + 1, stack_.nodes.data() + frame.end, generated};
      over = enter_next(frame, children);
      stack_.frames[open - 1].next = frame.next;
      open -= static_cast<std::size_t>(frame.next == frame.end);

      const auto end = static_cast<Slot>(children.free - stack_.nodes.data());
      generated = children.generated;
      kept += end - frame.end;
      if (over) break;
      assert(open < stack_.frames.size());
      stack_.frames[open] = {frame.end, end, frame.depth + 1};
      open += static_cast<std::size_t>(end != frame.end);
    }
    stack_.open = open;
    dropped_ += generated - kept;
    static_cast<void>(budget_.spend(generated));
    return over && solutions_.is_enough();
  }

  /// Tests and expands a node. True if the search is over: it has enough solutions, or no memory.
  bool enter(Slot at, Slot depth, ChildWriter& children) {
    decltype(auto) state = take_state(at, depth);
    if constexpr (Bound::needs_table) {
      if (is_repeat(at, depth, state)) return solutions_.is_enough() || budget_.stopped();
    }
    if constexpr (Observed) events_.enter(stack_.nodes[at].id);
    if (is_last_goal(at, depth, state)) return true;
    if (!bound_.expands(depth)) [[unlikely]] {
      return false;
    }

    budget_.count_expanded(1);
    if constexpr (in_place) steps_.clear();
    for_each_transition(problem_, state, [&](const TransitionOf<P>& move) {
      if (depth != 0 && bound_.retraces(problem_, state, stack_.nodes[at].step.move, move)) return;
      if constexpr (in_place) {
        steps_.push_back({move, at});  // The state must not change while it is being looked at.
      } else if (make_room(children, 1)) {
        add_child(state, {move, at}, children);
      }
    });
    if constexpr (in_place) {
      if (!make_room(children, std::ssize(steps_))) return true;
      for (const Step& step : steps_) add_child(state, step, children);
    }
    return false;
  }

  decltype(auto) take_state(Slot at, Slot depth) {
    std::vector<Node>& nodes = stack_.nodes;
    if constexpr (in_place) {
      if (depth == 0) {
        current_ = {stack_.starts[stack_.roots[at]], at};
      } else {
        for (Slot& slot = current_->slot; slot != nodes[at].step.parent;
             slot = nodes[slot].step.parent) {
          problem_.undo(current_->state, nodes[slot].step.move);
        }
        detail::advance(problem_, current_->state, nodes[at].step.move);
        current_->slot = at;
      }
      return (current_->state);
    } else {
      return StateOf<P>(std::move(nodes[at].state));
    }
  }

  /// Sees to it that `slots` more children fit, with one slot beyond them.
  bool make_room(ChildWriter& children, std::ptrdiff_t slots) {
    std::vector<Node>& nodes = stack_.nodes;
    if (slots < nodes.data() + nodes.size() - children.free) [[likely]] {
      return true;
    }
    const std::ptrdiff_t used = children.free - nodes.data();
    if (!stack_.reserve(used + slots, budget_)) return false;
    children.free = nodes.data() + used;
    return true;
  }

  void add_child(StateOf<P>& from, const Step& step, ChildWriter& children) {
    const TransitionOf<P>& move = step.move;
    const Node& parent = stack_.nodes[step.parent];
    Node& child = *children.free;
    const Mark mark = bound_.step(problem_, parent.mark, from, move);
    const auto judge = [&](const StateOf<P>& state) {
      if constexpr (Observed) child.id = events_.child(state, parent.id, move);
      children.free += static_cast<std::size_t>(survives(child, mark, state, children.depth));
    };
    if constexpr (in_place) {
      detail::advance(problem_, from, move);
      judge(from);
      problem_.undo(from, move);
    } else {
      StateOf<P> state = successor(problem_, from, move);
      judge(state);
      child.state = std::move(state);
    }
    child.mark = mark;
    child.step = step;
    ++children.generated;
  }

  /// Whether a child gets past the bound and the pruners.
  bool survives(const Node& child, Mark mark, const StateOf<P>& state, Depth depth) {
    const bool within = !bound_.exceeded(problem_, mark, state, depth);
    bool kept = within;
    if (pruners_.any_below_root()) {
      kept = within && !pruners_.cuts(problem_, state, bound_.left(depth));
    }
    if (Observed && !kept) report_cut(child, !within);
    return kept;
  }

  void report_cut([[maybe_unused]] const Node& node, [[maybe_unused]] bool beyond_bound) {
    if constexpr (Observed) {
      if (events_) events_.cut(node.id, beyond_bound ? bound_cut : pruners_.last_cut(problem_));
    }
  }

  [[gnu::noinline]] bool is_repeat(Slot at, Slot depth, const StateOf<P>& state) {
    const Node& node = stack_.nodes[at];
    repeats_.leave(depth);
    const auto known = repeats_.enter(state, bound_.spent(node.mark, depth));
    if (!known) return false;
    add_paths(solutions_.count, *known, solutions_.wanted.modulus);
    ++repeated_;
    if constexpr (Observed) events_.cut(node.id, repeat_cut);
    return true;
  }

  /// Takes the node's solution, if it has one. True if no more are wanted.
  bool is_last_goal(Slot at, Slot depth, const StateOf<P>& state) {
    if (bound_.accepts(depth) && problem_.is_goal(state)) [[unlikely]] {
      return reach_goal(at, depth, state);
    }
    return false;
  }

  [[gnu::noinline]] bool reach_goal(Slot at, Slot depth, StateArgument goal) {
    if (!bound_.admits(problem_, stack_.nodes[at].mark, goal)) return false;
    if (!solutions_.offer(problem_, stack_.starts, depth,
                          [&] { return stack_.path_to(at, depth); }))
      return false;
    if (solutions_.best) budget_.publish_longest(*solutions_.best);
    if constexpr (Observed) events_.goal(stack_.nodes[at].id);
    if constexpr (Bound::needs_table) repeats_.credit(1);
    if (const auto needed = solutions_.length_needed()) bound_.require_length(*needed);
    if constexpr (HasUpperBound<P>) bound_.require_cost(solutions_.best, solutions_.ties);
    return solutions_.is_enough();
  }

  const P& problem_;
  Bound bound_;
  const Depth least_ = bound_.left(0).least;
  PrunerSet<P> pruners_;
  std::conditional_t<Bound::needs_table, Repeats<P>, NoRepeats> repeats_;
  Budget& budget_;
  Events<P>& events_;
  Solutions<P> solutions_;
  Stack stack_;
  std::optional<Current> current_;
  std::vector<Step> steps_;
  std::uint64_t dropped_ = 0;  // By a pruner or the bound.
  std::uint64_t repeated_ = 0;
};

}  // namespace statewalk::detail
