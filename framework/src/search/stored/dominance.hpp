#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include <statewalk/search/detail/store/expander.hpp>

#include "search/store/state_store.hpp"

namespace statewalk::detail {

/// Finds dominated states. States that differ only in marked fields form a class, which a store of
/// its own numbers. For each class it keeps the Pareto front: the states that no other matches in
/// every marked field and in cost.
class Dominance {
 public:
  /// Null unless the search may use the problem's marks.
  static std::unique_ptr<Dominance> of(const StoredSearch& search);

  Dominance(Expander& expander, Job& job);
  Dominance(const Dominance&) = delete;
  Dominance& operator=(const Dominance&) = delete;
  ~Dominance();

  /// Prepares for `admit` to be asked about these states of the search's own store.
  void classify(std::span<const Record> records);

  /// False if the state at `place` among those is dominated. Otherwise it joins the front under the
  /// name `id`, and `displace(id)` hears of each state that it dominates.
  bool admit(std::size_t place, std::uint64_t id, Merit cost, const auto& displace) {
    const std::size_t first = place == 0 ? 0 : merits_.ends[place - 1];
    const std::span<const Merit> own(merits_.values.data() + first, merits_.ends[place] - first);
    Front& front = fronts_[scratch_->batch.numbers[place]];
    const std::size_t width = header + own.size();
    Merit* const begin = entries_.data() + front.first;
    Merit* end = begin + front.size * width;
    // The newest entries are the likeliest to be comparable.
    for (Merit* entry = end; entry != begin;) {
      entry -= width;
      bool is_better = cost > entry[1];
      bool is_worse = cost < entry[1];
      for (std::size_t i = 0; i != own.size(); ++i) {
        is_better |= own[i] > entry[header + i];
        is_worse |= own[i] < entry[header + i];
      }
      if (is_better & is_worse) continue;
      if (!is_better) return false;
      displace(entry[0]);
      end -= width;
      std::copy(end, end + width, entry);
      --front.size;
    }
    Merit* const entry = append(front, width);
    entry[0] = id;
    entry[1] = cost;
    std::ranges::copy(own, entry + header);
    return true;
  }

 private:
  /// An entry is a state's id and the merit of its cost, and then those of its marked fields.
  static constexpr std::size_t header = 2;

  struct Front {
    std::size_t first = 0;  ///< In `entries_`.
    std::uint32_t size = 0;
    std::uint32_t room = 0;
  };

  Merit* append(Front& front, std::size_t width) {
    if (front.size == front.room) {
      const std::size_t before = std::exchange(front.first, entries_.size());
      front.room = std::max(1U, 2 * front.room);
      Merit* const moved = entries_.append(front.room * width);
      std::copy_n(entries_.data() + before, front.size * width, moved);
    }
    return entries_.data() + front.first + front.size++ * width;
  }

  Expander& expander_;
  Budget& budget_;
  const std::unique_ptr<Expander> classes_;
  const StateFormat format_;
  Pooled<Scratch> scratch_;
  Merits merits_;
  Buffer<Front> fronts_;  // By class.
  Buffer<Merit> entries_;
  bool is_intact_ = true;
};

}  // namespace statewalk::detail
