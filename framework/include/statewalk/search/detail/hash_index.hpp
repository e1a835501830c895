#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>

#include <statewalk/core/detail/budget.hpp>

namespace statewalk::detail {

/// A stored state, by its place in the order of discovery.
using StateNumber = std::uint32_t;

inline constexpr StateNumber no_state = std::numeric_limits<StateNumber>::max();

/// Finds states that are stored elsewhere by a 32-bit key, with linear probing. Unlike Boost's flat
/// tables it can fetch a slot ahead of its use, which is most of a large search's time, and it
/// grows in one sequential pass that the budget can interrupt.
class HashIndex {
 public:
  explicit HashIndex(Budget& budget) : budget_(&budget) {}

  /// Every bit of the key depends on every bit of `hash`, which may be a plain integer.
  static constexpr std::uint32_t key_of(std::uint64_t hash) {
    hash = (hash ^ hash >> 32U) * 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>((hash ^ hash >> 32U) * 0x9E3779B97F4A7C15U >> 32U);
  }

  /// Gives an empty index its first slots; nothing else may be called before.
  void open() { grow(); }
  void close() { *this = HashIndex(*budget_); }

  void prefetch(std::uint32_t key) const { __builtin_prefetch(slots_.get() + (key >> shift_)); }

  /// The state with this key for which `matches(number)` holds, or no_state.
  template <class Matches>
  [[nodiscard]] StateNumber find(std::uint32_t key, Matches matches) const {
    for (std::size_t at = key >> shift_;; at = (at + 1) & mask_) {
      const Slot slot = slots_.get()[at];
      if (slot.state == no_state || (slot.key == key && matches(slot.state))) return slot.state;
    }
  }

  /// If the budget refuses the index more room, stops it and throws std::bad_alloc.
  void add(std::uint32_t key, StateNumber state) {
    if (room_ == 0) grow();
    --room_;
    place({key, state});
  }

 private:
  struct Slot {
    std::uint32_t key;
    StateNumber state;
  };

  struct Free {
    void operator()(Slot* slots) const;
  };

  void place(Slot slot) {
    std::size_t at = slot.key >> shift_;
    while (slots_.get()[at].state != no_state) at = (at + 1) & mask_;
    slots_.get()[at] = slot;
  }

  void grow();

  Budget* budget_;
  std::unique_ptr<Slot, Free> slots_;
  std::size_t mask_ = 0;  // The number of slots, less one.
  std::size_t room_ = 0;  // How many more states fit before it grows.
  int shift_ = 0;         // From a key to its first slot.
};

}  // namespace statewalk::detail
