#pragma once

// Engines look at the limits as they go, but a puzzle's own code does not, and may crash or never
// return. A watchdog thread notices that.

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/core/limits.hpp>

#include "watch/crash.hpp"

namespace statewalk::driver {

/// When one thread's work must be over. That thread sets it, and the watchdog reads it.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  /// Without a `limit`, there is none and the clock is not read.
  void start(const std::optional<Seconds>& limit, Seconds used = {}) {
    if (limit || limit_) restart(limit, used);
  }
  /// The time since the start, with what was `used` and without the pauses; zero without a limit.
  [[nodiscard]] Seconds elapsed() const {
    return limit_ ? used_ + Seconds(Clock::now() - resumed_) : Seconds{};
  }
  void pause();
  void resume();

  /// For any thread.
  [[nodiscard]] Clock::time_point due() const { return due_; }

 private:
  void restart(const std::optional<Seconds>& limit, Seconds used);

  std::optional<Seconds> limit_;
  Seconds used_{};
  Clock::time_point resumed_;
  std::atomic<Clock::time_point> due_ = Clock::time_point::max();
};

/// What one look has found about the process as a whole.
struct Symptoms {
  std::optional<Crash> crash{};
  bool is_cancelled = false;
  /// Zero unless memory is well past its limit; then the looks at which it has set a new record.
  int memory_records = 0;
  /// Listed by the first detector that needs them.
  std::optional<std::vector<detail::ThreadUsage>> threads{};

  /// Whether memory grows so that it cannot be waited for. Where several pieces of work run, they
  /// may pass the limit together, and then each stops by itself; so that takes longer to tell.
  [[nodiscard]] bool is_out_of_memory(bool is_alone) const {
    return memory_records > (is_alone ? 1 : 100);
  }
};

/// Decides whether one thread's work is stuck past a limit, or is only slow to come back.
///
/// The time on the clock cannot tell, since on a busy machine a thread may not have run at all. So
/// work is stuck only when each thread that it might be waiting for is asleep, or has had its share
/// of a core since the limit was met. Time in the kernel, and all the time after a search has seen
/// the limit, goes into freeing tables; for that, the share grows with the process's memory.
class StuckDetector {
 public:
  struct Work {
    const Deadline& deadline;
    bool has_stopped = false;  ///< Whether a search has seen the limit.
    bool is_alone = true;
    int patience = 1;  ///< How many times the usual grace it gets.
  };

  /// To be called at each look. If the work is stuck, returns the limit that it has ignored.
  std::optional<Stop> look(Symptoms& symptoms, const Work& work);

 private:
  bool is_any_thread_owed_time(Symptoms& symptoms, const Work& work);

  Deadline::Clock::time_point due_;
  // The rest counts from the look that first found a limit met.
  int looks_ = 0;
  int looks_with_nothing_owed_ = 0;
  Seconds time_to_free_{};
  std::map<int, detail::ThreadUsage> first_usage_;
};

class Watchdog {
 public:
  /// Calls `look` every 5 ms on a thread of its own, if the system allows one.
  Watchdog(const Limits& limits, std::function<void(Symptoms&)> look);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

 private:
  void watch(std::size_t memory_limit, const std::function<void(Symptoms&)>& look);

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_over_ = false;
  std::thread thread_;
  std::optional<CrashHolder> holder_;
};

}  // namespace statewalk::driver
