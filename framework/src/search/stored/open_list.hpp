#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/buffer.hpp>
#include <statewalk/core/detail/marks.hpp>

#include "search/store/key_table.hpp"

namespace statewalk::detail {

/// The frontier of A*: least priority first and, among equals, the state that seems nearest a goal,
/// then the newest. Priorities just above the last one taken go into a ring of buckets, so small
/// integer costs take constant time. Higher ones wait in a queue as long as they come in order,
/// as those of one dear move do. Of all others, the lowest are in a binary heap that stays small
/// enough for the processor's cache, and the rest wait unsorted until that is empty.
class OpenList {
 public:
  struct Entry {
    std::int64_t priority;
    std::uint32_t distance;
    StateNumber state;
  };

  /// For a state whose paths cost at least `total`, of which `estimate` is still to come.
  static Entry entry(std::int64_t total, std::int64_t estimate, StateNumber state) {
    constexpr std::int64_t most = std::numeric_limits<std::uint32_t>::max();
    return {total, static_cast<std::uint32_t>(std::min(estimate, most)), state};
  }

  /// Positive doubles are ordered like their bits. Dropping the lowest lets sums tie that differ
  /// only by rounding.
  static Entry entry(double total, double estimate, StateNumber state) {
    return {std::bit_cast<std::int64_t>(total) >> noise_bits,
            static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(estimate) >> 32U), state};
  }

  /// For a state that goes by a guess of any sign, and by nothing else.
  static Entry entry(double guess, StateNumber state) {
    return {static_cast<std::int64_t>(merit_of(guess, true) >> noise_bits), 0, state};
  }

  /// The `total` of an entry with this priority, rounded down if it is a double.
  template <class Cost>
  static Cost total_of(std::int64_t priority) {
    return std::bit_cast<Cost>(priority << (std::is_integral_v<Cost> ? 0 : noise_bits));
  }

  /// Empties the list for a new search, and keeps its memory.
  void reset(Budget& budget);

  [[nodiscard]] bool empty() const { return occupied_ == 0 && heap_.empty() && queue_.empty(); }
  /// How many entries came out of order. With floating costs, that is nearly all.
  [[nodiscard]] std::size_t scattered() const { return heap_.size() + unsorted_.size(); }
  /// If there is no memory for the entry, stops the budget instead.
  void push(Entry entry) {
    const std::size_t slot = static_cast<std::size_t>(entry.priority) % ring_size;
    Bucket& bucket = ring_[slot];
    if (!is_in_ring(entry) || bucket.size() == bucket.capacity()) return push_slowly(entry);
    bucket.push_back({entry.distance, entry.state});
    occupied_ |= std::uint64_t{1} << slot;
  }
  /// Appends the first state to `states`, and returns its priority.
  std::int64_t pop(Buffer<StateNumber>& states);
  /// The same for every state of the least priority.
  std::int64_t pop_least(Buffer<StateNumber>& states);
  /// After `pop`: appends up to `most` further states of that priority, and returns how many.
  std::size_t pop_more(std::int64_t priority, std::size_t most, Buffer<StateNumber>& states);

 private:
  struct Item {
    std::uint32_t distance;
    StateNumber state;
  };
  using Bucket = std::vector<Item>;

  static constexpr int noise_bits = 10;
  static constexpr int ring_size = 64;

  [[nodiscard]] bool is_in_ring(const Entry& entry) const {
    return static_cast<std::uint64_t>(entry.priority - floor_) < ring_size;
  }
  void push_slowly(Entry entry);
  /// The least priority in the ring; huge if that is empty.
  [[nodiscard]] std::int64_t least_in_ring() const;
  /// If the queue has the least priority, moves the entries that have it to the ring.
  void admit_queued();
  void retire_bucket(std::size_t slot);
  Entry pop_heap();
  void refill_heap();
  Entry pop_ring(std::int64_t priority);
  void put_nearest_last(Bucket& bucket);

  Budget* budget_ = nullptr;
  std::array<Bucket, ring_size> ring_;  // Priorities from `floor_` on, modulo the size.
  std::uint64_t occupied_ = 0;          // A bit for each bucket.
  std::int64_t floor_ = 0;
  std::int64_t sorted_ = -1;  // The priority whose bucket was put in order last.
  Bucket spare_;              // An emptied bucket's memory, for the next one to fill.
  std::deque<Entry> queue_;
  std::vector<Entry> heap_;  // It is empty only if `unsorted_` is.
  std::vector<Entry> unsorted_;
  std::int64_t heap_ceiling_ = 0;  // The priorities above it are unsorted.
};

}  // namespace statewalk::detail
