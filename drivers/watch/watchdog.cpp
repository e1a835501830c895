#include "watch/watchdog.hpp"

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

#include <statewalk/core/detail/budget.hpp>

#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

using namespace std::chrono_literals;

/// The looks for which work may always run on past a limit. Counting looks and not time makes
/// allowance for Ctrl-Z.
constexpr int looks_of_grace = 25;
/// The time on a core that each thread may have past a limit.
constexpr Seconds cpu_grace = 100ms;
/// Threads are sampled one after another, so one look may find all asleep as they wake each other.
constexpr int looks_to_confirm = 5;
/// Enough for states that own many small blocks, each of which misses the cache as it is freed.
constexpr Seconds time_to_free_a_byte = 10ns;

/// Engines stop close to the limit. The margin also covers a limit below the bare process's size.
bool is_well_past(std::size_t limit) {
  return !detail::fits_in_memory(0, limit + std::max(limit / 8, std::size_t{24} << 20U));
}

}  // namespace

void Deadline::restart(const std::optional<Seconds>& limit, Seconds used) {
  limit_ = limit;
  used_ = used;
  if (limit) {
    resume();
  } else {
    due_.store(Clock::time_point::max(), std::memory_order_relaxed);
  }
}

void Deadline::pause() {
  used_ = elapsed();
  due_ = Clock::time_point::max();
}

void Deadline::resume() {
  if (!limit_) return;
  constexpr Seconds decade{3e8};  // Any more could overflow the clock's type.
  resumed_ = Clock::now();
  due_ = resumed_ + std::chrono::duration_cast<Clock::duration>(std::min(*limit_ - used_, decade));
}

std::optional<Stop> StuckDetector::look(Symptoms& symptoms, const Work& work) {
  if (symptoms.is_out_of_memory(work.is_alone)) return Stop::memory;

  const Deadline::Clock::time_point due = work.deadline.due();
  std::optional<Stop> met;
  if (std::exchange(due_, due) == due && Deadline::Clock::now() > due) met = Stop::time;
  if (symptoms.memory_records > 0) met = Stop::memory;
  if (symptoms.is_cancelled) met = Stop::cancelled;
  if (!met) {
    looks_ = looks_with_nothing_owed_ = 0;
    first_usage_.clear();
    return std::nullopt;
  }

  if (looks_++ == 0) time_to_free_ = time_to_free_a_byte * detail::resident_bytes();
  if (is_any_thread_owed_time(symptoms, work)) {
    postpone_termination();
  } else {
    ++looks_with_nothing_owed_;
  }
  const bool is_stuck =
      looks_ > work.patience * looks_of_grace && looks_with_nothing_owed_ > looks_to_confirm;
  return is_stuck ? met : std::nullopt;
}

bool StuckDetector::is_any_thread_owed_time(Symptoms& symptoms, const Work& work) {
  if (!symptoms.threads) symptoms.threads = detail::other_threads();
  const Seconds grace = work.patience * cpu_grace;
  bool is_any_owed = false;
  for (const detail::ThreadUsage& now : *symptoms.threads) {
    const detail::ThreadUsage& first = first_usage_.emplace(now.id, now).first->second;
    const Seconds user = now.user_time - first.user_time;
    const Seconds system = now.system_time - first.system_time;
    const bool has_had_share =
        user + system >= grace + time_to_free_ || (!work.has_stopped && user >= grace);
    if (!now.is_asleep && !has_had_share) is_any_owed = true;
  }
  return is_any_owed;
}

Watchdog::Watchdog(const Limits& limits, std::function<void(Symptoms&)> look) {
  try {
    thread_ = std::thread(
        [this, limits, call = std::move(look)] { watch(detail::memory_limit(limits), call); });
  } catch (const std::system_error&) {
    return;  // The engines still keep to the limits.
  }
  prepare_thread_for_crashes();
  holder_.emplace();
}

Watchdog::~Watchdog() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_over_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Watchdog::watch(std::size_t memory_limit, const std::function<void(Symptoms&)>& look) {
  int memory_records = 0;
  std::size_t most_bytes = 0;
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, 5ms, [this] { return is_over_; })) {
    try {
      const std::optional<Crash> crash = held_crash();
      if (crash || !is_well_past(memory_limit)) {
        memory_records = 0;
        most_bytes = 0;
      } else if (const std::size_t bytes = detail::resident_bytes(); bytes > most_bytes) {
        ++memory_records;
        most_bytes = bytes;
      }
      Symptoms symptoms{crash, cancel_flag(), memory_records};
      look(symptoms);
    } catch (const std::bad_alloc&) {
      continue;  // The search that has taken the memory is about to give it back.
    }
  }
}

}  // namespace statewalk::driver
