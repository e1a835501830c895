#include <statewalk/search/detail/store/stored_states.hpp>

#include "search/store/state_store.hpp"

namespace statewalk::detail {

StateNumber StoredStates::size() const {
  return store_ ? static_cast<StateNumber>(store_->size()) : 0;
}

Record StoredStates::record(Number state) const { return store_->record(state); }

StateNumber StoredStates::find(std::span<const std::uint64_t> fields) const {
  return store_ ? store_->find(fields) : none;
}

StateNumber StoredStates::find(std::span<const Byte> bytes) const {
  return store_ ? store_->find(bytes) : none;
}

StateNumber StoredStates::find(std::uint64_t key, const std::function<bool(Record)>& equals) const {
  return store_ ? store_->find(key, equals) : none;
}

}  // namespace statewalk::detail
