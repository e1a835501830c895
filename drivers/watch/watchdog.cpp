#include "watch/watchdog.hpp"

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

#include <statewalk/core/detail/memory.hpp>

#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

using namespace std::chrono_literals;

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

Seconds Deadline::elapsed() const {
  return limit_ ? used_ + Seconds(Clock::now() - resumed_) : Seconds{};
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

int Deadline::count_late_look() {
  const Clock::time_point due = due_;
  const bool is_same = std::exchange(last_due_, due) == due;
  return late_looks_ = is_same && Clock::now() > due ? late_looks_ + 1 : 0;
}

Watchdog::Watchdog(const Limits& limits, std::function<void(const Symptoms&)> look) {
  try {
    thread_ = std::thread([this, limits, call = std::move(look)] { watch(limits, call); });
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

void Watchdog::watch(const Limits& limits, const std::function<void(const Symptoms&)>& look) {
  Symptoms symptoms;
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, 5ms, [this] { return is_over_; })) {
    try {
      symptoms.crash = held_crash();
      if (cancel_flag()) ++symptoms.cancelled_looks;
      const bool is_over_memory = !symptoms.crash && is_well_past(detail::memory_limit(limits));
      symptoms.over_memory_looks = is_over_memory ? symptoms.over_memory_looks + 1 : 0;
      look(symptoms);
    } catch (const std::bad_alloc&) {
      continue;  // The search that has taken the memory is about to give it back.
    }
  }
}

}  // namespace statewalk::driver
