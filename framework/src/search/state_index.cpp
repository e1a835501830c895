#include <statewalk/search/detail/state_index.hpp>

#include "search/key_table.hpp"

namespace statewalk::detail {

struct StateIndex::Table {
  Limits limits{.memory = unlimited};  // Whoever keeps the states holds them to the real limits.
  Budget budget{limits, false};
  KeyTable hashes{unlimited, Recall::number, 0, budget};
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
