#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <statewalk/search/detail/hash_index.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk::detail {

/// What a search needs to be told about a state that it meets again.
enum class Recall : std::uint8_t { presence, index };

/// A table with an entry for each rank: one bit, or the state's index. It starts closed, and is
/// worth opening once the search has done as much work as clearing it takes.
class RankTable {
 public:
  /// Opens at once if the table is small, or an earlier search has left a clean one.
  RankTable(std::uint64_t ranks, Recall recall, Job& job);

  [[nodiscard]] bool is_open() const { return open_; }
  /// The number of states at which `open` pays.
  [[nodiscard]] std::uint64_t break_even() const;
  /// False if the table does not fit the memory limit.
  bool open();

  /// Returns `rank`. Every rank must pass through here first: it throws if one is out of range.
  [[nodiscard]] std::uint64_t prefetch(std::uint64_t rank) const {
    if (rank >= ranks_) fail_rank(rank);
    __builtin_prefetch(&words_[word_of(rank)]);
    return rank;
  }

  /// no_state if absent. Under Recall::presence, any other value only means present.
  [[nodiscard]] StateNumber find(std::uint64_t rank) const {
    if (recall_ == Recall::index) return words_[rank] - 1;
    return (words_[rank / 32] >> rank % 32 & 1U) - 1;
  }

  void add(std::uint64_t rank, StateNumber state) {
    if (recall_ == Recall::index) {
      words_[rank] = state + 1;
    } else {
      words_[rank / 32] |= 1U << rank % 32;
    }
  }

  /// Whether the table is open, and small enough to keep for the next search.
  [[nodiscard]] bool is_reusable() const;
  /// Clears the word that holds `rank`.
  void wipe(std::uint64_t rank) { words_[word_of(rank)] = 0; }
  void wipe_all();
  /// Leaves the table, which must have been wiped, in the job's workspace.
  void hand_back();

 private:
  [[nodiscard]] std::uint64_t word_of(std::uint64_t rank) const {
    return recall_ == Recall::index ? rank : rank / 32;
  }
  [[nodiscard]] std::uint64_t word_count() const;
  [[noreturn]] void fail_rank(std::uint64_t rank) const;

  std::vector<std::uint32_t> words_;
  std::uint64_t ranks_;
  Job* job_;
  Recall recall_;
  bool open_ = false;
};

}  // namespace statewalk::detail
