#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <statewalk/core/problem.hpp>
#include <statewalk/search/detail/arena.hpp>
#include <statewalk/search/detail/hash_index.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/rank_table.hpp>

namespace statewalk::detail {

/// The states that a search has met, each stored once, in the order of discovery. They are found
/// by hash until a table by `rank` pays, so a small search in a vast space stays small.
template <Problem P>
class Visited {
 public:
  Visited(const P& problem, Recall recall, Job& job)
      : problem_(problem),
        budget_(job.budget),
        by_hash_(job.budget),
        by_rank_(rank_count(problem), recall, job) {
    if (is_ranked()) return;
    by_hash_.open();
    if (HasRank<P>) switch_at_ = by_rank_.break_even();
  }

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  /// The reference stays valid as states are added.
  const StateOf<P>& operator[](std::size_t index) const { return states_[index]; }

  /// What `find` and `add` need to know of a state. Starts to fetch the memory that they will read.
  [[nodiscard]] std::uint64_t key_of(const StateOf<P>& state) const {
    if constexpr (HasRank<P>) {
      if (is_ranked()) return by_rank_.prefetch(static_cast<std::uint64_t>(problem_.rank(state)));
    }
    const std::uint32_t key = HashIndex::key_of(Hash{}(state));
    by_hash_.prefetch(key);
    return key;
  }

  /// no_state if the state is new.
  [[nodiscard]] StateNumber find(const StateOf<P>& state, std::uint64_t key) const {
    if (is_ranked()) return by_rank_.find(key);
    return by_hash_.find(static_cast<std::uint32_t>(key),
                         [&](StateNumber index) { return Equal{}(states_[index], state); });
  }

  /// Stores a new state.
  StateNumber add(StateOf<P>&& state, std::uint64_t key) {
    const auto index = static_cast<StateNumber>(size());
    states_.push_back(std::move(state));
    if (size() == most_states && !forgets_) budget_.stop(Stop::memory);
    if (is_ranked()) {
      by_rank_.add(key, index);
    } else {
      by_hash_.add(static_cast<std::uint32_t>(key), index);
    }
    return index;
  }

  /// Changes to the table by rank if it pays by now, which voids all keys.
  void reconsider() {
    if (HasRank<P> && size() >= switch_at_) switch_to_ranks();
  }

  /// Under Recall::presence: the states before `index` will not be read again.
  void forget_before(std::size_t index) {
    if (!is_ranked()) return;
    forgets_ = true;
    states_.release_before(index);
  }

  /// Ends the search, leaving the table by rank to the job's next one.
  void recycle() {
    if constexpr (HasRank<P>) {
      if (!by_rank_.is_reusable()) return;
      if (forgets_ || size() >= by_rank_.break_even()) {
        by_rank_.wipe_all();
      } else {
        for (std::size_t i = 0; i != size(); ++i) by_rank_.wipe(problem_.rank(states_[i]));
      }
      by_rank_.hand_back();
    }
  }

 private:
  static constexpr std::size_t most_states = std::size_t{1} << 31U;

  static std::uint64_t rank_count([[maybe_unused]] const P& problem) {
    if constexpr (HasRank<P>) return static_cast<std::uint64_t>(problem.rank_count());
    return 0;
  }

  [[nodiscard]] bool is_ranked() const { return HasRank<P> && by_rank_.is_open(); }

  [[gnu::noinline]] void switch_to_ranks() {
    switch_at_ = unlimited;
    if (!by_rank_.open()) return;
    by_hash_.close();
    for (std::size_t i = 0; i != size(); ++i) {
      by_rank_.add(key_of(states_[i]), static_cast<StateNumber>(i));
    }
  }

  const P& problem_;
  Budget& budget_;
  Arena<StateOf<P>> states_;
  HashIndex by_hash_;
  RankTable by_rank_;
  std::uint64_t switch_at_ = unlimited;
  bool forgets_ = false;
};

}  // namespace statewalk::detail
