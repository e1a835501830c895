#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/harvest.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/node_stack.hpp>
#include <statewalk/search/detail/repeats.hpp>

namespace statewalk::detail {

/// `transitions_after(last, state, offer)` offers what `transitions` does, in the same order, but
/// for the moves that `reverses` rules out after `last`. It only saves the time of asking.
template <class P>
concept HasTransitionsAfter =
    HasReverses<P> && requires(const P& problem, const TransitionOf<P>& last,
                               const StateOf<P>& state, OfferArchetype<TransitionOf<P>> offer) {
      problem.transitions_after(last, state, offer);
    };

/// The depth-first loop, on an explicit stack, under one of the bounds of bounds.hpp.
///
/// Entering a node generates all its children. Each is written to the next free slot, and the slot
/// is kept by adding the verdict to an index, so that neither a cut nor backtracking is a branch.
///
/// Each node then waits for the one before it, as that decides which is next. So a bound whose
/// solutions all have one depth may have several nodes of a frame entered abreast: their work
/// overlaps, cache misses included, and their children make one frame. Each depth is still met from
/// left to right, so the solutions come in the same order.
template <Problem P, class Bound, bool Observed>
class DepthFirst {
 public:
  DepthFirst(const P& problem, const Bound& bound, PrunerMask pruners, RepeatCheck check,
             Budget& budget, Events<P>& events)
      : problem_(problem),
        bound_(bound),
        pruners_(problem, pruners),
        repeats_(check, bound.seeks_cheapest()),
        budget_(budget),
        events_(events),
        stack_{starts_of(problem)} {}

  /// Sets out to search the whole tree.
  void start(Harvest<P> harvest) {
    reset(std::move(harvest));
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

  /// Sets out to search below `prefix`, a node that has been generated and not cut.
  void resume(Harvest<P> harvest, const Route& prefix) {
    reset(std::move(harvest));
    if (!stack_.reserve(prefix.choices.size(), budget_)) return;
    stack_.roots.push_back(prefix.start);
    Mark mark = bound_.root(problem_, stack_.starts[prefix.start]);
    Slot depth = 0;
    [[maybe_unused]] StateOf<P> last =
        walk_route(problem_, prefix, [&](const StateOf<P>& state, const TransitionOf<P>& move) {
          if constexpr (Bound::needs_table) repeats_.enter(state, 0, budget_);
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
    const std::size_t& open = stack_.open;
    while (budget_.spend(0)) {
      if (open == 0) return Halt::exhausted;
      if (run_ration()) return Halt::satisfied;
      if (open == 0 && !budget_.stopped()) return Halt::exhausted;
      if (pause && open != 0 && pause(weight())) return Halt::paused;
    }
    return Halt::stopped;
  }

  /// The nodes that have yet to be entered.
  [[nodiscard]] std::vector<Route> pending() const { return stack_.pending(problem_); }

  Harvest<P>& harvest() { return harvest_; }
  [[nodiscard]] const Harvest<P>& harvest() const { return harvest_; }
  [[nodiscard]] const Bound& bound() const { return bound_; }

  /// Adds the cuts to `statistics`. Call it once, at the end.
  void report(Statistics& statistics) {
    const std::uint64_t beyond_bound = dropped_ - pruners_.total_cuts();
    pruners_.report(problem_, statistics);
    if (beyond_bound != 0) statistics.add_cuts(bound_cut, beyond_bound);
    if (repeated_ != 0) statistics.add_cuts(repeat_cut, repeated_);
  }

 private:
  using Mark = typename Bound::Mark;
  using Stack = NodeStack<P, Mark, Observed>;
  using Node = typename Stack::Node;
  using Step = typename Stack::Step;
  using Slot = typename Stack::Slot;
  /// Passing a small state by reference would keep it out of the registers.
  using StateArgument = std::conditional_t<HasSmallState<P>, StateOf<P>, const StateOf<P>&>;

  static constexpr bool in_place = Stack::in_place;
  static constexpr bool abreast = Bound::may_go_abreast && HasSmallState<P> && !Observed;

  /// The one state that moves are made on, and its node.
  struct Current {
    StateOf<P> state;
    Slot slot;
  };
  /// The children of the nodes being entered, as they are added to the stack.
  struct Brood {
    Depth depth;
    Node* free;
    std::int64_t generated;
  };

  /// About the work of `pending`. Frames that were made abreast are longer, but quick to name.
  [[nodiscard]] std::size_t weight() const {
    const std::size_t plain = stack_.open * stack_.frames[stack_.open - 1].depth;
    if constexpr (abreast) return plain * (1 + bound_.breadth() / 128);
    return plain;
  }

  void reset(Harvest<P> harvest) {
    harvest_ = std::move(harvest);
    bound_.require_length(harvest_.length_needed().value_or(least_));
    stack_.open = 0;
    stack_.roots.clear();
    if constexpr (Bound::needs_table) repeats_.leave(0);
  }

  /// Enters nodes until the budget's ration is spent. True if enough solutions have been found.
  [[gnu::flatten, gnu::noinline]] bool run_ration() {
    const std::int64_t ration = budget_.ration();
    std::int64_t generated = 0;
    std::int64_t kept = 0;
    std::size_t open = stack_.open;
    bool over = false;
    while (open != 0 && generated <= ration) {
      auto& frame = stack_.frames[open - 1];
      const auto [at, first, depth] = frame;
      Slot stop = at + 1;
      if constexpr (abreast) stop = at + std::min<Slot>(bound_.breadth(), first - at);
      frame.next = stop;
      open -= static_cast<std::size_t>(stop == first);

      Brood brood{Depth{depth} + 1, stack_.nodes.data() + first, generated};
      if constexpr (abreast) {
        over = depth == 0 ? enter_abreast<true>(at, stop, 0, brood)
                          : enter_abreast<false>(at, stop, depth, brood);
      } else {
        over = enter(at, depth, brood);
      }
      const auto end = static_cast<Slot>(brood.free - stack_.nodes.data());
      generated = brood.generated;
      kept += end - first;
      if (over) break;
      stack_.frames[open] = {first, end, depth + 1};
      open += static_cast<std::size_t>(end != first);
    }
    stack_.open = open;
    dropped_ += generated - kept;
    static_cast<void>(budget_.spend(generated));
    return over && harvest_.is_enough();
  }

  /// Tests and expands a node. True if the search is over: it has enough solutions, or no memory.
  bool enter(Slot at, Slot depth, Brood& brood) {
    decltype(auto) state = take_state(at, depth);
    if constexpr (Bound::needs_table) {
      if (is_repeat(at, depth, state)) return harvest_.is_enough() || budget_.stopped();
    }
    if constexpr (Observed) events_.enter(stack_.nodes[at].id);
    if (is_last_goal(at, depth, state)) return true;
    if (!bound_.expands(depth)) [[unlikely]] {
      return false;
    }

    if constexpr (in_place) steps_.clear();
    for_each_transition(problem_, state, [&](const TransitionOf<P>& move) {
      if (depth != 0 && bound_.retraces(problem_, state, stack_.nodes[at].step.move, move)) return;
      if constexpr (in_place) {
        steps_.push_back({move, at});  // The state must not change while it is being looked at.
      } else if (make_room(brood, 1)) {
        add_child(state, {move, at}, brood);
      }
    });
    if constexpr (in_place) {
      if (!make_room(brood, std::ssize(steps_))) return true;
      for (const Step& step : steps_) add_child(state, step, brood);
    }
    return false;
  }

  /// The same for the nodes from `at` to `stop`, in passes: the turns of a short loop overlap best.
  template <bool Roots>
  bool enter_abreast(Slot at, Slot stop, Slot depth, Brood& brood) {
    const Step* const end = list_steps<Roots>(at, stop, depth);
    if (end == nullptr || !make_room(brood, end - steps_.data())) return true;
    Node* const nodes = stack_.nodes.data();
    if constexpr (Bound::incremental) {
      for (const Step* step = steps_.data(); step != end; ++step) {
        add_child(nodes[step->parent].state, *step, brood);
      }
    } else {  // A heuristic that is worked out afresh may well be a look-up in a large table.
      Node* made = brood.free;
      for (const Step* step = steps_.data(); step != end; ++step, ++made) {
        const Node& parent = nodes[step->parent];
        made->mark = bound_.step(problem_, parent.mark, parent.state, step->move);
        made->state = successor(problem_, parent.state, step->move);
        made->step = *step;
      }
      brood.generated += made - brood.free;
      for (const Node* child = brood.free; child != made; ++child) {
        const bool kept = survives(*child, child->mark, child->state, brood.depth);
        *brood.free = *child;
        brood.free += static_cast<std::size_t>(kept);
      }
    }
    return false;
  }

  /// Lists the moves from those nodes in `steps_` and returns their end, or null if the search is
  /// over. Nothing branches on whether a move is allowed.
  template <bool Roots>
  const Step* list_steps(Slot at, Slot stop, Slot depth) {
    constexpr int spare = 8;  // Where `transitions` unrolls, this many offers need no check.
    Step* free = steps_.data();
    const Step* full = free + steps_.size() - std::min<std::size_t>(steps_.size(), spare);
    const auto make_spare = [&] {
      if (free >= full) [[unlikely]] {
        free = add_steps(free, spare);
        full = steps_.data() + steps_.size() - spare;
      }
    };
    for (const Node* node = stack_.nodes.data() + at; at != stop; ++at, ++node) {
      if (is_last_goal(at, depth, node->state)) return nullptr;
      make_spare();
      const StateOf<P> state = node->state;
      const TransitionOf<P> last = node->step.move;
      int offers = 0;
      const auto list = [&](const TransitionOf<P>& move, bool allowed = true) {
        if (++offers > spare) make_spare();
        free->move = move;
        free->parent = at;
        free += static_cast<std::size_t>(allowed);
      };
      if constexpr (Roots) {
        problem_.transitions(state, list);
      } else if constexpr (HasTransitionsAfter<P>) {
        problem_.transitions_after(last, state, list);
      } else {
        problem_.transitions(state, [&](const TransitionOf<P>& move, bool allowed = true) {
          list(move, allowed & !bound_.retraces(problem_, state, last, move));
        });
      }
    }
    return free;
  }

  /// Returns the new place of `free`.
  [[gnu::noinline]] Step* add_steps(const Step* free, std::size_t spare) {
    const std::ptrdiff_t used = free - steps_.data();
    steps_.resize(2 * (steps_.size() + spare));
    return steps_.data() + used;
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
  bool make_room(Brood& brood, std::ptrdiff_t slots) {
    std::vector<Node>& nodes = stack_.nodes;
    if (slots < nodes.data() + nodes.size() - brood.free) [[likely]] {
      return true;
    }
    const std::ptrdiff_t used = brood.free - nodes.data();
    if (!stack_.reserve(used + slots, budget_)) return false;
    brood.free = nodes.data() + used;
    return true;
  }

  void add_child(StateOf<P>& from, const Step& step, Brood& brood) {
    const TransitionOf<P>& move = step.move;
    const Node& parent = stack_.nodes[step.parent];
    Node& child = *brood.free;
    const Mark mark = bound_.step(problem_, parent.mark, from, move);
    const auto judge = [&](const StateOf<P>& state) {
      if constexpr (Observed) child.id = events_.child(state, parent.id, move);
      brood.free += static_cast<std::size_t>(survives(child, mark, state, brood.depth));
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
    ++brood.generated;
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
    const auto known = repeats_.enter(state, bound_.spent(node.mark, depth), budget_);
    if (!known) return false;
    harvest_.count += *known;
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
    if (!harvest_.offer(problem_, depth, [&] { return stack_.path_to(at, depth); })) return false;
    if constexpr (Observed) events_.goal(stack_.nodes[at].id);
    if constexpr (Bound::needs_table) repeats_.credit(1);
    if (const auto needed = harvest_.length_needed()) bound_.require_length(*needed);
    return harvest_.is_enough();
  }

  const P& problem_;
  Bound bound_;
  const Depth least_ = bound_.left(0).least;
  PrunerSet<P> pruners_;
  std::conditional_t<Bound::needs_table, Repeats<P>, NoRepeats> repeats_;
  Budget& budget_;
  Events<P>& events_;
  Harvest<P> harvest_;
  Stack stack_;
  std::optional<Current> current_;
  std::vector<Step> steps_;
  std::uint64_t dropped_ = 0;  // By a pruner or the bound.
  std::uint64_t repeated_ = 0;
};

}  // namespace statewalk::detail
