#pragma once

#include <algorithm>
#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk::detail {

/// A state that is cheap to copy. With `undo` to compete against, it has to be smaller still.
template <class P>
concept HasSmallState =
    std::is_trivially_copyable_v<StateOf<P>> && sizeof(StateOf<P>) <= (HasUndo<P> ? 32 : 64);

/// Whether depth-first search makes and takes back moves on one state, instead of copying it.
template <class P>
concept MovesInPlace = HasUndo<P> && !HasSmallState<P>;

/// The explicit stack of depth-first search. Nodes lie in one array, ancestors below their
/// children. A frame is a run of nodes of one depth that have yet to be entered.
template <Problem P, class Mark, bool Observed>
struct NodeStack {
  using Slot = std::uint32_t;

  static constexpr bool in_place = MovesInPlace<P>;  ///< If so, nodes keep no state.

  template <int>
  struct Absent {};
  /// A move from the node in slot `parent`.
  struct Step {
    TransitionOf<P> move{};
    Slot parent = 0;
  };
  struct Node {
    [[no_unique_address]] std::conditional_t<in_place, Absent<0>, StateOf<P>> state;
    [[no_unique_address]] Mark mark{};
    Step step{};
    [[no_unique_address]] std::conditional_t<Observed, NodeId, Absent<1>> id{};
  };
  struct Frame {
    Slot next;
    Slot end;
    Slot depth;
  };

  std::vector<StateOf<P>> starts;
  std::vector<std::size_t> roots{};  ///< Which start each of the first slots holds.
  std::vector<Node> nodes{};
  std::vector<Frame> frames{};  ///< As many as nodes, which is always enough.
  std::size_t open = 0;         ///< Frames in use.

  /// Whether the open frames are not empty, lie within `nodes`, and rise in slots and in depth.
  [[nodiscard]] bool is_consistent() const {
    for (std::size_t f = 0; f < open; ++f) {
      const Frame& frame = frames[f];
      if (frame.next >= frame.end || frame.end > nodes.size()) return false;
      if (f != 0 && (frame.next < frames[f - 1].end || frame.depth <= frames[f - 1].depth)) {
        return false;
      }
    }
    return true;
  }

  /// Makes `slot` valid, or stops the budget.
  [[gnu::noinline]] bool reserve(std::size_t slot, Budget& budget) {
    if (slot < nodes.size()) return true;
    const std::size_t size = std::max<std::size_t>(2 * slot, HasSmallState<P> ? 128 : 16);
    if (size > std::numeric_limits<Slot>::max()) budget.stop(Stop::memory);
    if (!budget.require(size * (sizeof(Node) + sizeof(Frame)))) return false;
    if constexpr (in_place || std::default_initializable<StateOf<P>>) {
      nodes.resize(size);
    } else {
      nodes.resize(size, Node{starts.front()});
    }
    frames.resize(size);
    return true;
  }

  [[gnu::noinline]] Path<TransitionOf<P>> path_to(Slot at, Slot depth) const {
    std::vector<TransitionOf<P>> moves(depth);
    for (; depth != 0; at = nodes[at].step.parent) {
      assert(nodes[at].step.parent < at);
      moves[--depth] = nodes[at].step.move;
    }
    assert(at < roots.size());
    return {roots[at], std::move(moves)};
  }

  /// The nodes that have yet to be entered.
  [[nodiscard]] std::vector<Route> pending(const P& problem) const {
    std::vector<Route> routes;
    for (std::size_t f = 0; f < open; ++f) {
      for (Slot at = frames[f].next; at < frames[f].end; ++at) {
        const Path<TransitionOf<P>> path = path_to(at, frames[f].depth);
        routes.push_back(route_from(problem, starts[path.start], path));
      }
    }
    return routes;
  }
};

}  // namespace statewalk::detail
