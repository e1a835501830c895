#pragma once

#include <algorithm>
#include <cstddef>

#include <statewalk/search/detail/tree/bounds.hpp>
#include <statewalk/search/detail/tree/depth_first.hpp>

namespace statewalk::detail {

/// `transitions_after(last, state, offer)` offers what `transitions` does, in the same order, but
/// for the moves that `reverses` rules out after `last`. It only saves the time of asking.
template <class P>
concept HasTransitionsAfter =
    HasReverses<P> && requires(const P& problem, const TransitionOf<P>& last,
                               const StateOf<P>& state, OfferArchetype<TransitionOf<P>> offer) {
      problem.transitions_after(last, state, offer);
    };

/// One round of IDA* that enters several nodes of a frame at a time, for a small state that needs
/// no table.
///
/// In DepthFirst, a node cannot start until the one before it has decided which is next. The nodes
/// of a batch are independent, so their work overlaps, cache misses included. Their children make
/// one frame. Each depth is still met from left to right, and all the solutions of a round have one
/// depth, so they come in the same order as in DepthFirst.
template <Problem P>
class BatchedSearch : public DepthFirst<P, CostBound<P>, false> {
  using Base = DepthFirst<P, CostBound<P>, false>;

 public:
  using Base::Base;

  Halt run(const PauseCheck& pause) {
    // Batches make frames longer, but the nodes of one frame are quick to turn into routes.
    const std::size_t weight = 1 + bound_.batch_size() / 128;
    return this->run_rations(pause, weight, [this](Frame& frame, ChildWriter& children) {
      const Slot first = frame.next;
      frame.next += std::min<Slot>(bound_.batch_size(), frame.end - first);
      return frame.depth == 0 ? enter_batch<true>(first, frame.next, 0, children)
                              : enter_batch<false>(first, frame.next, frame.depth, children);
    });
  }

 private:
  using Base::bound_;
  using Base::problem_;
  using Base::stack_;
  using Base::steps_;
  using typename Base::ChildWriter;
  using typename Base::Frame;
  using typename Base::Node;
  using typename Base::Slot;
  using typename Base::Step;

  /// DepthFirst::enter for the nodes from `at` to `stop`. It works in passes, because the processor
  /// overlaps the iterations of a short loop best.
  template <bool Roots>
  bool enter_batch(Slot at, Slot stop, Slot depth, ChildWriter& children) {
    const Step* const end = list_steps<Roots>(at, stop, depth);
    if (end == nullptr || !this->make_room(children, end - steps_.data())) return true;
    this->budget_.count_expanded(stop - at);
    Node* const nodes = stack_.nodes.data();
    if constexpr (CostBound<P>::incremental) {
      for (const Step* step = steps_.data(); step != end; ++step) {
        this->add_child(nodes[step->parent].state, *step, children);
      }
    } else {  // A heuristic that is worked out afresh may well be a look-up in a large table.
      Node* made = children.free;
      for (const Step* step = steps_.data(); step != end; ++step, ++made) {
        const Node& parent = nodes[step->parent];
        made->mark = bound_.step(problem_, parent.mark, parent.state, step->move);
        made->state = successor(problem_, parent.state, step->move);
        made->step = *step;
      }
      children.generated += made - children.free;
      for (const Node* child = children.free; child != made; ++child) {
        const bool kept = this->survives(*child, child->mark, child->state, children.depth);
        *children.free = *child;
        children.free += static_cast<std::size_t>(kept);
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
      if (this->is_last_goal(at, depth, node->state)) return nullptr;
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
        offer_transitions(problem_, state, list);
      } else if constexpr (HasTransitionsAfter<P>) {
        problem_.transitions_after(last, state, list);
      } else {
        offer_transitions(problem_, state, [&](const TransitionOf<P>& move, bool allowed = true) {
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
};

}  // namespace statewalk::detail
