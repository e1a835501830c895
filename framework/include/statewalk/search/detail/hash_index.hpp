#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>

namespace statewalk::detail {

/// A stored state, by its place in the order of discovery.
using StateNumber = std::uint32_t;

inline constexpr StateNumber no_state = std::numeric_limits<StateNumber>::max();

/// Maps 32-bit keys to states that are stored elsewhere. It has no type of the problem's, so
/// Boost's flat table is compiled once, and growing never touches a state. A large index is split
/// into many tables that grow one by one, so no step of growth is long or large.
class HashIndex {
 public:
  HashIndex();
  HashIndex(const HashIndex&) = delete;
  HashIndex& operator=(const HashIndex&) = delete;
  ~HashIndex();

  /// Every bit of the key depends on every bit of `hash`, which may be a plain integer.
  static constexpr std::uint32_t key_of(std::uint64_t hash) {
    hash = (hash ^ hash >> 32U) * 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>((hash ^ hash >> 32U) * 0x9E3779B97F4A7C15U >> 32U);
  }

  /// no_state if the key is free.
  [[nodiscard]] StateNumber find(std::uint32_t key) const;
  /// The key must be free.
  void add(std::uint32_t key, StateNumber state);
  /// Empties the index and frees its memory.
  void clear();

 private:
  struct Shards;

  std::unique_ptr<Shards> shards_;
};

}  // namespace statewalk::detail
