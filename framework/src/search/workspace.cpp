#include <statewalk/search/detail/job.hpp>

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

}  // namespace statewalk::detail
