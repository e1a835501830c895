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
  /// Where a state is or, until the next `add`, where it would go.
  struct Place {
    StateNumber index;
    std::uint64_t key;

    [[nodiscard]] bool is_new() const { return index == no_state; }
  };

  Visited(const P& problem, Recall recall, Job& job)
      : problem_(problem), budget_(job.budget), by_rank_(rank_count(problem), recall, job) {}

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  /// The reference stays valid as states are added.
  const StateOf<P>& operator[](std::size_t index) const { return states_[index]; }

  [[nodiscard]] Place find(const StateOf<P>& state) const {
    if constexpr (HasRank<P>) {
      if (by_rank_.is_open()) {
        const auto rank = static_cast<std::uint64_t>(problem_.rank(state));
        return {by_rank_.find(rank), rank};
      }
    }
    // States that share a key take the next free one.
    for (std::uint32_t key = HashIndex::key_of(Hash{}(state));; ++key) {
      const StateNumber index = by_hash_.find(key);
      if (index == no_state || Equal{}(states_[index], state)) return {index, key};
    }
  }

  /// Stores a state that `find` has just called new.
  StateNumber add(Place place, StateOf<P>&& state) {
    const auto index = static_cast<StateNumber>(size());
    states_.push_back(std::move(state));
    if (size() == most_states && !forgets_) budget_.stop(Stop::memory);
    if (HasRank<P> && by_rank_.is_open()) {
      by_rank_.add(place.key, index);
    } else {
      by_hash_.add(static_cast<std::uint32_t>(place.key), index);
      if (HasRank<P> && size() == by_rank_.break_even()) switch_to_ranks();
    }
    return index;
  }

  /// Under Recall::presence: the states before `index` will not be read again.
  void forget_before(std::size_t index) {
    if (!HasRank<P> || !by_rank_.is_open()) return;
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

  [[gnu::noinline]] void switch_to_ranks() {
    if (!by_rank_.open()) return;
    by_hash_.clear();
    for (std::size_t i = 0; i != size(); ++i) {
      by_rank_.add(find(states_[i]).key, static_cast<StateNumber>(i));
    }
  }

  const P& problem_;
  Budget& budget_;
  Arena<StateOf<P>> states_;
  HashIndex by_hash_;
  RankTable by_rank_;
  bool forgets_ = false;
};

}  // namespace statewalk::detail
