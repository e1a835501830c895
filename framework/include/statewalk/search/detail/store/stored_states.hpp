#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include <statewalk/search/detail/store/batch.hpp>

namespace statewalk::detail {

class StateStore;

/// The store of a finished search, for a result that is looked up by state. TypedPacker::look_up
/// finds a state's number in it. Threads may read it at once.
class StoredStates {
 public:
  using Number = std::uint32_t;
  static constexpr Number none = std::numeric_limits<Number>::max();

  /// Without a store it holds no state.
  explicit StoredStates(std::shared_ptr<const StateStore> store = {}) : store_(std::move(store)) {}

  [[nodiscard]] Number size() const;
  [[nodiscard]] Record record(Number state) const;

  // As StateStore::find.
  [[nodiscard]] Number find(std::span<const std::uint64_t> fields) const;
  [[nodiscard]] Number find(std::span<const Byte> bytes) const;
  [[nodiscard]] Number find(std::uint64_t key, const std::function<bool(Record)>& equals) const;

 private:
  std::shared_ptr<const StateStore> store_;
};

}  // namespace statewalk::detail
