#include <functional>
#include <numeric>
#include <tuple>

#include <statewalk/search/detail/open_list.hpp>

namespace statewalk::detail {
namespace {

constexpr auto comes_later = [](const OpenList::Entry& a, const OpenList::Entry& b) {
  return std::tie(a.priority, a.distance, b.state) > std::tie(b.priority, b.distance, a.state);
};

/// Whether the memory limit allows one more item. A full vector doubles its capacity, but at first
/// touches only the half that it copies into, so only that much is required.
template <class T>
bool has_room(const std::vector<T>& items, Budget& budget) {
  return items.size() != items.capacity() || budget.require(items.size() * sizeof(T));
}

}  // namespace

void OpenList::push(Entry entry) {
  if (entry.priority < floor_ || entry.priority - floor_ >= ring_size) {
    if (!has_room(heap_, *budget_)) return;
    heap_.push_back(entry);
    std::ranges::push_heap(heap_, comes_later);
    return;
  }
  const std::size_t slot = static_cast<std::size_t>(entry.priority) % ring_size;
  Bucket& bucket = ring_[slot];
  if (bucket.capacity() == 0) bucket.swap(spare_);
  if (!has_room(bucket, *budget_)) return;
  bucket.push_back({entry.distance, entry.state});
  occupied_ |= std::uint64_t{1} << slot;
}

OpenList::Entry OpenList::pop() {
  if (occupied_ == 0) return pop_heap();
  const std::int64_t least =
      floor_ + std::countr_zero(std::rotr(occupied_, static_cast<int>(floor_ % ring_size)));
  return !heap_.empty() && heap_.front().priority < least ? pop_heap() : pop_ring(least);
}

OpenList::Entry OpenList::pop_heap() {
  std::ranges::pop_heap(heap_, comes_later);
  const Entry entry = heap_.back();
  heap_.pop_back();
  floor_ = std::max(floor_, entry.priority);
  return entry;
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
  if (bucket.empty()) {
    occupied_ &= ~(std::uint64_t{1} << slot);
    if (bucket.capacity() > spare_.capacity()) bucket.swap(spare_);
  }
  return {priority, item.distance, item.state};
}

void OpenList::put_nearest_last(Bucket& bucket) {
  if (std::ranges::is_sorted(bucket, std::greater{}, &Item::distance)) return;
  const auto [nearest, farthest] = std::ranges::minmax(bucket, {}, &Item::distance);
  const std::size_t spread = farthest.distance - nearest.distance;
  if (spread >= bucket.size()) {
    std::ranges::sort(bucket, [](Item a, Item b) {
      return std::tie(a.distance, b.state) > std::tie(b.distance, a.state);
    });
  } else if (budget_->affords(2 * bucket.size() * sizeof(Item))) {
    // A counting sort, since a bucket may hold most of the states in memory.
    std::vector<std::size_t> place(spread + 2);
    for (const Item item : bucket) ++place[farthest.distance - item.distance + 1];
    std::partial_sum(place.begin(), place.end(), place.begin());
    Bucket sorted(bucket.size());
    for (const Item item : bucket) sorted[place[farthest.distance - item.distance]++] = item;
    bucket.swap(sorted);
  }
}

}  // namespace statewalk::detail
