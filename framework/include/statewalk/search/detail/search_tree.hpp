#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/core/detail/rules.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/arena.hpp>
#include <statewalk/search/detail/expander.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/visited.hpp>

namespace statewalk::detail {

/// What breadth-first and best-first search share: the states met, the best parent of each, and
/// the counts of the nodes cut. Moves are not stored, but found again for one path.
template <Problem P>
class SearchTree {
 public:
  using State = StateOf<P>;
  using Move = TransitionOf<P>;
  using Child = typename Expander<P>::Child;

  /// A state that has been generated and looked up, and has yet to be stored or cut.
  struct Node {
    State& state;
    std::uint64_t key;
    StateNumber known;   ///< Where the state is stored, or no_state if it is new.
    StateNumber parent;  ///< no_state for a root.
    NodeId id;
  };

  SearchTree(const P& problem, Ask ask, Recall recall, Job& job, const Listeners<P>& listeners)
      : problem_(problem),
        pruners_(problem, job.options.pruners, ask),
        events_(listeners.observer),
        visited_(problem, recall, job),
        expander_(problem, visited_) {}

  [[nodiscard]] std::size_t size() const { return visited_.size(); }
  const State& operator[](StateNumber index) const { return visited_[index]; }

  Expander<P>& expander() { return expander_; }

  Node root(State& state) {
    visited_.reconsider();
    const std::uint64_t key = visited_.key_of(state);
    return {state, key, visited_.find(state, key), no_state, events_.root(state)};
  }

  Node node(StateNumber parent, Child& child) {
    const NodeId id = events_ ? announce(parent, child) : 0;
    return {child.state, child.key, visited_.find(child.state, child.key), parent, id};
  }

  /// Asks the pruners about a node that may take `steps` more transitions.
  bool prunes(const Node& node, Depth steps) {
    const bool cut = node.parent == no_state ? pruners_.cuts_root(problem_, node.state, {0, steps})
                                             : pruners_.cuts(problem_, node.state, {0, steps});
    if (cut && events_) events_.cut(node.id, pruners_.last_cut(problem_));
    return cut;
  }

  void cut_as_repeat(const Node& node) {
    ++repeats_;
    events_.cut(node.id, repeat_cut);
  }

  void cut_by_bound(const Node& node) {
    ++beyond_bound_;
    events_.cut(node.id, bound_cut);
  }

  /// Takes over the state of a node, which must be new.
  StateNumber add(const Node& node) {
    parents_.push_back(node.parent);
    if (events_) node_ids_.push_back(node.id);
    return visited_.add(std::move(node.state), node.key);
  }

  /// Makes the node the way to its state, which is stored already.
  void reroute(const Node& node) {
    parents_[node.known] = node.parent;
    if (events_) node_ids_[node.known] = node.id;
  }

  void enter(StateNumber index) const {
    if (events_) events_.enter(node_ids_[index]);
  }

  void goal(StateNumber index) const {
    if (events_) events_.goal(node_ids_[index]);
  }

  [[nodiscard]] Path<Move> path_to(StateNumber end) const {
    std::vector<StateNumber> way;
    for (StateNumber at = end; at != no_state; at = parents_[at]) way.push_back(at);
    Path<Move> path;
    const std::vector<State> starts = starts_of(problem_);
    while (!Equal{}(starts.at(path.start), visited_[way.back()])) ++path.start;
    for (std::size_t i = way.size() - 1; i != 0; --i) {
      path.moves.push_back(cheapest_move(visited_[way[i]], visited_[way[i - 1]]));
    }
    return path;
  }

  /// Ends the search and adds its cuts to `statistics`.
  void finish(Statistics& statistics) {
    pruners_.report(problem_, statistics);
    statistics.add_cuts(repeat_cut, repeats_);
    if (beyond_bound_ != 0) statistics.add_cuts(bound_cut, beyond_bound_);
    visited_.recycle();
  }

 private:
  [[gnu::noinline]] NodeId announce(StateNumber parent, const Child& child) {
    return events_.child(child.state, node_ids_[parent], child.move);
  }

  [[nodiscard]] Move cheapest_move(const State& from, const State& to) const {
    std::optional<Move> best;
    for_each_transition(problem_, from, [&](const Move& move) {
      if (best && cost_of(problem_, from, *best) <= cost_of(problem_, from, move)) return;
      if (Equal{}(successor(problem_, from, move), to)) best = move;
    });
    if (!best) fail_replay();
    return *best;
  }

  const P& problem_;
  PrunerSet<P> pruners_;
  Events<P> events_;
  Visited<P> visited_;
  Expander<P> expander_;
  Arena<StateNumber> parents_;
  Arena<NodeId> node_ids_;  // Only for an observer.
  std::uint64_t repeats_ = 0;
  std::uint64_t beyond_bound_ = 0;
};

}  // namespace statewalk::detail
