#include "cases/worker.hpp"

#include <cassert>
#include <utility>

namespace statewalk::driver {

std::unique_lock<SpinLock> WorkerQueue::lock_as_worker() const {
  std::unique_lock lock(lock_);
  if (is_abandoned_) throw Abandoned();
  return lock;
}

void WorkerQueue::assign(CaseBatch batch) {
  const auto lock = lock_as_worker();
  assert(finished_.cases == 0 && !is_answering_ && waiting_.empty());
  first_ = batch.first;
  waiting_.swap(batch.cases);
}

void WorkerQueue::add(ReadCase read) {
  const auto lock = lock_as_worker();
  waiting_.push_back(std::move(read));
}

std::optional<ReadCase> WorkerQueue::finish_and_begin(Report& report) {
  const auto lock = lock_as_worker();
  if (is_answering_) {
    report.cases = report.error ? 0 : 1;
    finished_.take_over(report);
  }
  if (finished_.error) waiting_.clear();
  is_answering_.store(!waiting_.empty(), std::memory_order_relaxed);
  if (waiting_.empty()) return std::nullopt;
  ReadCase next = std::move(waiting_.front());
  waiting_.pop_front();
  return next;
}

void WorkerQueue::add_partial(Report& report) {
  const std::lock_guard lock(lock_);
  if (!is_abandoned_) finished_.take_over(report);
}

void WorkerQueue::put_back(ReadCase read) {
  const auto lock = lock_as_worker();
  waiting_.push_front(std::move(read));
  is_answering_ = false;
}

std::uint64_t WorkerQueue::current_locked() const {
  return first_ + finished_.cases + (is_answering_ ? 0 : waiting_.size());
}

std::uint64_t WorkerQueue::current() const {
  const std::lock_guard lock(lock_);
  return current_locked();
}

bool WorkerQueue::abandon(std::uint64_t index, bool may_be_reading) {
  const std::lock_guard lock(lock_);
  return is_abandoned_ = current_locked() == index && (is_answering_ || may_be_reading);
}

WorkerQueue::Taken WorkerQueue::take() {
  const std::lock_guard lock(lock_);
  const bool is_answering = is_answering_;
  const std::uint64_t current = current_locked();
  const std::uint64_t first_waiting = first_ + finished_.cases + (is_answering ? 1 : 0);
  Taken taken{first_, std::exchange(finished_, {}), {first_waiting}, current, is_answering};
  taken.waiting.cases.swap(waiting_);
  first_ = current;
  return taken;
}

std::size_t PartialAnswer::add_depth(std::uint64_t states) {
  const std::lock_guard lock(mutex_);
  depths_.push_back(states);
  return depths_.size() - 1;
}

std::vector<std::uint64_t> PartialAnswer::take_depths() {
  const std::lock_guard lock(mutex_);
  return std::exchange(depths_, {});
}

detail::Answer PartialAnswer::unknown(Stop limit) const {
  detail::Answer answer;
  answer.stopped_by = limit;
  answer.text = "UNKNOWN";
  answer.bound = search.bound.get();
  return answer;
}

}  // namespace statewalk::driver
