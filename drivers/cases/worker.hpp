#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "cases/report.hpp"
#include "command.hpp"
#include "watch/watchdog.hpp"

namespace statewalk::driver {

/// A case that has been read and not answered.
struct ReadCase {
  std::unique_ptr<detail::Case> value;
  Seconds reading_time;  ///< Measured only under a time limit.
  /// How many parts of its output have gone ahead of its report, in this or an earlier attempt.
  std::uint64_t parts_written = 0;
};

/// Consecutive cases.
struct CaseBatch {
  std::uint64_t first = 0;  ///< How many cases, of all files, precede it.
  std::deque<ReadCase> cases{};
  bool runs_alone = false;  ///< Set once it has met the memory limit beside others.
};

/// A lock that one thread takes for each case, and others a few hundred times a second. A
/// std::mutex would take a twelfth of the time of a tiny case.
class SpinLock {
 public:
  void lock() {
    while (is_held_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  void unlock() { is_held_.clear(std::memory_order_release); }

 private:
  std::atomic_flag is_held_;
};

/// One worker's cases and reports. While the worker runs a puzzle's code, which may never return,
/// another thread can take away the reports that it has finished and the cases that it has not
/// begun.
///
/// In input order, it holds: finished reports; the case being answered; waiting cases; and the case
/// being read. It never answers and reads at once.
class WorkerQueue {
 public:
  struct Taken {
    std::uint64_t first;  ///< Of the report.
    Report report;
    CaseBatch waiting;
    std::uint64_t current;  ///< The case being answered or read.
    bool is_answering;
  };

  /// Thrown at a worker that comes back after it has been abandoned.
  struct Abandoned {};

  // For the worker.
  void assign(CaseBatch batch);
  void add(ReadCase read);
  /// Begins the case that has just been read, without adding it. No other may be waiting.
  void begin_unqueued() { is_answering_.store(true, std::memory_order_relaxed); }
  /// Moves `report` behind the finished ones, as that of the case being answered if there is one,
  /// and begins the next.
  std::optional<ReadCase> finish_and_begin(Report& report);
  /// Passes on what the case being answered has written so far.
  void add_partial(Report& report);
  /// Makes the case being answered the first of those waiting.
  void put_back(ReadCase read);

  // For any thread.
  /// The number of cases that precede the one being answered or, if none is, the one being read.
  [[nodiscard]] std::uint64_t current() const;
  Taken take();
  /// Makes the worker's next call throw, if it is still at case `index`.
  /// Unless it `may_be_reading`, it must be answering.
  bool abandon(std::uint64_t index, bool may_be_reading);

 private:
  [[nodiscard]] std::unique_lock<SpinLock> lock_as_worker() const;
  [[nodiscard]] std::uint64_t current_locked() const;

  mutable SpinLock lock_;
  std::uint64_t first_ = 0;
  Report finished_;
  std::atomic<bool> is_answering_ = false;
  std::deque<ReadCase> waiting_;
  bool is_abandoned_ = false;
};

/// What is known of a case's answer while it is being answered. Another thread may read it.
class PartialAnswer {
 public:
  /// For the case's searches to keep up to date.
  detail::PartialResult search;

  /// Adds the size of a depth, under `count --states`, and returns that depth.
  std::size_t add_depth(std::uint64_t states);
  std::vector<std::uint64_t> take_depths();
  /// The answer of a case that `limit` ends now.
  [[nodiscard]] detail::Answer unknown(Stop limit) const;

  /// Forgets the search's results, before the next case.
  void reset() {
    search.bound.reset();
    search.best.reset();
    search.states.store(0, std::memory_order_relaxed);
    search.resident_bytes.store(0, std::memory_order_relaxed);
    search.has_stopped.store(false, std::memory_order_relaxed);
  }

 private:
  std::mutex mutex_;
  std::vector<std::uint64_t> depths_;
};

/// One thread that reads and answers cases. The scheduler's lock guards `phase`, `ran_concurrently`
/// and `detector`.
struct Worker {
  enum class Phase : std::uint8_t { idle, reading, awaiting_input, answering, abandoned, ended };

  Options options;
  int thread_id = 0;
  Phase phase = Phase::idle;
  bool ran_concurrently = false;  ///< Whether another has answered a case during this one's batch.
  std::size_t batch_size = 1;
  WorkerQueue queue{};
  Deadline deadline{};
  StuckDetector detector{};
  detail::Workspace workspace{};
  // Of the case being answered.
  Report report{};
  PartialAnswer partial{};

  [[nodiscard]] bool is_busy() const {
    return phase == Phase::reading || phase == Phase::answering;
  }
};

}  // namespace statewalk::driver
