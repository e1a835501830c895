#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/problem.hpp>
#include <statewalk/search/detail/thresholds.hpp>

namespace statewalk::detail {

/// What depth-first search may do about a state that it meets again. Each is sound only for some
/// questions.
enum class RepeatCheck : std::uint8_t {
  /// Drop it if it is on the current path: for questions about paths that repeat no state.
  on_path,
  /// Drop it if it was entered before, no deeper: for one solution of at_most.
  no_deeper,
  /// Drop it if it was entered before at all: for one solution of any.
  ever,
  /// Reuse the number of solutions below the same state with the same amount spent.
  memo,
  /// The same, but only where that number is zero, so that the others can be listed.
  failures,
};

/// The states that a depth-first search has entered. With `Cheapest`, only the cheapest paths are
/// solutions, so a memo also drops a state that it has met with less spent.
template <Problem P, bool Cheapest = false>
class Repeats {
 public:
  explicit Repeats(RepeatCheck check) : check_(check) {}

  /// Empty if the search should go on into the node; otherwise the solutions known to lie below.
  [[gnu::noinline]] std::optional<Count> enter(const StateOf<P>& state, CostOf<P> spent,
                                               Budget& budget) {
    const bool memo = check_ == RepeatCheck::memo || check_ == RepeatCheck::failures;
    if constexpr (Cheapest) {
      if (memo && is_detour(state, spent, budget)) return Count{};
    }
    if (table_.size() >= table_.max_load() && !make_room(memo, budget)) return Count{};
    Key key{state, memo ? spent : 0};
    const auto [place, is_new] = table_.try_emplace(key, Entry{spent});
    Entry& entry = place->second;
    if (check_ == RepeatCheck::no_deeper || check_ == RepeatCheck::ever) {
      if (!is_new && (check_ == RepeatCheck::ever || entry.spent <= spent)) return Count{};
      entry.spent = spent;
      return std::nullopt;
    }
    if (is_new) {
      path_.push_back({std::move(key), 0});
      return std::nullopt;
    }
    // Meeting an open node closes a cycle, of zero cost if this is a memo. From then on a subtree
    // depends on the path to it, and nothing more can be remembered.
    if (entry.open) remembers_ = false;
    credit(entry.solutions);
    return entry.solutions;
  }

  /// Credits solutions to the node entered last.
  void credit(const Count& solutions) {
    if (!path_.empty()) path_.back().solutions += solutions;
  }

  /// Closes the nodes at `depth` and below, whose subtrees are done.
  [[gnu::noinline]] void leave(std::size_t depth) {
    while (path_.size() > depth) {
      const Open done = std::move(path_.back());
      path_.pop_back();
      credit(done.solutions);
      if (remembers_ && (check_ == RepeatCheck::memo ||
                         (check_ == RepeatCheck::failures && done.solutions == 0))) {
        table_.find(done.key)->second = {0, done.solutions, false};
      } else {
        table_.erase(done.key);
      }
    }
  }

 private:
  using Key = std::pair<StateOf<P>, CostOf<P>>;
  struct Entry {
    CostOf<P> spent;
    Count solutions{};
    bool open = true;
  };
  struct Open {
    Key key;
    Count solutions;
  };

  /// Without this, a cheap cycle would be followed round until it had cost as much as a solution.
  bool is_detour(const StateOf<P>& state, CostOf<P> spent, Budget& budget) {
    if (least_.size() >= least_.max_load() &&
        !budget.require(2 * least_.bucket_count() * sizeof(Key))) {
      return true;
    }
    CostOf<P>& least = least_.try_emplace(state, spent).first->second;
    least = std::min(least, spent);
    return spent > Thresholds<CostOf<P>>::widened(least);
  }

  /// A memo that has filled its share of memory stops remembering, and keeps what it has.
  bool make_room(bool memo, Budget& budget) {
    const std::size_t bytes = 2 * table_.bucket_count() * (sizeof(Key) + sizeof(Entry));
    if (memo && !budget.affords(4 * bytes)) remembers_ = false;
    return budget.require(bytes);
  }

  RepeatCheck check_;
  bool remembers_ = true;
  boost::unordered_flat_map<Key, Entry, Hash, Equal> table_;
  std::vector<Open> path_;
  [[no_unique_address]] std::conditional_t<
      Cheapest, boost::unordered_flat_map<StateOf<P>, CostOf<P>, Hash, Equal>, std::tuple<>> least_;
};

/// Stands in for Repeats where the problem needs no table.
struct NoRepeats {
  explicit NoRepeats(RepeatCheck /*check*/) {}
};

}  // namespace statewalk::detail
