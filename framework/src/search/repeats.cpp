#include <algorithm>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/search/detail/repeats.hpp>
#include <statewalk/search/detail/thresholds.hpp>

namespace statewalk::detail {
namespace {

template <class Cost>
class FlatRepeatTable final : public RepeatTable<Cost> {
 public:
  FlatRepeatTable(RepeatCheck check, bool cheapest, StateStore& store, std::size_t state_bytes)
      : check_(check),
        cheapest_(cheapest),
        store_(store),
        state_bytes_(state_bytes),
        table_(0, KeyHash{}, KeyEqual{&store}) {}

  std::optional<Count> enter(std::size_t hash, Cost spent, Budget& budget) override {
    const bool memo = check_ == RepeatCheck::memo || check_ == RepeatCheck::failures;
    if (cheapest_ && memo && is_detour(hash, spent, budget)) return Count{};
    if (!make_room(memo, budget)) return Count{};
    const auto [place, is_new] = find_or_add({hash, memo ? spent : 0}, spent);
    Entry& entry = place->second;
    if (check_ == RepeatCheck::no_deeper || check_ == RepeatCheck::ever) {
      if (!is_new && (check_ == RepeatCheck::ever || entry.spent <= spent)) return Count{};
      entry.spent = spent;
      return std::nullopt;
    }
    if (is_new) {
      path_.push_back({place->first, 0});
      return std::nullopt;
    }
    // Meeting an open node closes a cycle, of zero cost if this is a memo. From then on a subtree
    // depends on the path to it, and nothing more can be remembered.
    if (entry.open) remembers_ = false;
    credit(entry.solutions);
    return entry.solutions;
  }

  void credit(const Count& solutions) override {
    if (!path_.empty()) path_.back().solutions += solutions;
  }

  void leave(std::size_t depth) override {
    while (path_.size() > depth) {
      const Open done = std::move(path_.back());
      path_.pop_back();
      credit(done.solutions);
      if (remembers_ && (check_ == RepeatCheck::memo ||
                         (check_ == RepeatCheck::failures && done.solutions == 0))) {
        table_.find(done.key)->second = {0, done.solutions, false};
      } else {
        table_.erase(done.key);
        free_places_.push_back(done.key.place);
      }
    }
  }

 private:
  static constexpr std::size_t entering = std::numeric_limits<std::size_t>::max();

  struct Key {
    std::size_t hash;
    Cost spent;
    std::size_t place = entering;  // The state's, on the store.
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return key.hash + std::bit_cast<std::uint64_t>(key.spent) * 0x9E3779B97F4A7C15U;
    }
  };
  struct KeyEqual {
    const StateStore* store;

    bool operator()(const Key& a, const Key& b) const {
      if (a.hash != b.hash || a.spent != b.spent) return false;
      if (a.place != entering && b.place != entering) return a.place == b.place;
      return store->holds_entering(std::min(a.place, b.place));
    }
  };
  struct Entry {
    Cost spent;
    Count solutions{};
    bool open = true;
  };
  struct Open {
    Key key;
    Count solutions;
  };
  using Table = boost::unordered_flat_map<Key, Entry, KeyHash, KeyEqual>;

  std::pair<typename Table::iterator, bool> find_or_add(Key key, Cost spent) {
    if (const auto known = table_.find(key); known != table_.end()) return {known, false};
    key.place = table_.size();
    if (!free_places_.empty()) {
      key.place = free_places_.back();
      free_places_.pop_back();
    }
    store_.keep_entering(key.place);
    return table_.try_emplace(key, Entry{spent});
  }

  /// Whether this state was reached more cheaply before. Without this test, the search would go
  /// round a cheap cycle until the path cost as much as a solution. Each state's least cost is kept
  /// in the same table, under a key whose `spent` no real node can have.
  bool is_detour(std::size_t hash, Cost spent, Budget& budget) {
    if (!make_room(true, budget)) return true;
    const Key key{hash, std::numeric_limits<Cost>::lowest()};
    Cost& least = find_or_add(key, spent).first->second.spent;
    least = std::min(least, spent);
    return spent > Thresholds<Cost>::widened(least);
  }

  /// A memo that has filled its share of memory stops remembering, and keeps what it has.
  bool make_room(bool memo, Budget& budget) {
    if (table_.size() < table_.max_load()) return true;
    const std::size_t bytes =
        table_.bucket_count() * (2 * (sizeof(Key) + sizeof(Entry)) + state_bytes_);
    if (memo && !budget.affords(4 * bytes)) remembers_ = false;
    return budget.require(bytes);
  }

  RepeatCheck check_;
  bool cheapest_;
  bool remembers_ = true;
  StateStore& store_;
  std::size_t state_bytes_;
  Table table_;
  std::vector<Open> path_;
  std::vector<std::size_t> free_places_;
};

}  // namespace

template <class Cost>
std::unique_ptr<RepeatTable<Cost>> RepeatTable<Cost>::make(RepeatCheck check, bool cheapest,
                                                           StateStore& store,
                                                           std::size_t state_bytes) {
  return std::make_unique<FlatRepeatTable<Cost>>(check, cheapest, store, state_bytes);
}

template class RepeatTable<Depth>;
template class RepeatTable<double>;

}  // namespace statewalk::detail
