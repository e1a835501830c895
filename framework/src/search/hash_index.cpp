#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/search/detail/hash_index.hpp>

namespace statewalk::detail {

struct HashIndex::Shards {
  using Table = boost::unordered_flat_map<std::uint32_t, StateNumber>;

  static constexpr std::size_t split_at = 50'000;
  static constexpr std::uint32_t split_into = 256;

  std::vector<Table> tables{1};
  std::uint32_t mask = 0;

  Table& of(std::uint32_t key) { return tables[key & mask]; }

  void split() {
    const std::vector<Table> whole = std::exchange(tables, std::vector<Table>(split_into));
    mask = split_into - 1;
    for (Table& table : tables) table.reserve(2 * split_at / split_into);
    for (const auto& entry : whole.front()) of(entry.first).insert(entry);
  }
};

HashIndex::HashIndex() : shards_(std::make_unique<Shards>()) {}

HashIndex::~HashIndex() = default;

StateNumber HashIndex::find(std::uint32_t key) const {
  const Shards::Table& table = shards_->of(key);
  const auto found = table.find(key);
  return found == table.end() ? no_state : found->second;
}

void HashIndex::add(std::uint32_t key, StateNumber state) {
  Shards::Table& table = shards_->of(key);
  table.try_emplace(key, state);
  if (shards_->mask == 0 && table.size() == Shards::split_at) shards_->split();
}

void HashIndex::clear() { shards_ = std::make_unique<Shards>(); }

}  // namespace statewalk::detail
