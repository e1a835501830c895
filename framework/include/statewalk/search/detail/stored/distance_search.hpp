#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/stored/database_builder.hpp>

namespace statewalk::detail {

template <class A>
concept HasEntry = requires(const A& abstraction, const StateOf<A>& state) {
  { abstraction.entry(state) } -> std::convertible_to<std::uint64_t>;
  { abstraction.entry_count() } -> std::convertible_to<std::uint64_t>;
};

template <class A>
std::uint64_t entry_of(const A& abstraction, const StateOf<A>& state) {
  if constexpr (HasEntry<A>) {
    return static_cast<std::uint64_t>(abstraction.entry(state));
  } else {
    return static_cast<std::uint64_t>(abstraction.rank(state));
  }
}

/// Finds the distance from an abstraction's starts to all its states, with a bit for each rank.
/// Unlike the engines it keeps no paths and no closed states.
///
/// Its time goes into cache misses. So the states at one distance wait in bins, by rank, since near
/// ranks mostly have near successors; and a batch goes through short loops, whose misses overlap.
template <Problem A>
class DistanceSearch final : public TableFiller {
 public:
  /// `abstraction` must outlive the search.
  explicit DistanceSearch(const A& abstraction)
      : abstraction_(abstraction),
        ranks_(static_cast<std::uint64_t>(abstraction.rank_count())),
        layers_(farthest) {
    while (ranks_ >> bin_bits_ >= most_bins) ++bin_bits_;
  }

  [[nodiscard]] std::uint64_t entry_count() const override {
    if constexpr (HasEntry<A>) return static_cast<std::uint64_t>(abstraction_.entry_count());
    return ranks_;
  }
  [[nodiscard]] std::uint64_t rank_count() const override { return ranks_; }
  [[nodiscard]] int distance() const override { return distance_; }

  bool advance(std::span<std::uint8_t> table, std::span<std::uint64_t> seen) override {
    const Marks marks{seen.data(), ranks_};
    if (!std::exchange(started_, true)) {
      for (StateOf<A>& start : starts_of(abstraction_)) {
        if (HasCost<A> || marks.add(abstraction_.rank(start))) queue(0, std::move(start));
      }
    }
    while (layers_[distance_].size == 0) {
      layers_[distance_] = {};
      if (++distance_ == farthest) return false;
    }
    take_batch();
    if constexpr (HasCost<A>) {
      // A cheaper way may turn up after a state has been queued, so it is marked only now.
      std::erase_if(batch_,
                    [&](const auto& state) { return !marks.add(abstraction_.rank(state)); });
    }
    record(table);
    if constexpr (HasCost<A>) {
      expand_with_costs(marks);
    } else if (distance_ + 1 != farthest) {
      expand(marks);
    }
    return true;
  }

 private:
  static constexpr std::size_t batch_size = std::max<std::size_t>(8192 / sizeof(StateOf<A>), 16);
  static constexpr std::size_t most_bins = 1024;

  struct Layer {
    std::vector<std::vector<StateOf<A>>> bins{};
    std::size_t size = 0;
  };
  struct Marks {
    std::uint64_t* words;
    std::uint64_t ranks;

    [[nodiscard]] bool has(std::uint64_t rank) const {
      if (rank >= ranks) fail_range("rank", rank, ranks);
      return (words[rank / 64] >> rank % 64 & 1U) != 0;
    }
    /// True if it was new.
    [[nodiscard]] bool add(std::uint64_t rank) const {
      const bool is_new = !has(rank);
      words[rank / 64] |= std::uint64_t{1} << rank % 64;
      return is_new;
    }
  };

  void queue(Depth distance, StateOf<A>&& state) {
    Layer& layer = layers_[distance];
    if (layer.bins.empty()) layer.bins.resize((ranks_ >> bin_bits_) + 1);
    const auto rank = static_cast<std::uint64_t>(abstraction_.rank(state));
    if (rank >= ranks_) fail_range("rank", rank, ranks_);
    layer.bins[rank >> bin_bits_].push_back(std::move(state));
    ++layer.size;
  }

  void take_batch() {
    Layer& layer = layers_[distance_];
    batch_.clear();
    while (layer.size != 0 && batch_.size() != batch_size) {
      std::vector<StateOf<A>>& bin = layer.bins[bin_];
      const auto first = bin.end() - std::min(bin.size(), batch_size - batch_.size());
      batch_.insert(batch_.end(), std::make_move_iterator(first),
                    std::make_move_iterator(bin.end()));
      layer.size -= bin.end() - first;
      bin.erase(first, bin.end());
      if (bin.empty()) {
        bin.shrink_to_fit();
        bin_ = (bin_ + 1) % layer.bins.size();
      }
    }
  }

  void record(std::span<std::uint8_t> table) {
    entries_.resize(batch_.size());
    std::transform(batch_.begin(), batch_.end(), entries_.begin(),
                   [&](const StateOf<A>& state) { return entry_of(abstraction_, state); });
    const auto distance = static_cast<std::uint8_t>(distance_);
    for (const std::uint64_t entry : entries_) {
      if (entry >= table.size()) fail_range("entry", entry, table.size());
      table[entry] = std::min(table[entry], distance);
    }
  }

  [[gnu::noinline]] void expand(Marks marks) {
    StateOf<A>* free = children_.data();
    const StateOf<A>* end = free + children_.size();
    for (const StateOf<A>& parent : batch_) {
      const StateOf<A> state = parent;  // A copy that the stores below cannot alias.
      for_each_transition(abstraction_, state, [&](const TransitionOf<A>& move) {
        if (free == end) [[unlikely]] {
          free = add_children();
          end = children_.data() + children_.size();
        }
        *free++ = successor(abstraction_, state, move);
      });
    }
    // Whether a state is new cannot be predicted, so each is stored, and kept by adding the
    // verdict.
    StateOf<A>* kept = children_.data();
    for (StateOf<A>* child = kept; child != free; ++child) {
      StateOf<A> state = std::move(*child);
      const bool is_new = marks.add(abstraction_.rank(state));
      *kept = std::move(state);
      kept += static_cast<std::size_t>(is_new);
    }
    for (StateOf<A>* child = children_.data(); child != kept; ++child) {
      queue(distance_ + 1, std::move(*child));
    }
  }

  /// Returns the first of the new slots.
  [[gnu::noinline]] StateOf<A>* add_children() {
    const std::size_t size = children_.size();
    children_.resize(size + batch_size, batch_.front());
    return children_.data() + size;
  }

  void expand_with_costs(Marks marks) {
    for (const StateOf<A>& state : batch_) {
      for_each_transition(abstraction_, state, [&](const TransitionOf<A>& move) {
        const Depth cost = cost_of(abstraction_, state, move);
        if (cost < 0) throw UsageError("`cost` must return a number that is not negative");
        if (cost >= farthest - distance_) return;
        StateOf<A> next = successor(abstraction_, state, move);
        if (!marks.has(abstraction_.rank(next))) queue(distance_ + cost, std::move(next));
      });
    }
  }

  const A& abstraction_;
  std::uint64_t ranks_;
  unsigned bin_bits_ = 12;  // A bin has the ranks that differ only in these.
  std::vector<Layer> layers_;
  int distance_ = 0;
  std::size_t bin_ = 0;  // The next to take from.
  bool started_ = false;
  std::vector<StateOf<A>> batch_;
  std::vector<std::uint64_t> entries_;
  std::vector<StateOf<A>> children_;
};

}  // namespace statewalk::detail
