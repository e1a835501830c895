#pragma once

// What passes between a problem's typed code and the state store, which is compiled once. States
// cross in batches, so that the virtual call is shared and a table's cache misses overlap.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <statewalk/core/detail/packing.hpp>

namespace statewalk::detail {

/// How the store is handed the states of a type.
struct StateFormat {
  enum Kind : std::uint8_t {
    fields,  ///< A Flat state.
    bytes,   ///< Any other that is Packable.
    ranked,  ///< An object, with the problem's `rank` as its key.
    hashed,  ///< An object, with its hash as its key.
  };

  Kind kind;
  std::uint64_t count = 0;       ///< Of the fields, or of the ranks.
  std::size_t flat_bytes = 0;    ///< The size of a Flat state.
  std::size_t object_bytes = 0;  ///< The size of a state that is stored as an object.
};

/// A stored state in one word: its key if the states have a KeyLayout, else an address.
using Record = std::uint64_t;

/// Gives each field of a state a range of bits in a one-word key. The ranges are learnt from the
/// states met so far. A state of a few bytes has its length and its bytes as its fields.
struct KeyLayout {
  static constexpr std::size_t most_fields = 25;

  /// Holds the values from `low` to `low + mask`, modulo 2^64.
  struct Field {
    std::uint64_t low = 0;
    std::uint64_t mask = 0;
    unsigned shift = 0;

    [[nodiscard]] std::uint64_t value_in(std::uint64_t key) const {
      return (key >> shift & mask) + low;
    }
  };

  std::array<Field, most_fields> fields{};
  std::size_t size = 0;  ///< The fields that have a range yet.
  unsigned bits = 0;
};

/// Where a state of a batch comes from: its parent's place in the batch, above the place of its
/// move among those offered. A batch with a single parent has all the bits for the move.
enum class Origin : std::uint32_t {};
inline constexpr unsigned choice_bits = 20;

/// The bits of a CostOf.
enum class CostBits : std::uint64_t {};

/// Some states on their way into the store.
struct Batch {
  std::shared_ptr<const KeyLayout> layout;  ///< Null if the states have none.
  Buffer<Record> parents;

  std::size_t size = 0;
  // These have `keys.size()` elements, of which `size` are in use.
  Buffer<std::uint64_t> keys;
  Buffer<Origin> origins;
  Buffer<CostBits> costs;    ///< Of each move.
  Buffer<std::size_t> ends;  ///< Of each state's `bytes`.

  Buffer<Byte> states;         ///< Room for as many Flat states,
  std::size_t flat_bytes = 0;  ///< each of this size.

  Buffer<Byte> bytes;
  Buffer<std::uint64_t> fields;  ///< Of Flat states, if they have no keys yet.
  bool has_keys = false;

  // What the store found.
  Buffer<std::uint32_t> fresh;    ///< The places of the states that were new.
  Buffer<std::uint32_t> numbers;  ///< Of every state, if the store keeps them.

  /// Makes room for so many states, or more: a power of two.
  void grow(std::size_t least);
};

/// The fields of a Flat state that is stored without a layout.
void read_fields(Record record, std::span<std::uint64_t> fields);

/// The bytes of a stored state. They may have been written to `scratch`.
const Byte* bytes_of(Record record, const KeyLayout* layout,
                     std::array<Byte, KeyLayout::most_fields>& scratch);

/// Turns the states of one type into a Batch. Each thread has its own.
class Packer {
 public:
  Packer() = default;
  Packer(const Packer&) = delete;
  Packer& operator=(const Packer&) = delete;
  virtual ~Packer() = default;

  [[nodiscard]] virtual StateFormat format() const = 0;
  /// Fills the batch with its `parents` themselves.
  virtual void put_parents() = 0;

  // These three are for states that are stored as objects. A `place` is one in the batch.
  [[nodiscard]] virtual bool equals(std::size_t place, Record record) const = 0;
  /// Moves those states into the store, and writes a record for each.
  virtual void keep(std::span<const std::uint32_t> places, Record* records) = 0;
  /// Frees objects among the first `count` that were kept.
  virtual void drop(std::uint64_t count) = 0;
  /// Frees them all, and counts afresh: for another store.
  virtual void drop_all() = 0;

  // These two take such objects to another process.
  /// Gives the batch's objects their `bytes`. False if their type has none that mean the same
  /// there.
  virtual bool write_objects() = 0;
  /// Makes the batch's objects from its `bytes`.
  virtual void read_objects() = 0;

  Batch* batch = nullptr;
  bool merges = false;  ///< Whether each state is stored as the canonical one of its class.
};

}  // namespace statewalk::detail
