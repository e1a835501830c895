#include <algorithm>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/search/detail/path_sums.hpp>
#include <statewalk/search/detail/tree/repeats.hpp>
#include <statewalk/search/detail/tree/thresholds.hpp>

#include "search/store/state_store.hpp"

namespace statewalk::detail {
namespace {

struct RepeatScratch : Scratch {};

template <class Cost>
class StoredRepeats final : public RepeatTable<Cost> {
 public:
  StoredRepeats(const RepeatPolicy& policy, bool cheapest, Packer& packer, const void* type,
                Budget& budget)
      : check_(policy.check),
        cheapest_(cheapest),
        tolerance_(policy.tolerance),
        modulus_(policy.modulus),
        remembers_(check_ == RepeatCheck::memo || check_ == RepeatCheck::failures),
        packer_(packer),
        budget_(budget),
        scratch_(policy.workspace, type),
        store_(scratch_->store) {
    packer.batch = &scratch_->batch;
    packer.merges = policy.may_merge && !cheapest && check_ != RepeatCheck::on_path;
    store_.open(packer, KeyPayload::number, budget);
  }

  StoredRepeats(const StoredRepeats&) = delete;
  StoredRepeats& operator=(const StoredRepeats&) = delete;
  ~StoredRepeats() override {
    if (is_intact_) budget_.completes([&] { scratch_.give_back(); });
  }

  std::optional<Count> enter(void (*put)(const void*), const void* context, Cost spent) override {
    is_intact_ = false;  // Also if the rules throw.
    is_intact_ = budget_.completes([&] {
      if (has_path() && std::max(states_.size(), memo_.size()) >= next_review_) review();
      fill_batch(packer_, store_.format(), [&] { put(context); });
      store_.insert(packer_);
    });
    if (!is_intact_) return Count{};
    const StateNumber state = packer_.batch->numbers[0];
    const bool is_new = state == states_.size();
    if (is_new) states_.push_back({spent});
    if (has_path()) return enter_path(state, spent);
    if (!is_new && (check_ == RepeatCheck::ever || states_[state].least <= spent)) return Count{};
    states_[state].least = spent;
    return std::nullopt;
  }

  void credit(const Count& solutions) override {
    if (!path_.empty()) add_paths(path_.back().solutions, solutions, modulus_);
  }

  void leave(std::size_t depth) override {
    while (path_.size() > depth) {
      const Open done = std::move(path_.back());
      path_.pop_back();
      credit(done.solutions);
      if (check_ == RepeatCheck::on_path) {
        states_[done.key.state].is_on_path = false;
      } else if (remembers_ && (check_ == RepeatCheck::memo || done.solutions == 0)) {
        memo_.find(done.key)->second = {done.solutions, false};
      } else {
        memo_.erase(done.key);
      }
    }
  }

 private:
  struct Known {
    Cost least;  ///< That has been spent on the way to the state.
    bool is_on_path = false;
  };
  struct Key {
    StateNumber state;
    Cost spent;

    friend bool operator==(const Key&, const Key&) = default;
    friend std::size_t hash_value(const Key& key) {
      return combine(key.state, std::bit_cast<std::uint64_t>(key.spent) << 1U) + key.state;
    }
  };
  struct Entry {
    Count solutions{};
    bool is_open = true;
  };
  struct Open {
    Key key;
    Count solutions{};
  };

  [[nodiscard]] bool has_path() const {
    return check_ != RepeatCheck::ever && check_ != RepeatCheck::no_deeper;
  }

  std::optional<Count> enter_path(StateNumber state, Cost spent) {
    ++entered_;
    Known& known = states_[state];
    if (check_ == RepeatCheck::on_path) {
      if (std::exchange(known.is_on_path, true)) return Count{};
      path_.push_back({{state, spent}});
      return std::nullopt;
    }
    // Without this, the search would go round a cheap cycle until the path cost as much as a
    // solution.
    known.least = std::min(known.least, spent);
    if (cheapest_ && spent > Thresholds<Cost>::widened(known.least, tolerance_)) {
      ++hits_;
      return Count{};
    }
    const auto [place, is_new] = memo_.try_emplace({state, spent});
    if (is_new) {
      path_.push_back({place->first});
      return std::nullopt;
    }
    ++hits_;
    // Meeting an open node closes a cycle of zero cost. From then on a subtree depends on the path
    // to it, and nothing more can be remembered.
    if (place->second.is_open) remembers_ = false;
    credit(place->second.solutions);
    return place->second.solutions;
  }

  /// A table may grow as far as its hits have earned and memory allows. Even with no hits it may
  /// grow slowly, in case they need a larger one. Beyond that, it keeps only the current path.
  void review() {
    const std::size_t size = std::max(states_.size(), memo_.size());
    const std::uint64_t earned = (1U << 15U) + 64 * hits_ + entered_ / 32;
    if (check_ == RepeatCheck::on_path || size > earned ||
        !budget_.affords(bytes_an_entry * size)) {
      keep_only_path();
    }
    next_review_ = 2 * std::max(states_.size(), memo_.size()) + 128;
  }

  void keep_only_path() {
    Batch& batch = *packer_.batch;
    batch.parents.clear();
    for (const Open& open : path_) batch.parents.push_back(store_.record(first_ + open.key.state));
    first_ = store_.keep_only_parents(packer_);

    states_.assign(store_.size() - first_, {std::numeric_limits<Cost>::max(), true});
    memo_.clear();
    for (std::size_t depth = 0; depth != path_.size(); ++depth) {
      Key& key = path_[depth].key;
      key.state = batch.numbers[depth];
      states_[key.state].least = std::min(states_[key.state].least, key.spent);
      if (check_ != RepeatCheck::on_path) memo_.try_emplace(key);
    }
  }

  /// Generous, since the memo is about to double and the search needs room too.
  static constexpr std::size_t bytes_an_entry = 512;

  const RepeatCheck check_;
  const bool cheapest_;
  const double tolerance_;
  const std::uint64_t modulus_;
  bool remembers_;
  bool is_intact_ = true;
  Packer& packer_;
  Budget& budget_;
  Pooled<RepeatScratch> scratch_;
  StateStore& store_;
  std::uint64_t first_ = 0;  // The store's number for the first of `states_`.
  std::vector<Known> states_;
  boost::unordered_flat_map<Key, Entry> memo_;
  std::vector<Open> path_;
  std::size_t next_review_ = 128;
  std::uint64_t entered_ = 0;
  std::uint64_t hits_ = 0;
};

}  // namespace

template <class Cost>
std::unique_ptr<RepeatTable<Cost>> RepeatTable<Cost>::make(const RepeatPolicy& policy,
                                                           bool cheapest, Packer& packer,
                                                           const void* type, Budget& budget) {
  return std::make_unique<StoredRepeats<Cost>>(policy, cheapest, packer, type, budget);
}

template class RepeatTable<Depth>;
template class RepeatTable<double>;

}  // namespace statewalk::detail
