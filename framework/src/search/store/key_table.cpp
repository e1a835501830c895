#include "search/store/key_table.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include <statewalk/search/detail/store/state_index.hpp>

namespace statewalk::detail {
namespace {

constexpr std::size_t KiB = 1024;
constexpr std::size_t MiB = KiB * KiB;
/// Slots and numbers have 32 bits.
constexpr std::size_t most_keys = std::size_t{1} << 31U;
constexpr std::size_t prefetch_distance = 24;
/// Fetching ahead in a smaller array costs more than it saves.
constexpr std::size_t largest_cached = 4 * MiB;

/// The largest array for so many keys. Beyond 64 MiB it is no larger than a hash table.
/// Below that it may be far sparser, since it is several times as fast.
std::size_t largest_array(std::size_t keys) {
  return std::max({32 * KiB, std::min(64 * MiB, KiB * keys), 16 * keys});
}

/// A hash table is at most four fifths full. A large one grows in small steps to save memory.
std::size_t slots_for(std::size_t keys) {
  return keys < 2 * MiB ? std::max<std::size_t>(3 * keys, 256) : keys / 5 * 8;
}
bool is_full(std::size_t keys, std::size_t slots) {
  return keys * (keys < MiB ? 8 : 5) > slots * 4;
}

}  // namespace

KeyTable::Blocks::Blocks(std::uint64_t last_key) {
  const auto key_bits = static_cast<unsigned>(std::bit_width(last_key));
  for (unsigned low = 0; low <= 5 && key_bits + (1U << low) <= 64 + low; ++low) {
    low_bits = low;
    width = 1U << low;
  }
}

KeyTable::KeyTable(std::uint64_t last_key, KeyPayload payload, std::size_t expected, Budget& budget)
    : last_key_(last_key), payload_(payload) {
  if (payload == KeyPayload::none) blocks_ = Blocks(last_key);
  lay_out(expected, 0, budget);
}

std::size_t KeyTable::slot_bytes() const {
  if (payload_ == KeyPayload::none) return sizeof(std::uint64_t);
  return is_array_ ? sizeof(StateNumber) : sizeof(Entry);
}

void KeyTable::lay_out(std::size_t expected, std::size_t replaced_bytes, Budget& budget) {
  if (expected > most_keys) throw LimitReached(Stop::memory);
  const std::uint64_t last_slot = payload_ == KeyPayload::none ? last_key_ / 64 : last_key_;
  const std::size_t width =
      payload_ == KeyPayload::none ? sizeof(std::uint64_t) : sizeof(StateNumber);
  is_array_ =
      last_slot < largest_array(expected) / width && budget.affords((last_slot + 1) * width);
  if (is_array_) shared_ = 0;
  slots_ = is_array_ ? last_slot + 1 : slots_for(expected);
  const std::size_t bytes = slots_ * slot_bytes();
  if (!is_array_) require_memory(budget, bytes - std::min(bytes, replaced_bytes));
  pages_ = Pages(bytes);
}

void KeyTable::put(std::uint64_t block) {
  auto* const words = pages_.as<std::uint64_t>();
  if (is_array_) {
    blocks_.for_each_key(block, [&](auto key) { words[key / 64] |= std::uint64_t{1} << key % 64; });
    return;
  }
  std::size_t at = home_of(block >> blocks_.width);
  while (words[at] != 0) at = next_slot(at);
  words[at] = block;
}

void KeyTable::put(Entry entry) {
  if (is_array_) {
    pages_.as<StateNumber>()[entry.key] = entry.place;
    return;
  }
  std::size_t at = home_of(entry.key);
  while (pages_.as<Entry>()[at].place != 0) at = next_slot(at);
  pages_.as<Entry>()[at] = entry;
}

void KeyTable::grow(std::size_t size, Budget& budget) {
  Pages old = std::exchange(pages_, {});
  const std::size_t old_slots = slots_;
  const std::size_t old_slot_bytes = slot_bytes();
  lay_out(size, old.bytes(), budget);
  if (is_array_ && std::exchange(has_zero_, false)) pages_.as<std::uint64_t>()[0] |= 1U;
  // Slots lie in the order of their hashes, so the new table fills from its start to its end.
  for (std::size_t at = 0; at != old_slots; ++at) {
    if (payload_ == KeyPayload::none) {
      if (const std::uint64_t block = old.as<std::uint64_t>()[at]; block != 0) put(block);
    } else if (const Entry entry = old.as<Entry>()[at]; entry.place != 0) {
      put(entry);
    }
    if ((at + 1) % slots_between_looks == 0) {
      old.release(at * old_slot_bytes);
      require_alive(budget);
    }
  }
}

void KeyTable::reserve(std::span<const std::uint64_t> keys, Budget& budget) {
  if (size_ + keys.size() > most_keys && payload_ == KeyPayload::number)
    throw LimitReached(Stop::memory);
  if (!is_array_ && is_full(entries() + keys.size(), slots_)) grow(entries() + keys.size(), budget);
  if (is_array_) return;
  const std::size_t width = slot_bytes();
  for (const std::uint64_t key : keys.first(std::min(keys.size(), prefetch_distance))) {
    __builtin_prefetch(pages_.as<char>() + home_of(key >> blocks_.low_bits) * width);
  }
}

std::size_t KeyTable::insert(std::span<const std::uint64_t> keys, std::uint32_t* fresh,
                             StateNumber* numbers, Budget& budget) {
  assert(std::ranges::all_of(keys, [&](std::uint64_t key) { return key <= last_key_; }));
  reserve(keys, budget);
  const std::size_t added =
      payload_ == KeyPayload::none
          ? (is_array_ ? insert_bits(keys, fresh) : insert_blocks(keys, fresh))
          : (is_array_ ? insert_numbers(keys, fresh, numbers)
                       : insert_entries(keys, fresh, numbers));
  size_ += added;
  return added;
}

// Whether a key is new cannot be predicted. So these write each place, and keep it by adding the
// verdict to a count.

std::size_t KeyTable::insert_bits(std::span<const std::uint64_t> keys, std::uint32_t* fresh) {
  auto* const words = pages_.as<std::uint64_t>();
  std::size_t added = 0;
  for (std::uint32_t place = 0; place != keys.size(); ++place) {
    const std::uint64_t key = keys[place];
    const std::uint64_t word = words[key / 64];
    words[key / 64] = word | std::uint64_t{1} << key % 64;
    fresh[added] = place;
    added += ~word >> key % 64 & 1U;
  }
  return added;
}

std::size_t KeyTable::insert_numbers(std::span<const std::uint64_t> keys, std::uint32_t* fresh,
                                     StateNumber* numbers) {
  auto* const places = pages_.as<StateNumber>();
  const auto first = static_cast<StateNumber>(size_ + 1);
  StateNumber added = 0;
  if (bytes() > largest_cached) {
    for (const std::uint64_t key : keys) __builtin_prefetch(places + key);
  }
  // The first pass only reads, since a write for each key would stall the reads after it.
  std::size_t unknown = 0;
  for (std::uint32_t place = 0; place != keys.size(); ++place) {
    const StateNumber known = places[keys[place]];
    numbers[place] = known - 1;
    fresh[unknown] = place;
    unknown += known == 0 ? 1 : 0;
  }
  for (const std::uint32_t place : std::span(fresh, unknown)) {
    const StateNumber known = places[keys[place]];
    const StateNumber is_new = known == 0 ? 1 : 0;
    const StateNumber now = known | ((first + added) & (0 - is_new));
    places[keys[place]] = now;
    numbers[place] = now - 1;
    fresh[added] = place;
    added += is_new;
  }
  return added;
}

std::size_t KeyTable::insert_blocks(std::span<const std::uint64_t> keys, std::uint32_t* fresh) {
  auto* const slots = pages_.as<std::uint64_t>();
  const Blocks blocks = blocks_;
  const std::uint64_t low_mask = (std::uint64_t{1} << blocks.low_bits) - 1;
  const std::uint64_t set_mask = blocks.set_mask();
  std::size_t added = 0;
  std::size_t opened = 0;
  for (std::uint32_t place = 0; place != keys.size(); ++place) {
    if (place + prefetch_distance < keys.size()) {
      const auto* const home = slots + home_of(keys[place + prefetch_distance] >> blocks.low_bits);
      __builtin_prefetch(home);
      __builtin_prefetch(home + 7);
    }
    const std::uint64_t high = keys[place] >> blocks.low_bits;
    const std::uint64_t tag = high << blocks.width;
    const std::uint64_t block = tag | (std::uint64_t{1} << (keys[place] & low_mask) & set_mask);
    fresh[added] = place;
    if (block == 0) [[unlikely]] {
      if (!std::exchange(has_zero_, true)) ++added, ++opened;
      continue;
    }
    std::size_t at = home_of(high);
    while (std::min(slots[at], (slots[at] ^ tag) & ~set_mask) != 0) at = next_slot(at);
    const std::uint64_t before = slots[at];
    slots[at] = before | block;
    added += (before | block) != before ? 1 : 0;
    opened += before == 0 ? 1 : 0;
  }
  shared_ += added - opened;
  return added;
}

std::size_t KeyTable::insert_entries(std::span<const std::uint64_t> keys, std::uint32_t* fresh,
                                     StateNumber* numbers) {
  auto* const entries = pages_.as<Entry>();
  const auto first = static_cast<StateNumber>(size_ + 1);
  StateNumber added = 0;
  // Until a key has its number, that place holds its home.
  std::ranges::transform(keys, numbers,
                         [&](std::uint64_t key) { return static_cast<StateNumber>(home_of(key)); });
  for (std::uint32_t place = 0; place != keys.size(); ++place) {
    if (place + prefetch_distance < keys.size()) {
      const Entry* const home = entries + numbers[place + prefetch_distance];
      __builtin_prefetch(home);
      __builtin_prefetch(home + 2);
    }
    const std::uint64_t key = keys[place];
    std::size_t at = numbers[place];
    while (std::min<std::uint64_t>(entries[at].place, entries[at].key ^ key) != 0)
      at = next_slot(at);
    const StateNumber known = entries[at].place;
    const StateNumber is_new = known == 0 ? 1 : 0;
    entries[at] = {key, known | ((first + added) & (0 - is_new))};
    numbers[place] = entries[at].place - 1;
    fresh[added] = place;
    added += is_new;
  }
  return added;
}

void KeyTable::clear(std::span<const std::uint64_t> keys) {
  const std::size_t size = entries();
  size_ = shared_ = 0;
  has_zero_ = false;
  if (size == 0) return;
  if (bytes() <= 256 * size + 8 * KiB) {
    std::memset(pages_.as<void>(), 0, bytes());
  } else if (!is_array_) {
    slots_ = slots_for(size);
    pages_ = Pages(slots_ * slot_bytes());
  } else if (keys.size() != size) {
    pages_ = Pages(bytes());
  } else if (payload_ == KeyPayload::none) {
    for (const std::uint64_t key : keys) pages_.as<std::uint64_t>()[key / 64] = 0;
  } else {
    for (const std::uint64_t key : keys) pages_.as<StateNumber>()[key] = 0;
  }
}

struct StateIndex::Table {
  Limits limits{.memory = unlimited};  // Whoever keeps the states holds them to the real limits.
  Budget budget{limits, false};
  KeyTable hashes{unlimited, KeyPayload::number, 0, budget};
};

StateIndex::StateIndex() : table_(std::make_unique<Table>()) {}

StateIndex::~StateIndex() = default;

std::uint32_t StateIndex::number(std::size_t hash,
                                 const std::function<bool(std::uint32_t)>& equals) {
  const std::uint64_t key = hash;
  table_->hashes.reserve({&key, 1}, table_->budget);
  return table_->hashes.find_or_add(key, equals);
}

}  // namespace statewalk::detail
