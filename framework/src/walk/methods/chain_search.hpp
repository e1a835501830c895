#pragma once

#include <optional>
#include <span>
#include <vector>

#include "walk/methods/block_search.hpp"
#include "walk/methods/blocks.hpp"
#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {

/// Searches a chain block by block: its lengths are the sums of the blocks' own. It works in
/// rounds of growing effort, in each of which every method has a turn, so the total is within a
/// constant factor of what the best method for this maze would have taken alone.
class ChainSearch {
 public:
  /// The arguments must outlive this.
  ChainSearch(const Chain& chain, const Backtracker& backtrack, Budget& budget);

  /// `length` must have the parity of the chain's walks, and be at least their shortest.
  Verdict exactly(Depth length);
  /// With `publishes`, the budget hears of each walk as the best so far.
  Verdict longest(bool publishes);

  /// For each block, bounds on its part in any walk that answers what was asked.
  [[nodiscard]] std::vector<Span> spans() const;

  /// Every length that a walk has, by sweeps alone. Nothing if one is too wide or is stopped.
  std::optional<Lengths> all_lengths();

 private:
  /// A walk that it has found, the nearest to what was asked.
  [[nodiscard]] Steps current_walk() const;
  [[nodiscard]] Depth current_length() const;

  Verdict run();
  Verdict bound_by_matching(bool large_blocks);
  Verdict bound_by_period();
  Verdict grow(std::size_t effort);
  Verdict sweep(std::size_t effort);

  [[nodiscard]] Verdict judge_current(std::string_view method) const;
  Verdict assemble();
  bool is_ruled_out();
  bool has_wide_block_open();

  Depth total(auto&& of) const;

  [[nodiscard]] Span possible_hull() const;
  /// Entry i holds the sums of `lengths` over the bridges and the first i blocks.
  std::vector<Lengths> partial_sums(const Lengths& (BlockSearch::*lengths)() const);

  const Chain& chain_;
  const Backtracker& backtrack_;
  Budget& budget_;
  std::vector<BlockSearch> searches_;
  Depth goal_ = unbounded;  ///< Unbounded for the longest.
  bool publishes_ = false;
};

/// Throws UsageError if a block is too wide for a sweep.
void require_sweepable(const Plans& plans, const Budget& budget);

/// Counts the walks through a chain, or those with `lengths`: a frontier sweep with counters for
/// each block, and the product of the results. In each of those walks, the part in block i must
/// have a length in `spans[i]`, and at least one such walk must exist. For a wide block, the sweep
/// alternates with `backtrack` until one of them finishes.
Verdict count_walks(const Chain& chain, std::span<const Span> spans, std::optional<Span> lengths,
                    const Backtracker& backtrack, Budget& budget);

}  // namespace statewalk::detail::methods
