#include <cstdint>
#include <new>

#include <boost/unordered/unordered_flat_set.hpp>

#include <statewalk/space/detail/state_index.hpp>

namespace statewalk::detail {
namespace {

struct Entry {
  std::uint32_t hash;
  StateId state;
};

struct EntryHash {
  std::size_t operator()(Entry entry) const { return entry.hash; }
};

struct SameState {
  const Space* space;

  bool operator()(Entry a, Entry b) const {
    return a.hash == b.hash && space->equal(a.state, b.state);
  }
};

}  // namespace

struct StateIndex::Table {
  boost::unordered_flat_set<Entry, EntryHash, SameState> entries;
};

StateIndex::StateIndex(const Space& space)
    : space_(space), table_(new Table{decltype(Table::entries)(0, {}, SameState{&space})}) {}

StateIndex::~StateIndex() = default;

StateId StateIndex::first_like_newest(std::size_t hash) {
  if (space_.size() >= Space::passing) throw std::bad_alloc();
  const Entry newest{static_cast<std::uint32_t>(combine(0, hash)),
                     static_cast<StateId>(space_.size() - 1)};
  return table_->entries.insert(newest).first->state;
}

}  // namespace statewalk::detail
