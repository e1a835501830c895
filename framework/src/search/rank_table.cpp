#include <algorithm>
#include <string>
#include <utility>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/rank_table.hpp>

namespace statewalk::detail {
namespace {

/// Clearing this many words takes about as long as hashing one state.
constexpr std::uint64_t words_per_state = 32;
constexpr std::uint64_t always_cheap_words = 4096;
constexpr std::uint64_t most_words_kept = std::uint64_t{1} << 24U;
constexpr std::uint64_t words_between_checks = std::uint64_t{1} << 22U;

/// A zeroed table kept in the workspace for reuse. A search moves it out while using it, so that a
/// nested search cannot write to the same table.
struct SpareTable {
  std::vector<std::uint32_t> words;
};

}  // namespace

RankTable::RankTable(std::uint64_t ranks, Recall recall, Job& job)
    : ranks_(ranks), job_(&job), recall_(recall) {
  if (ranks == 0) return;
  std::vector<std::uint32_t>& spare = job.workspace.get<SpareTable>().words;
  if (spare.size() >= word_count()) {
    words_.swap(spare);
    open_ = true;
  } else if (word_count() <= always_cheap_words) {
    open();
  }
}

std::uint64_t RankTable::word_count() const {
  return recall_ == Recall::index ? ranks_ : ranks_ / 32 + 1;
}

std::uint64_t RankTable::break_even() const { return word_count() / words_per_state + 1; }

bool RankTable::open() {
  // Twice its size, because the table alone is no use: the states to come need room too.
  if (!job_->budget.affords(2 * word_count() * sizeof(std::uint32_t))) return false;
  std::vector<std::uint32_t> words;
  words.reserve(word_count());
  while (words.size() < word_count()) {
    if (!words.empty() && !job_->budget.alive()) return false;
    words.resize(std::min<std::uint64_t>(words.size() + words_between_checks, word_count()));
  }
  words_ = std::move(words);
  open_ = true;
  return true;
}

bool RankTable::is_reusable() const { return open_ && words_.size() <= most_words_kept; }

void RankTable::wipe_all() { std::fill_n(words_.begin(), word_count(), 0); }

void RankTable::hand_back() {
  job_->workspace.get<SpareTable>().words = std::move(words_);
  open_ = false;
}

void RankTable::fail_rank(std::uint64_t rank) const {
  throw UsageError("`rank` returned " + std::to_string(rank) + ", but `rank_count` is only " +
                   std::to_string(ranks_));
}

}  // namespace statewalk::detail
