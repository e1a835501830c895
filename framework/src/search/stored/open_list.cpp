#include "search/stored/open_list.hpp"

#include <functional>
#include <numeric>
#include <tuple>

namespace statewalk::detail {
namespace {

/// Without branches, since which way a heap's comparison goes cannot be predicted.
constexpr auto comes_later = [](const OpenList::Entry& a, const OpenList::Entry& b) {
  const auto rest = [](const OpenList::Entry& entry) {
    return std::uint64_t{entry.distance} << 32U | ~entry.state;
  };
  return a.priority + static_cast<std::int64_t>(rest(a) > rest(b)) > b.priority;
};

/// Whether the memory limit allows one more item. A full vector doubles its capacity, but at first
/// touches only the half that it copies into, so only that much is required.
template <class T>
bool has_room(const std::vector<T>& items, Budget& budget) {
  return items.size() != items.capacity() || budget.require(items.size() * sizeof(T));
}

}  // namespace

void OpenList::reset(Budget& budget) {
  budget_ = &budget;
  while (occupied_ != 0) retire_bucket(std::countr_zero(occupied_));
  queue_.clear();
  heap_.clear();
  unsorted_.clear();
  floor_ = 0;
  sorted_ = -1;
}

void OpenList::push_slowly(Entry entry) {
  if (!is_in_ring(entry)) {
    if (entry.priority >= (queue_.empty() ? floor_ : queue_.back().priority))
      return queue_.push_back(entry);
    if (heap_.empty()) heap_ceiling_ = entry.priority;
    std::vector<Entry>& entries = entry.priority > heap_ceiling_ ? unsorted_ : heap_;
    if (!has_room(entries, *budget_)) return;
    entries.push_back(entry);
    if (&entries == &heap_) std::ranges::push_heap(heap_, comes_later);
    return;
  }
  const std::size_t slot = static_cast<std::size_t>(entry.priority) % ring_size;
  Bucket& bucket = ring_[slot];
  if (bucket.capacity() == 0) bucket.swap(spare_);
  if (!has_room(bucket, *budget_)) return;
  bucket.push_back({entry.distance, entry.state});
  occupied_ |= std::uint64_t{1} << slot;
}

std::int64_t OpenList::least_in_ring() const {
  if (occupied_ == 0) return std::numeric_limits<std::int64_t>::max();
  return floor_ + std::countr_zero(std::rotr(occupied_, static_cast<int>(floor_ % ring_size)));
}

void OpenList::admit_queued() {
  if (queue_.empty()) return;
  const std::int64_t priority = queue_.front().priority;
  if (priority > least_in_ring() || (!heap_.empty() && priority > heap_.front().priority)) return;
  floor_ = priority;
  for (; !queue_.empty() && queue_.front().priority == priority; queue_.pop_front())
    push(queue_.front());
}

void OpenList::retire_bucket(std::size_t slot) {
  Bucket& bucket = ring_[slot];
  bucket.clear();
  occupied_ &= ~(std::uint64_t{1} << slot);
  if (bucket.capacity() > spare_.capacity()) bucket.swap(spare_);
}

std::int64_t OpenList::pop(Buffer<StateNumber>& states) {
  admit_queued();
  const std::int64_t least = least_in_ring();
  const Entry entry =
      !heap_.empty() && heap_.front().priority < least ? pop_heap() : pop_ring(least);
  states.push_back(entry.state);
  return entry.priority;
}

std::int64_t OpenList::pop_least(Buffer<StateNumber>& states) {
  admit_queued();
  const std::int64_t in_ring = least_in_ring();
  const std::int64_t least = heap_.empty() ? in_ring : std::min(in_ring, heap_.front().priority);
  while (!heap_.empty() && heap_.front().priority == least) states.push_back(pop_heap().state);
  if (in_ring == least) {
    const std::size_t slot = static_cast<std::size_t>(least) % ring_size;
    std::ranges::transform(ring_[slot], states.append(ring_[slot].size()), &Item::state);
    retire_bucket(slot);
    floor_ = least;
  }
  return least;
}

std::size_t OpenList::pop_more(std::int64_t priority, std::size_t most,
                               Buffer<StateNumber>& states) {
  if (most == 0 || least_in_ring() != priority) return 0;
  const std::size_t slot = static_cast<std::size_t>(priority) % ring_size;
  Bucket& bucket = ring_[slot];
  const std::size_t count = std::min(most, bucket.size());
  for (std::size_t i = 0; i != count; ++i) {
    states.push_back(bucket.back().state);
    bucket.pop_back();
  }
  if (bucket.empty()) retire_bucket(slot);
  return count;
}

OpenList::Entry OpenList::pop_heap() {
  std::ranges::pop_heap(heap_, comes_later);
  const Entry entry = heap_.back();
  heap_.pop_back();
  floor_ = std::max(floor_, entry.priority);
  if (heap_.empty() && !unsorted_.empty()) refill_heap();
  return entry;
}

/// The least of a few evenly spaced priorities is above about a ninth of all, so each entry that
/// moves to the heap pays for the reading of nine.
void OpenList::refill_heap() {
  constexpr std::size_t samples = 8;
  heap_ceiling_ = std::numeric_limits<std::int64_t>::max();
  for (std::size_t i = 1; i <= samples; ++i) {
    const Entry& sample = unsorted_[unsorted_.size() * i / (samples + 1)];
    heap_ceiling_ = std::min(heap_ceiling_, sample.priority);
  }
  std::erase_if(unsorted_, [&](const Entry& entry) {
    if (entry.priority <= heap_ceiling_) heap_.push_back(entry);
    return entry.priority <= heap_ceiling_;
  });
  std::ranges::make_heap(heap_, comes_later);
}

OpenList::Entry OpenList::pop_ring(std::int64_t priority) {
  const std::size_t slot = static_cast<std::size_t>(priority) % ring_size;
  Bucket& bucket = ring_[slot];
  // A bucket is sorted only once. A child with the same priority as its parent is no farther from a
  // goal than the parent, so appending it keeps the nearest entry last.
  if (sorted_ != priority && bucket.size() > 1) put_nearest_last(bucket);
  floor_ = sorted_ = priority;
  const Item item = bucket.back();
  bucket.pop_back();
  if (bucket.empty()) retire_bucket(slot);
  return {priority, item.distance, item.state};
}

void OpenList::put_nearest_last(Bucket& bucket) {
  if (std::ranges::is_sorted(bucket, std::greater{}, &Item::distance)) return;
  const auto [nearest, remotest] = std::ranges::minmax(bucket, {}, &Item::distance);
  const std::size_t spread = remotest.distance - nearest.distance;
  if (spread >= bucket.size()) {
    std::ranges::sort(bucket, [](Item a, Item b) {
      return std::tie(a.distance, b.state) > std::tie(b.distance, a.state);
    });
  } else if (budget_->affords(2 * bucket.size() * sizeof(Item))) {
    // A counting sort, since a bucket may hold most of the states in memory.
    std::vector<std::size_t> place(spread + 2);
    for (const Item item : bucket) ++place[remotest.distance - item.distance + 1];
    std::partial_sum(place.begin(), place.end(), place.begin());
    Bucket sorted(bucket.size());
    for (const Item item : bucket) sorted[place[remotest.distance - item.distance]++] = item;
    bucket.swap(sorted);
  }
}

}  // namespace statewalk::detail
