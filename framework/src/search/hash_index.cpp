#include <algorithm>
#include <bit>
#include <cstdlib>
#include <new>
#include <sys/mman.h>

#include <statewalk/search/detail/hash_index.hpp>

namespace statewalk::detail {
namespace {

constexpr std::size_t fewest_slots = 128;
constexpr std::size_t slots_between_checks = std::size_t{1} << 20U;
constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// `bytes` is a power of two. On small pages, each probe of a large table would miss the TLB too.
void* allocate_table(std::size_t bytes) {
  void* table = bytes < huge_page ? std::malloc(bytes) : std::aligned_alloc(huge_page, bytes);
  if (table == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page) madvise(table, bytes, MADV_HUGEPAGE);
#endif
  return table;
}

/// Calls `work(first, end)` on each slice of a range, for as long as the budget lasts.
void in_slices(std::size_t size, Budget& budget, auto work) {
  for (std::size_t first = 0; first < size; first += slots_between_checks) {
    if (first != 0 && !budget.alive()) throw std::bad_alloc();
    work(first, std::min(first + slots_between_checks, size));
  }
}

}  // namespace

void HashIndex::Free::operator()(Slot* slots) const { std::free(slots); }

void HashIndex::grow() {
  const std::size_t old_size = slots_ ? mask_ + 1 : 0;
  const std::size_t size = std::max(2 * old_size, fewest_slots);
  if (!budget_->affords(size * sizeof(Slot))) {
    budget_->stop(Stop::memory);
    throw std::bad_alloc();
  }
  HashIndex larger(*budget_);
  larger.slots_.reset(static_cast<Slot*>(allocate_table(size * sizeof(Slot))));
  larger.mask_ = size - 1;
  larger.room_ = (size - old_size) / 4 * 3;
  larger.shift_ = 32 - std::countr_zero(size);
  in_slices(size, *budget_, [&](std::size_t first, std::size_t end) {
    std::uninitialized_fill_n(larger.slots_.get() + first, end - first, Slot{0, no_state});
  });
  in_slices(old_size, *budget_, [&](std::size_t first, std::size_t end) {
    for (std::size_t at = first; at != end; ++at) {
      if (slots_.get()[at].state != no_state) larger.place(slots_.get()[at]);
    }
  });
  *this = std::move(larger);
}

}  // namespace statewalk::detail
