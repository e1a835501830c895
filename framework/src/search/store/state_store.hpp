#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <span>

#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/batch.hpp>

#include "search/store/key_layout.hpp"
#include "search/store/key_table.hpp"

namespace statewalk::detail {

/// Makes a batch ready to be filled.
inline void reset_batch(Batch& batch, const StateFormat& format) {
  if (batch.keys.empty()) {
    batch.flat_bytes = format.flat_bytes;
    batch.grow(1);
  }
  batch.bytes.clear();
  batch.fields.clear();
  batch.has_keys = format.kind > StateFormat::bytes;
}

/// Has the packer's batch filled by `put()`, and gives each state its key, unless the layout
/// is too narrow for that. Any thread may do this.
template <class Put>
void fill_batch(Packer& packer, const StateFormat& format, const Put& put) {
  Batch& batch = *packer.batch;
  reset_batch(batch, format);
  put();
  if (!batch.has_keys) make_keys(batch, format);
}

/// The states that a search has met, each stored once and numbered in the order of discovery.
///
///     A state is...                    It is found by...      Its record is...
///     numbers that fit a KeyLayout     its key                that key
///     other numbers and containers     its bytes and hash     the address of its bytes
///     an object with `rank`            its rank               its address
///     any other object                 its hash and equality  its address
///
/// A store begins in the first row if it can, widens its layout as it meets new values, and moves
/// to the second if they outgrow a word. A limit that it meets stops the budget and throws
/// LimitReached, after which the store is of no use.
class StateStore {
 public:
  /// Begins a search with no states, but with the layout and memory of the last.
  void open(Packer& owner, KeyPayload payload, Budget& budget);
  /// Ends it. False if the store holds too much memory to be kept for another.
  bool close();

  [[nodiscard]] const StateFormat& format() const { return format_; }
  [[nodiscard]] const std::shared_ptr<const KeyLayout>& layout() const { return layout_; }
  [[nodiscard]] std::uint64_t size() const { return first_ + records_.size(); }
  [[nodiscard]] std::span<const Record> records(std::uint64_t first, std::size_t count) const {
    return {records_.data() + (first - first_), count};
  }
  [[nodiscard]] Record record(std::uint64_t number) const { return records_[number - first_]; }
  /// Starts to fetch these states, if their records are addresses.
  void prefetch(std::span<const Record> records) const;

  /// Inserts the states of a batch that was filled under the present layout, and sets its `fresh`
  /// and, under KeyPayload::number, its `numbers`. The layout may change, and with it every record.
  void insert(Packer& packer);
  /// Raises `use` to what the store holds now.
  void measure(StoreUse& use) const;

  // The number of a state, or no_state, in a store under KeyPayload::number that has forgotten
  // none.
  [[nodiscard]] StateNumber find(std::span<const std::uint64_t> fields) const;
  [[nodiscard]] StateNumber find(std::span<const Byte> bytes) const;
  /// By its rank or hash.
  [[nodiscard]] StateNumber find(std::uint64_t key,
                                 const std::function<bool(Record)>& equals) const;

  /// Says that the records before `number` will not be asked for. Under KeyPayload::number, they
  /// must be of forgotten states.
  void drop_before(std::uint64_t number);

  /// Frees all the states, and inserts those that are the batch's `parents` anew. Returns the
  /// number of the first, from which the batch's `numbers` count.
  std::uint64_t keep_only_parents(Packer& packer);

  /// Keeps the records, but from now on treats every state as new. A batch's `numbers` then count
  /// from the next state.
  void forget();

 private:
  struct Chunk {
    std::unique_ptr<Byte[]> bytes;
    std::size_t size;
    std::size_t used = 0;
    std::uint64_t end = 0;  ///< The number after that of its last state.
  };

  [[nodiscard]] bool has_exact_keys() const {
    return layout_ || format_.kind == StateFormat::ranked;
  }
  [[nodiscard]] std::uint64_t last_key() const;
  [[nodiscard]] std::span<const Record> remembered() const;

  [[nodiscard]] StateNumber find_key(std::span<const std::uint64_t> fields) const;
  [[nodiscard]] StateNumber find_stored(std::span<const Byte> bytes) const;

  void drop(std::uint64_t number);
  void insert_exact(Packer& packer);
  void insert_hashed(Packer& packer);
  bool add_bytes(std::uint64_t hash, std::span<const Byte> bytes, StateNumber& number);
  Record keep_bytes(std::span<const Byte> bytes);

  void change_layout(const KeyLayout& layout);
  void give_up_layout();

  Packer* owner_ = nullptr;
  Budget* budget_ = nullptr;
  StateFormat format_{};
  KeyPayload payload_ = KeyPayload::none;
  std::shared_ptr<const KeyLayout> layout_;
  bool has_been_opened_ = false;

  KeyTable table_;
  Buffer<Record> records_;
  std::uint64_t first_ = 0;      // The number of the first record.
  std::uint64_t forgotten_ = 0;  // The states that the table does not hold.
  std::deque<Chunk> chunks_;
  std::size_t chunk_bytes_ = 0;  // In use.
};

/// The memory that searches of one type of problem pass on to one another.
struct Scratch {
  StateStore store;
  Batch batch;
};

/// Borrows the `T`, a Scratch, that a workspace keeps for a type of problem, or makes one. A search
/// that runs meanwhile gets another.
template <class T>
class Pooled {
 public:
  Pooled(Workspace* workspace, const void* type) : workspace_(workspace), type_(type) {
    if (workspace != nullptr) held_ = workspace->take(type, &type_tag<T>);
    if (!held_) held_ = std::make_shared<T>();
  }

  T* operator->() const { return static_cast<T*>(held_.get()); }
  T& operator*() const { return *operator->(); }

  /// For a result that keeps the store.
  [[nodiscard]] std::shared_ptr<T> keep() const { return std::static_pointer_cast<T>(held_); }

  /// Closes the store, and leaves it all for the next search.
  void give_back() {
    if (workspace_ != nullptr && (*this)->store.close()) {
      workspace_->put(type_, &type_tag<T>, std::move(held_));
    }
  }

 private:
  Workspace* workspace_;
  const void* type_;
  std::shared_ptr<void> held_;
};

}  // namespace statewalk::detail
