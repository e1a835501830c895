#pragma once

// Small random graphs as problems, and their answers by trying every path.

#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include <statewalk/core/replay.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk::test {

/// Has loops, parallel arcs, several goals and several starts, which may coincide.
struct Digraph {
  using State = int;
  using Transition = int;  // An arc's place among its tail's.

  struct Arc {
    int head;
    Depth weight;
  };

  std::vector<std::vector<Arc>> arcs;
  std::vector<int> starts;
  std::vector<bool> goals;

  /// Each arc's weight is one of `weights`.
  Digraph(unsigned seed, const std::vector<Depth>& weights) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t end) { return static_cast<int>(random() % end); };
    arcs.resize(1 + below(9));
    for (auto& from : arcs) {
      for (int n = below(5); n > 0; --n) {
        from.push_back({below(arcs.size()), weights[below(weights.size())]});
      }
      goals.push_back(below(6) == 0);
    }
    for (int n = below(3) == 0 ? 3 : 1; n > 0; --n) starts.push_back(below(arcs.size()));
  }

  [[nodiscard]] const std::vector<int>& initials() const { return starts; }
  [[nodiscard]] bool is_goal(int at) const { return goals[at]; }
  void transitions(int at, auto&& offer) const {
    for (int i = 0; i < static_cast<int>(arcs[at].size()); ++i) offer(i);
  }
  [[nodiscard]] int apply(int at, int arc) const { return arcs[at][arc].head; }

  /// The number of paths to a goal that repeat no state, by their weight.
  [[nodiscard]] std::map<Depth, std::uint64_t> paths_from(const std::vector<int>& origins) const {
    std::map<Depth, std::uint64_t> paths;
    for (const int origin : origins) extend(origin, 0, 1U << origin, paths);
    return paths;
  }

  /// `unbounded` if no goal can be reached.
  [[nodiscard]] Depth distance_from(const std::vector<int>& origins) const {
    const auto paths = paths_from(origins);
    return paths.empty() ? unbounded : paths.begin()->first;
  }

 private:
  void extend(int at, Depth weight, unsigned used, std::map<Depth, std::uint64_t>& paths) const {
    if (goals[at]) ++paths[weight];
    for (const Arc& arc : arcs[at]) {
      if ((used >> arc.head & 1U) != 0) continue;
      extend(arc.head, weight + arc.weight, used | 1U << arc.head, paths);
    }
  }
};

/// Steps east and south across a square, from one corner to the other.
struct Lattice {
  struct State {
    int row;
    int col;
  };
  using Transition = bool;

  int side;

  static State initial() { return {0, 0}; }
  [[nodiscard]] bool is_goal(State at) const { return at.row == side && at.col == side; }
  void transitions(State at, auto&& offer) const {
    offer(false, at.col < side);
    offer(true, at.row < side);
  }
  static State apply(State at, bool south) { return {at.row + south, at.col + !south}; }
};

/// A job with all that it refers to.
struct OwnJob {
  Options options;
  detail::Budget budget{options.limits};
  detail::Workspace workspace{};
  detail::Job job{options, budget, workspace};
};

template <Problem P>
bool ends_in_goal(const P& problem, const Path<TransitionOf<P>>& path) {
  const auto states = replay(problem, path);
  return states && problem.is_goal(states->back());
}

/// Tallies a search's events.
template <Problem P>
struct EventTally {
  std::uint64_t generated = 0;
  std::map<std::string_view, std::uint64_t> cuts;
  std::vector<NodeId> entered;
  bool parents_were_entered = true;

  ObserverOf<P> observer{
      .generate =
          [this](NodeId, const StateOf<P>&, const std::optional<Arrival<TransitionOf<P>>>& from) {
            ++generated;
            if (from && std::ranges::count(entered, from->parent) != 1)
              parents_were_entered = false;
          },
      .cut = [this](NodeId, std::string_view pruner) { ++cuts[pruner]; },
      .enter = [this](NodeId node) { entered.push_back(node); }};

  bool agrees_with(const Statistics& statistics, std::uint64_t nodes) {
    return parents_were_entered && generated == nodes &&
           std::ranges::all_of(statistics.cuts,
                               [&](const Cuts& row) { return cuts[row.pruner] == row.nodes; });
  }
};

}  // namespace statewalk::test
