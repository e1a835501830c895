#include <statewalk/space/detail/state_index.hpp>

#include "search/key_table.hpp"

namespace statewalk::detail {

struct StateIndex::Table {
  Limits limits{.memory = unlimited};  // Whoever fills a Space holds it to the real limits.
  Budget budget{limits, false};
  KeyTable hashes{unlimited, Recall::number, 0, budget};
};

StateIndex::StateIndex(const Space& space) : space_(space), table_(std::make_unique<Table>()) {}

StateIndex::~StateIndex() = default;

StateId StateIndex::first_like_newest(std::size_t hash) {
  const std::uint64_t key = hash;
  const auto newest = static_cast<StateId>(space_.size() - 1);
  table_->hashes.reserve({&key, 1}, table_->budget);
  return table_->hashes.find_or_add(key,
                                    [&](StateId known) { return space_.equal(known, newest); });
}

}  // namespace statewalk::detail
