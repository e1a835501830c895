#include "search/store/state_store.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <vector>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/store/typed_packer.hpp>

namespace statewalk::detail {
namespace {

constexpr std::size_t largest_kept = std::size_t{48} << 20U;
constexpr std::size_t largest_chunk = std::size_t{1} << 20U;
constexpr std::size_t keys_between_looks = std::size_t{1} << 16U;

/// A state's bytes are stored after their number.
std::span<const Byte> stored_bytes(Record record) {
  const auto* in = reinterpret_cast<const Byte*>(record);  // NOLINT(performance-no-int-to-ptr)
  const std::uint64_t size = read_number(in);
  return {in, size};
}

}  // namespace

void Batch::grow(std::size_t least) {
  const std::size_t room = std::max<std::size_t>(std::bit_ceil(least), 128);
  if (room > std::size_t{1} << 31U) throw LimitReached(Stop::memory);
  const std::size_t more = room - keys.size();
  keys.append(more);
  origins.append(more);
  costs.append(more);
  ends.append(more);
  states.append(more * flat_bytes);
}

void read_fields(Record record, std::span<std::uint64_t> fields) {
  const Byte* in = stored_bytes(record).data();
  for (std::uint64_t& field : fields) field = read_number(in);
}

const Byte* bytes_of(Record record, const KeyLayout* layout,
                     std::array<Byte, KeyLayout::most_fields>& scratch) {
  if (layout == nullptr) return stored_bytes(record).data();
  for (std::size_t i = 1; i != layout->size; ++i) {
    scratch[i - 1] =
        static_cast<Byte>(static_cast<std::uint8_t>(layout->fields[i].value_in(record)));
  }
  return scratch.data();
}

void fail_rank(std::uint64_t rank, std::uint64_t count) {
  throw UsageError("`rank` returned " + std::to_string(rank) + ", but `rank_count` is only " +
                   std::to_string(count));
}

void StateStore::open(Packer& owner, KeyPayload payload, Budget& budget) {
  owner_ = &owner;
  budget_ = &budget;
  format_ = owner.format();
  payload_ = payload;
  if (!std::exchange(has_been_opened_, true) && format_.kind <= StateFormat::bytes) {
    layout_ = std::make_shared<KeyLayout>();
  }
  const KeyPayload needed = has_exact_keys() ? payload : KeyPayload::number;
  if (!table_.has_shape(last_key(), needed)) table_ = KeyTable(last_key(), needed, 0, budget);
  if (owner.batch->layout != layout_) owner.batch->layout = layout_;
}

bool StateStore::close() {
  if (table_.bytes() + records_.bytes() > largest_kept) return false;
  forget();
  records_.clear();
  first_ = forgotten_ = 0;
  chunks_.clear();
  chunk_bytes_ = 0;
  return true;
}

std::uint64_t StateStore::last_key() const {
  if (layout_) return layout_->bits == 0 ? 0 : unlimited >> (64 - layout_->bits);
  return format_.kind == StateFormat::ranked ? format_.count - 1 : unlimited;
}

/// The records of the states in the table, as far as they have not been dropped.
std::span<const Record> StateStore::remembered() const {
  const std::uint64_t first = std::max(first_, forgotten_);
  return records(first, size() - first);
}

void StateStore::prefetch(std::span<const Record> records) const {
  if (layout_) return;
  for (const Record record : records)
    __builtin_prefetch(reinterpret_cast<const Byte*>(record));  // NOLINT(performance-no-int-to-ptr)
}

void StateStore::forget() {
  table_.clear(layout_ ? remembered() : std::span<const Record>{});
  forgotten_ = size();
}

void StateStore::drop_before(std::uint64_t number) {
  // A key that is only a hash needs the record to confirm it.
  if (!has_exact_keys()) number = std::min(number, forgotten_);
  assert(payload_ == KeyPayload::none || number <= forgotten_);
  if (number >= first_ + std::max<std::size_t>(records_.size() / 4, 4096)) drop(number);
}

void StateStore::drop(std::uint64_t number) {
  const std::size_t kept = size() - number;
  if (kept != 0) std::memmove(records_.data(), records_.end() - kept, kept * sizeof(Record));
  records_.resize(kept);
  first_ = number;
  for (; !chunks_.empty() && chunks_.front().end <= number; chunks_.pop_front())
    chunk_bytes_ -= chunks_.front().used;
  owner_->drop(number);
}

void StateStore::insert(Packer& packer) {
  Batch& batch = *packer.batch;
  assert(batch.layout == layout_);
  if (!batch.has_keys) {
    if (const std::optional<KeyLayout> wider = widened_layout(batch, format_)) {
      change_layout(*wider);
    } else {
      give_up_layout();
    }
    batch.layout = owner_->batch->layout = layout_;
    make_keys(batch, format_);
    assert(batch.has_keys);
  }
  batch.fresh.resize(batch.size);
  batch.numbers.resize(batch.size);
  if (has_exact_keys()) {
    insert_exact(packer);
  } else {
    insert_hashed(packer);
  }
  budget_->note_states(records_.size());
  if (StoreUse* const use = budget_->store_use()) measure(*use);
}

void StateStore::measure(StoreUse& use) const {
  const std::size_t record_bytes = records_.size() * (sizeof(Record) + format_.object_bytes);
  use.bytes = std::max(use.bytes, table_.bytes() + record_bytes + chunk_bytes_);
  if (size() < use.states) return;
  use.states = size();
  use.key_bits = layout_ ? layout_->bits : 0;
  if (layout_) {
    use.form = table_.is_array() ? "keys in an array" : "keys in a hash table";
  } else if (format_.kind == StateFormat::ranked) {
    use.form =
        table_.is_array() ? "objects, by `rank` in an array" : "objects, by `rank` in a hash table";
  } else {
    use.form = format_.kind == StateFormat::hashed ? "objects in a hash table"
                                                   : "packed bytes in a hash table";
  }
}

std::uint64_t StateStore::keep_only_parents(Packer& packer) {
  fill_batch(packer, format_, [&] { packer.put_parents(); });
  forget();
  const std::uint64_t first = size();
  drop(first);
  insert(packer);
  return first;
}

StateNumber StateStore::find_key(std::span<const std::uint64_t> fields) const {
  if (size() == 0 || fields.size() > layout_->size) return no_state;
  std::uint64_t key = 0;
  for (std::size_t i = 0; i != fields.size(); ++i) {
    const KeyLayout::Field& field = layout_->fields[i];
    if (fields[i] - field.low > field.mask) return no_state;
    key |= (fields[i] - field.low) << field.shift;
  }
  return table_.find(key, [](StateNumber /*known*/) { return true; });
}

StateNumber StateStore::find_stored(std::span<const Byte> bytes) const {
  return table_.find(hash_of(bytes), [&](StateNumber known) {
    return std::ranges::equal(stored_bytes(record(known)), bytes);
  });
}

StateNumber StateStore::find(std::span<const std::uint64_t> fields) const {
  if (layout_) return find_key(fields);
  Buffer<Byte> bytes;
  append_bytes(fields, format_, bytes);
  return find_stored(bytes);
}

StateNumber StateStore::find(std::span<const Byte> bytes) const {
  if (!layout_) return find_stored(bytes);
  if (bytes.size() >= layout_->size) return no_state;
  FieldList fields;
  fields.values[fields.size++] = bytes.size();
  for (const Byte byte : bytes) fields.values[fields.size++] = static_cast<std::uint64_t>(byte);
  return find_key(fields.span());
}

StateNumber StateStore::find(std::uint64_t key, const std::function<bool(Record)>& equals) const {
  const StateNumber found =
      table_.find(key, [&](StateNumber known) { return equals(record(known)); });
  // A state that was never reached may have any rank.
  return found == no_state || !has_exact_keys() || equals(record(found)) ? found : no_state;
}

void StateStore::insert_exact(Packer& packer) {
  Batch& batch = *packer.batch;
  const std::uint64_t* const keys = batch.keys.data();
  batch.fresh.resize(
      table_.insert({keys, batch.size}, batch.fresh.data(), batch.numbers.data(), *budget_));
  Record* record = records_.append(batch.fresh.size());
  if (!layout_) return packer.keep(batch.fresh, record);
  for (const std::uint32_t place : batch.fresh) *record++ = keys[place];
}

void StateStore::insert_hashed(Packer& packer) {
  constexpr std::size_t group = 16;
  Batch& batch = *packer.batch;
  batch.fresh.clear();
  for (std::uint32_t place = 0; place != batch.size; ++place) {
    if (place % group == 0) {
      table_.reserve({&batch.keys[place], std::min(group, batch.size - place)}, *budget_);
    }
    if (place + 2 * group < batch.size) table_.prefetch(batch.keys[place + 2 * group]);
    StateNumber& number = batch.numbers[place];
    if (format_.kind != StateFormat::hashed) {
      if (add_bytes(batch.keys[place], bytes_at(batch, place), number))
        batch.fresh.push_back(place);
      continue;
    }
    number = table_.find_or_add(batch.keys[place], [&](StateNumber known) {
      return packer.equals(place, record(forgotten_ + known));
    });
    if (forgotten_ + number != size()) continue;
    packer.keep({&place, 1}, records_.append(1));
    batch.fresh.push_back(place);
  }
}

/// True if the state is new.
bool StateStore::add_bytes(std::uint64_t hash, std::span<const Byte> bytes, StateNumber& number) {
  number = table_.find_or_add(hash, [&](StateNumber known) {
    const std::span<const Byte> stored = stored_bytes(record(forgotten_ + known));
    return stored.size() == bytes.size() &&
           (bytes.empty() || std::memcmp(stored.data(), bytes.data(), bytes.size()) == 0);
  });
  if (forgotten_ + number != size()) return false;
  records_.push_back(keep_bytes(bytes));
  return true;
}

Record StateStore::keep_bytes(std::span<const Byte> bytes) {
  const std::size_t needed = longest_number + bytes.size();
  if (chunks_.empty() || chunks_.back().size - chunks_.back().used < needed) {
    const std::size_t usual =
        chunks_.empty() ? 4096 : std::min(2 * chunks_.back().size, largest_chunk);
    const std::size_t room = std::max(needed, usual);
    chunks_.push_back({std::make_unique_for_overwrite<Byte[]>(room), room});
  }
  Chunk& chunk = chunks_.back();
  Byte* const first = chunk.bytes.get() + chunk.used;
  const std::size_t used = std::ranges::copy(bytes, write_number(bytes.size(), first)).out - first;
  chunk.used += used;
  chunk_bytes_ += used;
  chunk.end = size() + 1;
  return reinterpret_cast<std::uintptr_t>(first);
}

void StateStore::change_layout(const KeyLayout& layout) {
  const auto old = std::exchange(layout_, std::make_shared<KeyLayout>(layout));
  const auto renew = [&](std::span<std::uint64_t> keys) {
    convert_keys(keys, *old, layout, format_);
  };
  KeyTable before = std::move(table_);
  // With numbers, the records hold every key, so the old table can go first.
  const std::size_t count = before.entries();
  if (payload_ == KeyPayload::number) before = {};
  table_ = KeyTable(last_key(), payload_, count, *budget_);

  Buffer<std::uint32_t> unused;
  std::size_t since_look = 0;
  const auto add = [&](std::span<const std::uint64_t> keys) {
    unused.resize(2 * keys.size());
    table_.insert(keys, unused.data(), unused.data() + keys.size(), *budget_);
    since_look += keys.size();
    if (since_look >= keys_between_looks) require_alive(*budget_), since_look = 0;
  };
  renew(records_);
  if (first_ > forgotten_) {
    return before.drain([&](std::span<std::uint64_t> keys) { renew(keys), add(keys); });
  }
  for (std::span keys = remembered(); !keys.empty();) {
    const std::size_t some = std::min<std::size_t>(keys.size(), 512);
    add(keys.first(some));
    keys = keys.subspan(some);
  }
}

void StateStore::give_up_layout() {
  const auto old = std::exchange(layout_, nullptr);
  Buffer<std::uint64_t> keys;
  keys.swap(records_);
  if (first_ > forgotten_) {
    // The table's states all need records again. Nobody will ask for the dropped ones by number, so
    // they go first in any order.
    std::vector<std::uint64_t> held(keys.begin(), keys.end());
    keys.clear();
    std::vector<std::uint64_t> sorted = held;
    std::ranges::sort(sorted);
    table_.drain([&](std::span<std::uint64_t> some) {
      for (const std::uint64_t key : some) {
        if (!std::ranges::binary_search(sorted, key)) keys.push_back(key);
      }
      require_alive(*budget_);
    });
    std::ranges::copy(held, keys.append(held.size()));
    first_ = forgotten_;
  }
  table_ = {};
  table_ = KeyTable(unlimited, KeyPayload::number, keys.size(), *budget_);
  Buffer<Byte> bytes;
  for (const std::uint64_t key : keys) {
    bytes.clear();
    append_bytes(fields_in(*old, format_, key).span(), format_, bytes);
    if (size() < forgotten_) {
      records_.push_back(keep_bytes(bytes));
    } else {
      StateNumber number = 0;
      add_bytes(hash_of(bytes), bytes, number);
    }
    if (size() % keys_between_looks == 0) require_alive(*budget_);
  }
}

}  // namespace statewalk::detail
