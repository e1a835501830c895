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
/// The pruner is asked at every node until it misses a few times in a row. Then it rests for as
/// many nodes as those misses cost. Each further miss doubles the rest, up to a limit at which a
/// pruner that never cuts takes about 2% of the search's time.
///
/// A cut that it rests through is found late, not lost. The nodes below that one are as hopeless,
/// so the pruner wakes to a cut, and goes on cutting until the search has left that subtree.
class Throttle {
 public:
  /// The time from which the pruner is to be asked again.
  [[nodiscard]] std::int64_t due() const { return due_; }

  /// `price()` is called only when a rest is near.
  void record(std::int64_t now, bool has_cut, const auto& price) {
    misses_ = has_cut ? 0 : std::min(misses_ + 1, patience + most_doublings);
    if (misses_ < patience) return;
    const std::int64_t cost = patience * price().nodes;
    credit_ = std::max<std::int64_t>(credit_ - cost, -1);
    if (cost == 0 || credit_ >= 0) {
      misses_ = 0;
    } else {
      due_ = now + (cost << (misses_ - patience));
    }
  }

 private:
  static constexpr int patience = 3;
  static constexpr int most_doublings = 4;

  /// Pays for the first misses, so that a search small enough to draw shows every cut.
  std::int64_t credit_ = 8192;
  std::int64_t due_ = 0;
  int misses_ = 0;
};

}  // namespace statewalk::detail
