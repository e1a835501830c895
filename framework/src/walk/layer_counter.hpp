#pragma once

#include <cstdint>
#include <optional>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk::detail {

/// Counts the walks of exactly `length` steps, a step at a time. Walks that have the same head and
/// the same free cells have the same future, so each layer keeps one state with their number. It
/// assumes nothing about the neighbourhood or the pattern.
///
/// Unlike run_layers, it asks the pruners before it stores a state, and they cut about half.
template <class P>
class LayerCounter {
 public:
  LayerCounter(const P& problem, Depth length, Job& job)
      : problem_(problem),
        length_(length),
        budget_(job.budget),
        pruners_(problem, std::nullopt, Ask::exactly) {}

  /// Empty if depth-first search has to take over: the walks are too short to merge much, or a
  /// layer has outgrown its table or a count its word.
  std::optional<ResultOf<P>> run() {
    ResultOf<P> result;
    for (const StateOf<P>& start : problem_.initials()) {
      if (!is_crowded(start)) return std::nullopt;
      if (budget_.spend() && !pruners_.cuts_root(problem_, start, {length_, length_}))
        ++layer_[start];
    }
    for (Depth left = length_; left > 0 && !layer_.empty() && !budget_.stopped(); --left) {
      if (!advance(left)) return std::nullopt;
    }
    if (!budget_.stopped()) {
      for (const auto& [state, walks] : layer_) {
        if (problem_.is_goal(state)) result.count += walks;
      }
      result.status = result.count == 0 ? Status::unsolvable : Status::solved;
      if (result.solved()) result.length = result.cost = length_;
    }
    result.statistics.engine = "layers";
    pruners_.report(problem_, result.statistics);
    result.statistics.add_cuts(repeat_cut, merged_);
    return result;
  }

 private:
  using Layer = boost::unordered_flat_map<StateOf<P>, std::uint64_t, Hash, Equal>;
  static constexpr std::size_t most_states = std::size_t{1} << 24U;

  /// A state in a table costs as much as dozens of nodes of depth-first search. That many walks
  /// share a state only where they fill most of the board.
  [[nodiscard]] bool is_crowded(const StateOf<P>& start) const {
    return length_ >= problem_.free_cells(start) * 3 / 4;
  }

  bool advance(Depth left) {
    next_.clear();
    bool fits = true;
    for (const auto& entry : layer_) {
      std::uint64_t generated = 0;
      for_each_transition(problem_, entry.first, [&](const TransitionOf<P>& move) {
        ++generated;
        const StateOf<P> child = successor(problem_, entry.first, move);
        if (pruners_.cuts(problem_, child, {left - 1, left - 1})) return;
        std::uint64_t& walks = next_[child];
        merged_ += static_cast<std::uint64_t>(walks != 0);
        fits = fits && !__builtin_add_overflow(walks, entry.second, &walks);
      });
      budget_.count_expanded(1);
      if (!budget_.spend(generated)) break;
      if (!fits || (next_.size() + 16 >= next_.max_load() && !may_grow())) return false;
    }
    layer_.swap(next_);
    return true;
  }

  [[nodiscard]] bool may_grow() const {
    return next_.size() < most_states &&
           budget_.affords(4 * next_.bucket_count() * sizeof(typename Layer::value_type));
  }

  const P& problem_;
  Depth length_;
  Budget& budget_;
  PrunerSet<P> pruners_;
  Layer layer_;
  Layer next_;
  std::uint64_t merged_ = 0;
};

}  // namespace statewalk::detail
