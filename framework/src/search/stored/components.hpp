#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "search/store/expansion.hpp"

namespace statewalk::detail {

/// The moves out of one state, in the order offered.
struct MovesOut {
  std::span<const StateNumber> to;
  const CostBits* costs;  ///< Only if the problem has costs.
};

/// Finishes each reachable state after the states that it leads to, so that its value can follow
/// from theirs. States on a common cycle are finished together. It is Tarjan's search for strongly
/// connected components, with its own stack. What a value is, a `Rule` says:
///
///     bool enter(StateNumber, bool is_start);   Once a state. False if it is to have no moves.
///     void finish(StateNumber, MovesOut);       A state on no cycle, after its successors.
///     void finish_cycle(span<StateNumber>);     The others, a component at a time.
///     bool goes_on();                           Between two states. False ends the search.
class ComponentSearch {
 public:
  ComponentSearch(Expander& expander, Job& job);

  /// False if the budget or the rule ended it early. A table that meets a limit throws.
  template <class Rule>
  bool run(Rule& rule) {
    for (; start_ != starts_.size(); ++start_) {
      if (marks_[starts_[start_]] == unvisited) enter(starts_[start_], true, rule);
      while (!path_.empty()) {
        if (budget_.stopped() || !rule.goes_on()) return false;
        if (const StateNumber next = next_unvisited(); next != no_state) {
          enter(next, false, rule);
        } else {
          leave(rule);
        }
      }
    }
    return !budget_.stopped();
  }

  [[nodiscard]] const StateStore& store() const { return scratch_->store; }
  /// In the problem's order, with any repeats.
  [[nodiscard]] std::span<const StateNumber> starts() const { return starts_; }
  /// Those of a state that was given its moves. They are valid until the next call.
  MovesOut moves_of(StateNumber state);
  /// Calls `visit(i, moves)` for each `states[i]` in turn. It is quicker than asking for each.
  void for_each_moves(std::span<const StateNumber> states,
                      const std::function<void(std::size_t, MovesOut)>& visit);
  /// After the rule has ended the search: calls `visit(states)` with the unfinished states, and
  /// again with those that its call of `for_each_moves` has met, until there are no more. That is
  /// breadth-first, in batches, and finishes none. False if the budget ended it early.
  bool for_each_unfinished(const std::function<void(std::span<const StateNumber>)>& visit);
  /// The states of a component count as finished only after `finish_cycle`.
  [[nodiscard]] bool is_finished(StateNumber state) const { return marks_[state] >= finished_leaf; }
  /// During `finish_cycle`: the place of an unfinished state in the component.
  [[nodiscard]] std::uint32_t place_in_cycle(StateNumber state) const {
    return marks_[state] - cycle_mark_;
  }

  /// The moves from a start to the state being entered or finished.
  [[nodiscard]] std::size_t depth() const { return path_.size(); }
  /// During `enter`, at a depth above 0: the cost of the last of them, if the problem has costs.
  [[nodiscard]] CostBits last_cost() const {
    const Frame& frame = path_.end()[-1];
    return has_costs_ ? (costs_.end() - frame.moves)[frame.next - 1] : CostBits{};
  }
  /// The way from a start to where the search stands: each state, and the move that led to it or,
  /// for the start, its place.
  [[nodiscard]] std::vector<std::pair<StateNumber, Choice>> path() const;
  /// The state that closed the first cycle, or no_state.
  [[nodiscard]] StateNumber first_on_cycle() const { return first_on_cycle_; }
  /// The nodes whose state was stored already.
  [[nodiscard]] std::uint64_t repeats() const { return nodes_ - store().size(); }
  /// The moves so far that led to a state with moves which another path had led to.
  [[nodiscard]] std::uint64_t meetings() const { return meetings_; }
  /// The share of the tree of all paths that lies behind the search, if sibling subtrees are of one
  /// size. It is Knuth's estimate.
  [[nodiscard]] double share_done() const;

  /// For a result that outlives the search.
  [[nodiscard]] std::shared_ptr<const StateStore> keep_store() const {
    return {scratch_.keep(), &store()};
  }
  /// Leaves the tables to the next search instead.
  void give_back() { scratch_.give_back(); }

 private:
  /// A state that is entered and not finished has its place in `open_`, plus one, as its mark.
  using Mark = std::uint32_t;
  static constexpr Mark unvisited = 0;
  static constexpr Mark finished = ~Mark{0};
  static constexpr Mark finished_leaf = finished - 1;

  struct Frame {
    StateNumber state;
    Mark low;  ///< The least mark that it is known to lead to; `finished` if it leads to none.
    std::uint32_t moves;
    std::uint32_t next = 0;
  };

  template <class Rule>
  void enter(StateNumber state, bool is_start, Rule& rule) {
    if (rule.enter(state, is_start)) {
      const Batch& batch = expansion_.successors_of(state);
      budget_.count_expanded(1);
      nodes_ += batch.size;
      static_cast<void>(budget_.spend(batch.size));
      if (batch.size != 0) return push(state, batch);
    }
    rule.finish(state, {});
    marks_[state] = finished_leaf;
  }

  void push(StateNumber state, const Batch& batch) {
    std::fill_n(marks_.append(batch.fresh.size()), batch.fresh.size(), unvisited);
    if (to_.size() > spare_moves + 2 * store().size()) drop_held_moves();
    hold(batch);
    open_.push_back(state);
    marks_[state] = static_cast<Mark>(open_.size());
    path_.push_back({state, finished, static_cast<std::uint32_t>(batch.size)});
  }

  void hold(const Batch& batch) {
    std::copy_n(batch.numbers.data(), batch.size, to_.append(batch.size));
    if (has_costs_) std::copy_n(batch.costs.data(), batch.size, costs_.append(batch.size));
  }

  /// Passes over the top frame's moves to states that have been entered.
  StateNumber next_unvisited() {
    Frame& frame = path_.end()[-1];
    if (to_.empty()) hold(moves_again(frame.state));
    const StateNumber* const to = to_.end() - frame.moves;
    while (frame.next != frame.moves) {
      const StateNumber next = to[frame.next++];
      const Mark mark = marks_[next];
      if (mark == unvisited) return next;
      if (mark >= finished_leaf) {
        meetings_ += mark == finished;
        continue;
      }
      frame.low = std::min(frame.low, mark);
      meetings_ += !steps_back_to(next);
      if (first_on_cycle_ == no_state) first_on_cycle_ = next;
    }
    return no_state;
  }

  [[nodiscard]] bool steps_back_to(StateNumber state) const {
    return state == path_.end()[-1].state || (path_.size() > 1 && state == path_.end()[-2].state);
  }

  template <class Rule>
  void leave(Rule& rule) {
    const Frame frame = path_.end()[-1];
    const Mark own = marks_[frame.state];
    path_.end_at(path_.end() - 1);
    to_.end_at(to_.end() - frame.moves);
    if (has_costs_) costs_.end_at(costs_.end() - frame.moves);
    if (frame.low > own) {
      rule.finish(frame.state, {{to_.end(), frame.moves}, costs_.end()});
      marks_[frame.state] = finished;
      open_.end_at(open_.end() - 1);
    } else if (frame.low == own) {
      const std::span<const StateNumber> members(&open_[own - 1], open_.end());
      cycle_mark_ = own;
      rule.finish_cycle(members);
      for (const StateNumber member : members) marks_[member] = finished;
      open_.end_at(members.data());
    } else {
      path_.end()[-1].low = std::min(path_.end()[-1].low, frame.low);
    }
  }

  const Batch& moves_again(StateNumber state);
  void drop_held_moves();

  /// The path holds its states' moves only while they are few beside the states.
  static constexpr std::size_t spare_moves = std::size_t{1} << 18U;

  Budget& budget_;
  const bool has_costs_;
  Pooled<Scratch> scratch_;
  Expansion expansion_;
  std::vector<StateNumber> starts_;
  std::size_t start_ = 0;
  Buffer<Mark> marks_;
  Buffer<StateNumber> open_;
  Buffer<Frame> path_;
  // The moves of the last frames of the path. The others' are made again on the way back.
  Buffer<StateNumber> to_;
  Buffer<CostBits> costs_;
  bool is_breadth_first_ = false;
  Mark cycle_mark_ = 0;  // The least in the component being finished.
  StateNumber first_on_cycle_ = no_state;
  std::uint64_t nodes_ = 0;
  std::uint64_t meetings_ = 0;
};

}  // namespace statewalk::detail
