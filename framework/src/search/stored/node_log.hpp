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
  void cut_as_repeat(NodeId node) { cut(node, repeat_cut, repeats_); }
  void cut_by_bound(NodeId node) { cut(node, bound_cut, beyond_bound_); }
  void cut_as_dominated(NodeId node) { cut(node, dominated_cut, dominated_); }
  void cut_for_room(NodeId node) { cut(node, width_cut, dropped_); }
  /// The node that `keep` was given.
  [[nodiscard]] NodeId node_of(std::uint64_t state) const {
    return is_observed_ ? nodes_[state] : 0;
  }

  /// Adds all the cuts, the pruners' too.
  void report(Statistics& statistics) {
    expander_.report(statistics);
    report_own(statistics);
  }
  void report_own(Statistics& statistics) const {
    statistics.add_cuts(repeat_cut, repeats_);
    if (beyond_bound_ != 0) statistics.add_cuts(bound_cut, beyond_bound_);
    if (dominated_ != 0) statistics.add_cuts(dominated_cut, dominated_);
    if (dropped_ != 0) statistics.add_cuts(width_cut, dropped_);
  }

 private:
  void tell(Expander::Event event, std::uint64_t state) {
    if (is_observed_) expander_.tell(event, nodes_[state]);
  }
  void cut(NodeId node, std::string_view name, std::uint64_t& count) {
    ++count;
    if (is_observed_) expander_.tell(Expander::Event::cut, node, name);
  }

  Expander& expander_;
  const StateStore& store_;
  const bool is_observed_;
  std::vector<NodeId> nodes_;  // By state.
  std::uint64_t repeats_ = 0;
  std::uint64_t beyond_bound_ = 0;
  std::uint64_t dominated_ = 0;
  std::uint64_t dropped_ = 0;
};

}  // namespace statewalk::detail
