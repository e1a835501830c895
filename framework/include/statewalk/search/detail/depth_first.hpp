#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/harvest.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/repeats.hpp>

namespace statewalk::detail {

/// A state that is cheaper to copy than to move and take back.
template <class P>
concept HasSmallState = std::is_trivially_copyable_v<StateOf<P>> && sizeof(StateOf<P>) <= 32;

/// The depth-first loop, on an explicit stack, under one of the bounds of bounds.hpp.
///
/// Entering a node generates all its children into an arena. Each is written to the next free slot,
/// and the slot is kept by adding the verdict to an index, so that neither a cut nor backtracking
/// is a branch: mispredicted branches are most of the time of a recursive search. A frame is a run
/// of siblings that have yet to be entered. Ancestors stay in the arena, below their children.
template <Problem P, class Bound, bool Observed>
class DepthFirst {
 public:
  DepthFirst(const P& problem, const Bound& bound, PrunerMask pruners, RepeatCheck check,
             Budget& budget, Events<P>& events)
      : problem_(problem),
        bound_(bound),
        pruners_(problem, pruners),
        repeats_(check),
        budget_(budget),
        events_(events),
        starts_(starts_of(problem)) {}

  /// Sets out to search the whole tree.
  void start(Harvest<P> harvest) {
    reset(std::move(harvest));
    for (std::size_t i = 0; i < starts_.size() && reserve(roots_.size()); ++i) {
      const StateOf<P>& state = starts_[i];
      Node root = make_node(state, bound_.root(problem_, state), {});
      if constexpr (Observed) root.id = events_.root(state);
      if (!budget_.spend()) break;
      const bool pruned = pruners_.cuts_root(problem_, state, bound_.left(0));
      if (!pruned && !bound_.exceeded(problem_, root.mark, state, 0, true)) {
        nodes_[roots_.size()] = std::move(root);
        roots_.push_back(i);
      } else {
        ++dropped_;
        report_cut(root, !pruned);
      }
    }
    if (!roots_.empty()) frames_[open_++] = {0, static_cast<Index>(roots_.size()), 0};
  }

  /// Sets out to search below `prefix`, a node that has been generated and not cut.
  void resume(Harvest<P> harvest, const Route& prefix) {
    reset(std::move(harvest));
    if (!reserve(prefix.choices.size())) return;
    roots_.push_back(prefix.start);
    Mark mark = bound_.root(problem_, starts_[prefix.start]);
    Index depth = 0;
    StateOf<P> last =
        walk_route(problem_, prefix, [&](const StateOf<P>& state, const TransitionOf<P>& move) {
          if constexpr (Bound::needs_table) repeats_.enter(state, 0, budget_);
          if constexpr (in_place) current_ = {state, depth};
          trail_[depth] = depth;
          mark = bound_.step(problem_, mark, state, move);
          nodes_[++depth].move = move;
        });
    nodes_[depth] = make_node(last, mark, nodes_[depth].move);
    frames_[open_++] = {depth, depth + 1, depth};
  }

  Halt run(const PauseCheck& pause) {
    while (budget_.spend(0)) {
      if (open_ == 0) return Halt::exhausted;
      if (run_ration()) return Halt::satisfied;
      if (open_ == 0 && !budget_.stopped()) return Halt::exhausted;
      if (pause && open_ != 0 && pause(open_ * frames_[open_ - 1].depth)) return Halt::paused;
    }
    return Halt::stopped;
  }

  /// The nodes that have yet to be entered.
  [[nodiscard]] std::vector<Route> pending() const {
    std::vector<Route> routes;
    for (std::size_t f = 0; f < open_; ++f) {
      for (Index at = frames_[f].next; at < frames_[f].end; ++at) {
        routes.push_back(route_of(problem_, trace(at, frames_[f].depth)));
      }
    }
    return routes;
  }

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
  using Index = std::uint32_t;
  using Mark = typename Bound::Mark;
  template <int>
  struct Absent {};

  static constexpr bool in_place = HasUndo<P> && !HasSmallState<P>;
  /// Children that are not offered after all are worked out and thrown away, to save the branch.
  static constexpr bool branch_free = HasSmallState<P> && !Observed;

  struct Node {
    [[no_unique_address]] std::conditional_t<in_place, Absent<0>, StateOf<P>> state;
    [[no_unique_address]] Mark mark{};
    TransitionOf<P> move{};
    [[no_unique_address]] std::conditional_t<Observed, NodeId, Absent<1>> id{};
  };
  struct Frame {
    Index next;
    Index end;
    Index depth;
  };
  /// The one state that moves are made on, and its depth.
  struct Current {
    StateOf<P> state;
    Index depth;
  };
  /// An expansion under way: the parent, and the arena's free slots.
  struct Expansion {
    Mark mark;
    TransitionOf<P> last;
    [[no_unique_address]] std::conditional_t<Observed, NodeId, Absent<1>> id;
    Depth depth;  // Of the children.
    Node* free;
    std::int64_t generated;
  };

  static Node make_node([[maybe_unused]] const StateOf<P>& state, Mark mark,
                        const TransitionOf<P>& move) {
    if constexpr (in_place) {
      return {{}, mark, move};
    } else {
      return {state, mark, move};
    }
  }

  void reset(Harvest<P> harvest) {
    harvest_ = std::move(harvest);
    bound_.require_length(harvest_.length_needed().value_or(least_));
    open_ = 0;
    roots_.clear();
    if constexpr (Bound::needs_table) repeats_.leave(0);
  }

  /// Makes `slot` a valid index. The trail and the frames are never longer than the arena.
  [[gnu::noinline]] bool reserve(std::size_t slot) {
    if (slot < nodes_.size()) return true;
    const std::size_t size = std::max<std::size_t>(2 * slot, HasSmallState<P> ? 128 : 16);
    if (size > std::numeric_limits<Index>::max()) budget_.stop(Stop::memory);
    if (!budget_.require(size * (sizeof(Node) + sizeof(Frame) + sizeof(Index)))) return false;
    if constexpr (std::default_initializable<StateOf<P>>) {
      nodes_.resize(size);
    } else {
      nodes_.resize(size, make_node(starts_.front(), {}, {}));
    }
    frames_.resize(size);
    trail_.resize(size);
    return true;
  }

  /// Enters nodes until the budget's ration is spent. True if enough solutions have been found.
  [[gnu::flatten, gnu::noinline]] bool run_ration() {
    const std::int64_t ration = budget_.ration();
    std::int64_t generated = 0;
    std::int64_t kept = 0;
    std::size_t open = open_;
    bool enough = false;
    while (open != 0 && generated <= ration) {
      Frame& frame = frames_[open - 1];
      const Index at = frame.next++;
      const Index first = frame.end;
      const Index depth = frame.depth;
      open -= static_cast<std::size_t>(at + 1 == first);
      decltype(auto) state = take_state(at, depth);
      trail_[depth] = at;
      const Node& node = nodes_[at];

      if constexpr (Bound::needs_table) {
        if (is_repeat(node, state, depth)) {
          if ((enough = harvest_.is_enough()) || budget_.stopped()) break;
          continue;
        }
      }
      if constexpr (Observed) events_.enter(node.id);
      if (bound_.accepts(depth) && problem_.is_goal(state)) [[unlikely]] {
        if ((enough = reach_goal(at, depth))) break;
      }
      if (!bound_.expands(depth)) [[unlikely]] {
        continue;
      }

      Expansion expansion{node.mark, node.move, node.id, Depth{depth} + 1, nodes_.data() + first,
                          generated};
      expand(state, expansion);
      const auto end = static_cast<Index>(expansion.free - nodes_.data());
      generated = expansion.generated;
      kept += end - first;
      frames_[open] = {first, end, depth + 1};
      open += static_cast<std::size_t>(end != first);
    }
    open_ = open;
    dropped_ += generated - kept;
    static_cast<void>(budget_.spend(generated));
    return enough;
  }

  decltype(auto) take_state(Index at, Index depth) {
    if constexpr (in_place) {
      if (depth == 0) current_ = {starts_[roots_[at]], 0};
      for (; depth != 0 && current_->depth >= depth; --current_->depth) {
        problem_.undo(current_->state, nodes_[trail_[current_->depth]].move);
      }
      if (depth != 0) detail::advance(problem_, current_->state, nodes_[at].move);
      current_->depth = depth;
      return (current_->state);
    } else {
      return StateOf<P>(std::move(nodes_[at].state));
    }
  }

  void expand(StateOf<P>& state, Expansion& expansion) {
    const auto is_wanted = [&](const TransitionOf<P>& move, bool allowed) -> bool {
      if constexpr (Bound::skips_reversals) {
        return allowed & !((expansion.depth != 1) & problem_.reverses(expansion.last, move));
      } else {
        return allowed;
      }
    };
    if constexpr (in_place) {
      // The state must not change while `transitions` is looking at it.
      moves_.clear();
      problem_.transitions(std::as_const(state),
                           [&](const TransitionOf<P>& move, bool allowed = true) {
                             if (is_wanted(move, allowed)) moves_.push_back(move);
                           });
      for (const TransitionOf<P>& move : moves_) add_child(state, move, true, expansion);
    } else {
      problem_.transitions(std::as_const(state),
                           [&](const TransitionOf<P>& move, bool allowed = true) {
                             const bool real = is_wanted(move, allowed);
                             if (branch_free || real) add_child(state, move, real, expansion);
                           });
    }
  }

  void add_child(StateOf<P>& parent, const TransitionOf<P>& move, bool real, Expansion& expansion) {
    if (expansion.free + 1 >= nodes_.data() + nodes_.size()) [[unlikely]] {
      const auto slot = static_cast<std::size_t>(expansion.free - nodes_.data());
      if (!reserve(slot + 1)) return;
      expansion.free = nodes_.data() + slot;
    }
    Node& child = *expansion.free;
    const Mark mark = bound_.step(problem_, expansion.mark, parent, move);
    child.mark = mark;
    child.move = move;
    bool kept = false;
    if constexpr (in_place) {
      detail::advance(problem_, parent, move);
      kept = judge(child, mark, parent, real, expansion);
      problem_.undo(parent, move);
    } else {
      child.state = successor(problem_, parent, move);
      kept = judge(child, mark, child.state, real, expansion);
    }
    expansion.generated += static_cast<std::int64_t>(real);
    expansion.free += static_cast<std::size_t>(kept);
  }

  /// Whether a child survives the bound and the pruners.
  bool judge(Node& child, Mark mark, const StateOf<P>& state, bool real,
             const Expansion& expansion) {
    if constexpr (Observed) child.id = events_.child(state, expansion.id, child.move);
    const bool within = real & !bound_.exceeded(problem_, mark, state, expansion.depth, real);
    bool kept = within;
    if (pruners_.any_below_root()) {
      kept = within && !pruners_.cuts(problem_, state, bound_.left(expansion.depth));
    }
    if constexpr (Observed) {
      if (!kept) report_cut(child, !within);
    }
    return kept;
  }

  void report_cut([[maybe_unused]] const Node& node, [[maybe_unused]] bool beyond_bound) {
    if constexpr (Observed) {
      if (events_) events_.cut(node.id, beyond_bound ? bound_cut : pruners_.last_cut(problem_));
    }
  }

  [[gnu::noinline]] bool is_repeat(const Node& node, const StateOf<P>& state, Index depth) {
    repeats_.leave(depth);
    const auto known = repeats_.enter(state, bound_.spent(node.mark, depth), budget_);
    if (!known) return false;
    harvest_.count += *known;
    ++repeated_;
    if constexpr (Observed) events_.cut(node.id, repeat_cut);
    return true;
  }

  [[gnu::noinline]] bool reach_goal(Index at, Index depth) {
    if (!harvest_.offer(problem_, depth, [&] { return trace(at, depth); })) return false;
    if constexpr (Observed) events_.goal(nodes_[at].id);
    if constexpr (Bound::needs_table) repeats_.credit(1);
    if (const auto needed = harvest_.length_needed()) bound_.require_length(*needed);
    return harvest_.is_enough();
  }

  /// The path to the node in slot `at`, whose ancestors are on the trail.
  [[gnu::noinline]] Path<TransitionOf<P>> trace(Index at, Index depth) const {
    Path<TransitionOf<P>> path{roots_[depth == 0 ? at : trail_[0]]};
    path.moves.reserve(depth);
    for (Index d = 1; d <= depth; ++d)
      path.moves.push_back(nodes_[d < depth ? trail_[d] : at].move);
    return path;
  }

  const P& problem_;
  Bound bound_;
  const Depth least_ = bound_.left(0).least;
  PrunerSet<P> pruners_;
  std::conditional_t<Bound::needs_table, Repeats<P>, NoRepeats> repeats_;
  Budget& budget_;
  Events<P>& events_;
  const std::vector<StateOf<P>> starts_;
  Harvest<P> harvest_;

  std::vector<Node> nodes_;
  std::vector<Frame> frames_;
  std::size_t open_ = 0;            // Frames in use.
  std::vector<Index> trail_;        // The slot of the entered node at each depth.
  std::vector<std::size_t> roots_;  // Which start each of the first slots holds.
  std::optional<Current> current_;
  std::vector<TransitionOf<P>> moves_;
  std::uint64_t dropped_ = 0;  // By a pruner or the bound.
  std::uint64_t repeated_ = 0;
};

}  // namespace statewalk::detail
