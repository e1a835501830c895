#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <statewalk/core/detail/budget.hpp>

#include "search/store/pages.hpp"

namespace statewalk::detail {

/// A stored state, by its place in the order of discovery.
using StateNumber = std::uint32_t;
inline constexpr StateNumber no_state = ~StateNumber{0};

/// What a search needs to be told about a state that it meets again.
enum class KeyPayload : std::uint8_t { none, number };

/// A set of one-word keys, which are numbered in the order of insertion.
///
/// It is an array with an entry for each key while that is not much larger than a hash table would
/// be, and otherwise a hash table with linear probing. Unlike Boost's tables, that can fetch a slot
/// ahead of its use, and grows in one pass that frees the old slots as it goes.
///
/// Under KeyPayload::none a slot of the hash table is a block: the bits that short keys leave spare
/// let it hold up to 32 keys that differ only in their lowest bits.
class KeyTable {
 public:
  /// Its keys are at most `last_key`. It is laid out for about `expected` entries.
  KeyTable(std::uint64_t last_key, KeyPayload payload, std::size_t expected, Budget& budget);
  KeyTable() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  /// The slots of a hash table that are in use; the keys of an array.
  [[nodiscard]] std::size_t entries() const { return size_ - shared_; }
  [[nodiscard]] std::size_t bytes() const { return pages_.bytes(); }
  [[nodiscard]] bool is_array() const { return is_array_; }
  [[nodiscard]] bool has_shape(std::uint64_t last_key, KeyPayload payload) const {
    return bytes() != 0 && last_key_ == last_key && payload_ == payload;
  }

  /// Inserts `keys` in order. Writes the places of those that were new to `fresh`, and returns how
  /// many there were. Under KeyPayload::number, writes every key's number to `numbers`.
  std::size_t insert(std::span<const std::uint64_t> keys, std::uint32_t* fresh,
                     StateNumber* numbers, Budget& budget);

  /// For keys that are only hashes, in a table of all 2^64: the number of the entry with this hash
  /// for which `matches(number)` holds. If there is none, it adds one. Call `reserve` first.
  template <class Matches>
  StateNumber find_or_add(std::uint64_t hash, const Matches& matches) {
    auto* const entries = pages_.as<Entry>();
    for (std::size_t at = home_of(hash);; at = next_slot(at)) {
      Entry& entry = entries[at];
      if (entry.place == 0)
        entry = {hash, static_cast<StateNumber>(++size_)};
      else if (entry.key != hash || !matches(entry.place - 1))
        continue;
      return entry.place - 1;
    }
  }
  /// Under KeyPayload::number: the number of a key, or of the entry with that hash for which
  /// `matches(number)` holds; else no_state.
  template <class Matches>
  [[nodiscard]] StateNumber find(std::uint64_t key, const Matches& matches) const {
    if (key > last_key_) return no_state;
    if (is_array_) return pages_.as<StateNumber>()[key] - 1;
    for (std::size_t at = home_of(key);; at = next_slot(at)) {
      const Entry& entry = pages_.as<Entry>()[at];
      if (entry.place == 0 || (entry.key == key && matches(entry.place - 1)))
        return entry.place - 1;
    }
  }
  /// Starts to fetch the slots that `find_or_add` will read.
  void prefetch(std::uint64_t hash) const {
    const Entry* const home = pages_.as<Entry>() + home_of(hash);
    __builtin_prefetch(home);
    __builtin_prefetch(home + 5);
  }
  /// Makes room for these keys, and starts to fetch their slots.
  void reserve(std::span<const std::uint64_t> keys, Budget& budget);

  /// Empties the table. Clearing an array is quicker if `keys` are all its keys.
  void clear(std::span<const std::uint64_t> keys);

  /// Under KeyPayload::none: calls `visit(keys)` with all the keys, a span at a time, and leaves
  /// the table fit only to be destroyed.
  template <class Visit>
  void drain(const Visit& visit) {
    constexpr std::size_t most = 512;
    std::array<std::uint64_t, most + 64> keys;
    std::size_t count = 0;
    if (has_zero_) keys[count++] = 0;
    for (std::size_t at = 0; at != slots_; ++at) {
      std::uint64_t word = pages_.as<std::uint64_t>()[at];
      if (is_array_) {
        for (; word != 0; word &= word - 1) keys[count++] = 64 * at + std::countr_zero(word);
      } else if (word != 0) {
        blocks_.for_each_key(word, [&](std::uint64_t key) { keys[count++] = key; });
      }
      if (at % slots_between_looks == 0) pages_.release(at * sizeof word);
      if (count >= most) visit(std::span(keys.data(), std::exchange(count, 0)));
    }
    visit(std::span(keys.data(), count));
  }

 private:
  static constexpr std::size_t slots_between_looks = std::size_t{1} << 19U;

  struct [[gnu::packed]] Entry {
    std::uint64_t key;
    StateNumber place;  ///< The number plus one; 0 in an empty slot.
  };

  /// The form of a block: the high bits that its keys share, above a bit for each of them.
  struct Blocks {
    unsigned low_bits = 0;  ///< In which its keys differ.
    unsigned width = 0;     ///< Of the set of bits. If keys need the whole word, it is 0.

    Blocks() = default;
    explicit Blocks(std::uint64_t last_key);

    [[nodiscard]] std::uint64_t set_mask() const { return (std::uint64_t{1} << width) - 1; }
    void for_each_key(std::uint64_t block, const auto& visit) const {
      if (width == 0) return visit(block);
      for (std::uint64_t set = block & set_mask(); set != 0; set &= set - 1) {
        visit((block >> width << low_bits) + std::countr_zero(set));
      }
    }
  };

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
    key = (key ^ key >> 32U) * 0x9E3779B97F4A7C15U;
    return ((key ^ key >> 32U) * 0x9E3779B97F4A7C15U >> 32U) * slots_ >> 32U;
  }
  [[nodiscard]] std::size_t next_slot(std::size_t at) const {
    return at + 1 == slots_ ? 0 : at + 1;
  }
  [[nodiscard]] std::size_t slot_bytes() const;

  void lay_out(std::size_t expected, std::size_t replaced_bytes, Budget& budget);
  void grow(std::size_t size, Budget& budget);
  /// These add what is not there yet.
  void put(std::uint64_t block);
  void put(Entry entry);

  std::size_t insert_bits(std::span<const std::uint64_t> keys, std::uint32_t* fresh);
  std::size_t insert_numbers(std::span<const std::uint64_t> keys, std::uint32_t* fresh,
                             StateNumber* numbers);
  std::size_t insert_blocks(std::span<const std::uint64_t> keys, std::uint32_t* fresh);
  std::size_t insert_entries(std::span<const std::uint64_t> keys, std::uint32_t* fresh,
                             StateNumber* numbers);

  // An array has a bit or a StateNumber for each key; a hash table has a block or an Entry a slot.
  Pages pages_;
  std::size_t slots_ = 0;
  std::size_t size_ = 0;
  std::size_t shared_ = 0;  // The keys that joined a block that was there already.
  std::uint64_t last_key_ = 0;
  Blocks blocks_;
  KeyPayload payload_ = KeyPayload::none;
  bool is_array_ = false;
  bool has_zero_ = false;  // Where a slot is a bare key, 0 marks an empty one.
};

}  // namespace statewalk::detail
