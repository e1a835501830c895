#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace statewalk::detail {

/// Numbers states that their owner keeps, for graphs that hand out references to them. It is the
/// state store's table, compiled once instead of in every plugin.
class StateIndex {
 public:
  StateIndex();
  StateIndex(const StateIndex&) = delete;
  StateIndex& operator=(const StateIndex&) = delete;
  ~StateIndex();

  /// The number of the state with this hash for which `equals(number)` holds. If there is none, the
  /// state is new, and gets the next number.
  std::uint32_t number(std::size_t hash, const std::function<bool(std::uint32_t)>& equals);

 private:
  struct Table;

  std::unique_ptr<Table> table_;
};

}  // namespace statewalk::detail
