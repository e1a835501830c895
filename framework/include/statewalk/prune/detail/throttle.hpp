#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>

#include <statewalk/prune/pruner.hpp>

namespace statewalk::detail {

/// What asking a pruner once costs, in the time that plain nodes take.
struct Price {
  std::int64_t nodes = 0;
};

/// A pruner that costs much more than a node, and says how much. It is asked only as often as its
/// Throttle allows. Skipping it is always sound; at a price of zero it is never skipped.
template <class T, class P>
concept ThrottledPruner =
    requires(const T& pruner, const P& problem, const StateOf<P>& state, StepsLeft left) {
      { pruner.price(problem, state, left) } -> std::same_as<Price>;
    };

/// Decides when a ThrottledPruner is next asked, by a clock that counts nodes.
///
/// After a few misses in a row, the pruner rests for as many nodes as it costs, and each further
/// miss doubles the rest. So one that never cuts adds about 1/32 to the search. A cut that it rests
/// through is found late, not lost: the nodes below that one are as hopeless, so when the pruner
/// wakes it cuts, stays awake, and goes on cutting until the search has backed out of the subtree.
class Throttle {
 public:
  /// The time from which the pruner is to be asked again.
  [[nodiscard]] std::int64_t due() const { return due_; }

  void record(std::int64_t now, bool has_cut, Price price) {
    if (warm_up_ > 0) warm_up_ -= price.nodes;
    misses_ = has_cut || warm_up_ > 0 ? 0 : std::min(misses_ + 1, free_misses + 1 + most_doublings);
    due_ = misses_ <= free_misses ? 0 : now + (price.nodes << (misses_ - free_misses - 1));
  }

 private:
  static constexpr int free_misses = 1;
  static constexpr int most_doublings = 5;

  /// There is no rest until this much has been spent, so a search that is small enough to draw
  /// shows every cut.
  std::int64_t warm_up_ = 1 << 13;
  std::int64_t due_ = 0;
  int misses_ = 0;
};

}  // namespace statewalk::detail
