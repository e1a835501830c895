#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "search/store/expansion.hpp"

namespace statewalk::detail {

/// What became of the nodes of a breadth-first or best-first search: counts the engine's own cuts,
/// and tells the observer, if there is one.
class NodeLog {
 public:
  NodeLog(Expander& expander, const StateStore& store)
      : expander_(expander), store_(store), is_observed_(expander.traits().is_observed) {}

  NodeId start(std::size_t place) { return is_observed_ ? expander_.announce_start(place) : 0; }
  NodeId successor(std::uint64_t parent, Choice choice) {
    return is_observed_ ? expander_.announce(store_.record(parent), nodes_[parent], choice) : 0;
  }

  /// Makes `node` the one by which its state is entered.
  void keep(NodeId node, std::uint64_t state) {
    if (!is_observed_) return;
    nodes_.resize(store_.size());
    nodes_[state] = node;
  }

  void enter(std::uint64_t state) { tell(Expander::Event::enter, state); }
  void goal(std::uint64_t state) { tell(Expander::Event::goal, state); }

  void count_repeats(std::uint64_t nodes) { repeats_ += nodes; }
  void cut_as_repeat(NodeId node) {
    ++repeats_;
    if (is_observed_) expander_.tell(Expander::Event::cut, node, repeat_cut);
  }
  void cut_by_bound(NodeId node) {
    ++beyond_bound_;
    if (is_observed_) expander_.tell(Expander::Event::cut, node, bound_cut);
  }

  /// Adds all the cuts, the pruners' too.
  void report(Statistics& statistics) {
    expander_.report(statistics);
    statistics.add_cuts(repeat_cut, repeats_);
    if (beyond_bound_ != 0) statistics.add_cuts(bound_cut, beyond_bound_);
  }

 private:
  void tell(Expander::Event event, std::uint64_t state) {
    if (is_observed_) expander_.tell(event, nodes_[state]);
  }

  Expander& expander_;
  const StateStore& store_;
  const bool is_observed_;
  std::vector<NodeId> nodes_;  // By state.
  std::uint64_t repeats_ = 0;
  std::uint64_t beyond_bound_ = 0;
};

}  // namespace statewalk::detail
