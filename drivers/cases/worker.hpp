#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <pthread.h>

#include "cases/report.hpp"
#include "command.hpp"
#include "watch/watchdog.hpp"

namespace statewalk::driver {

/// A case that has been read and not answered.
struct ReadCase {
  std::unique_ptr<detail::Case> value;
  Seconds reading_time;     ///< Measured only under a time limit.
  std::uint64_t index = 0;  ///< How many cases precede it. It is set when it is begun.
};

/// Consecutive cases.
struct Batch {
  std::uint64_t first = 0;  ///< How many cases, of all files, precede it.
  std::deque<ReadCase> cases{};
  bool needs_solitude = false;  ///< It met the memory limit beside others, and is to run alone.
};

/// What one thread has in hand. While the thread runs a puzzle's code, which may never return,
/// another can take away the reports that it has finished and the cases that it has not begun.
///
/// In input order, it holds: finished reports; the case being answered; waiting cases; and the case
/// being read. It never answers and reads at once.
class Holdings {
 public:
  struct Taken {
    std::uint64_t first;  ///< Of the report.
    Report report;
    Batch waiting;
    std::uint64_t current;  ///< The case being answered or read.
    bool is_answering;
  };

  /// Thrown at a thread that comes back after it has been given up.
  struct GivenUp {};

  // For the owner.
  void assign(Batch batch);
  void add(ReadCase read);
  /// Begins the case that has just been read. No other may be waiting.
  ReadCase begin(ReadCase read);
  /// Moves `report` behind the finished ones, as that of the case being answered if there is one,
  /// and begins the next.
  std::optional<ReadCase> finish_and_begin(Report& report);
  /// Passes on what the case being answered has written so far.
  void add_partial(Report& report);
  /// Makes the case being answered the first of those waiting.
  void put_back(ReadCase read);
  /// The number of cases that precede the one being answered or, if none is, the one being read.
  [[nodiscard]] std::uint64_t current() const;

  // For any thread.
  Taken take();
  /// Makes the owner's next call throw, if it is still at case `index`.
  /// Unless it `may_be_reading`, it must be answering.
  bool give_up(std::uint64_t index, bool may_be_reading);

 private:
  [[nodiscard]] std::unique_lock<std::mutex> lock_as_owner() const;
  [[nodiscard]] std::uint64_t current_locked() const;

  mutable std::mutex mutex_;
  std::uint64_t first_ = 0;
  Report finished_;
  bool is_answering_ = false;
  std::deque<ReadCase> waiting_;
  bool is_given_up_ = false;
};

/// One thread that reads and answers cases. The scheduler's lock guards `phase` and `had_company`.
struct Worker {
  enum class Phase : std::uint8_t { idle, reading, awaiting_input, answering, lost, gone };

  Options options;
  pthread_t thread{};
  Phase phase = Phase::idle;
  bool had_company = false;  ///< Whether another has answered a case during this one's batch.
  std::size_t batch_size = 1;
  Holdings holdings{};
  Deadline deadline{};
  Report report{};  ///< Of the case being answered.
  detail::Workspace workspace{};

  [[nodiscard]] bool is_busy() const {
    return phase == Phase::reading || phase == Phase::answering;
  }
};

}  // namespace statewalk::driver
