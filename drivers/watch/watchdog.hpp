#pragma once

// Engines look at the limits as they go, but a puzzle's own code does not, and may crash or never
// return. A watchdog thread notices that.

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include <statewalk/core/limits.hpp>

#include "watch/crash.hpp"

namespace statewalk::driver {

/// The looks, 5 ms apart, for which work may run on past a limit before it counts as stuck.
/// Counting looks and not time makes allowance for a busy machine, and for Ctrl-Z.
inline constexpr int looks_of_grace = 25;

/// When one thread's work must be over. That thread sets it, and the watchdog reads it.
class Deadline {
 public:
  /// Without a `limit`, there is none and the clock is not read.
  void start(const std::optional<Seconds>& limit, Seconds used = {}) {
    if (limit || limit_) restart(limit, used);
  }
  /// The time since the start, with what was `used` and without the pauses; zero without a limit.
  [[nodiscard]] Seconds elapsed() const;
  void pause();
  void resume();

  /// For the watchdog, at each look: how many in a row have found it passed.
  int count_late_look();

 private:
  using Clock = std::chrono::steady_clock;

  void restart(const std::optional<Seconds>& limit, Seconds used);

  std::optional<Seconds> limit_;
  Seconds used_{};
  Clock::time_point resumed_;
  std::atomic<Clock::time_point> due_ = Clock::time_point::max();
  Clock::time_point last_due_;
  int late_looks_ = 0;
};

/// What a look has found about the process as a whole.
struct Symptoms {
  std::optional<Crash> crash;
  int cancelled_looks = 0;    ///< Since the cancel flag was set.
  int over_memory_looks = 0;  ///< In a row, at which memory was well past its limit.
};

class Watchdog {
 public:
  /// Calls `look` every 5 ms on a thread of its own, if the system allows one.
  Watchdog(const Limits& limits, std::function<void(const Symptoms&)> look);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

 private:
  void watch(const Limits& limits, const std::function<void(const Symptoms&)>& look);

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_over_ = false;
  std::thread thread_;
  std::optional<CrashHolder> holder_;
};

}  // namespace statewalk::driver
