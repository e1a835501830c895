#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace statewalk {

/// A node of the search tree. A search numbers its nodes from 0, in the order generated.
using NodeId = std::uint64_t;

/// How a node was reached.
template <class Transition>
struct Arrival {
  NodeId parent;
  Transition move;
};

/// Callbacks that watch a search; set any of them. An observed search runs on one thread.
template <class State, class Transition>
struct Observer {
  /// A node exists. A root has no arrival; iterative deepening has new roots for every round.
  std::function<void(NodeId, const State&, const std::optional<Arrival<Transition>>&)> generate{};
  /// The node is dropped, by the named pruner or one of the engine's own checks.
  std::function<void(NodeId, std::string_view pruner)> cut{};
  /// The engine takes the node up, to test it and generate its children.
  std::function<void(NodeId)> enter{};
  /// The node ends a solution or, under longest(), the best path so far.
  std::function<void(NodeId)> goal{};
};

template <class P>
using ObserverOf = Observer<typename P::State, typename P::Transition>;

}  // namespace statewalk
