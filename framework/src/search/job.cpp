#include <cstdio>
#include <mutex>

#include <statewalk/search/cycle_detector.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/state_after.hpp>

namespace statewalk::detail {

std::shared_ptr<void> Workspace::take(const void* type, const void* use) {
  for (Entry& entry : entries_) {
    if (entry.type == type && entry.use == use) return std::move(entry.kept);
  }
  entries_.push_back({type, use, nullptr});
  return nullptr;
}

void Workspace::put(const void* type, const void* use, std::shared_ptr<void> kept) {
  for (Entry& entry : entries_) {
    if (entry.type == type && entry.use == use) return entry.kept.swap(kept);
  }
}

void note_unrecorded_path() {
  static std::once_flag once;
  std::call_once(once, [] {
    std::fprintf(stderr, "note: a follow() took over %lld steps, so its `path` is left empty\n",
                 static_cast<long long>(longest_unasked_path));
  });
}

void note_cost_overflow() {
  static std::once_flag once;
  std::call_once(once, [] {
    std::fputs("note: the `cost` of a state_after does not fit 64 bits, so it is the limit\n",
               stderr);
  });
}

}  // namespace statewalk::detail
