#include "cases/worker.hpp"

#include <cassert>
#include <utility>

namespace statewalk::driver {

std::unique_lock<std::mutex> Holdings::lock_as_owner() const {
  std::unique_lock lock(mutex_);
  if (is_given_up_) throw GivenUp();
  return lock;
}

void Holdings::assign(Batch batch) {
  const auto lock = lock_as_owner();
  assert(finished_.cases == 0 && !is_answering_ && waiting_.empty());
  first_ = batch.first;
  waiting_.swap(batch.cases);
}

void Holdings::add(ReadCase read) {
  const auto lock = lock_as_owner();
  waiting_.push_back(std::move(read));
}

ReadCase Holdings::begin(ReadCase read) {
  const auto lock = lock_as_owner();
  assert(!is_answering_ && waiting_.empty());
  is_answering_ = true;
  read.index = current_locked();
  return read;
}

std::optional<ReadCase> Holdings::finish_and_begin(Report& report) {
  const auto lock = lock_as_owner();
  if (is_answering_) {
    report.cases = report.error ? 0 : 1;
    finished_.take_over(report);
  }
  if (finished_.error) waiting_.clear();
  is_answering_ = !waiting_.empty();
  if (!is_answering_) return std::nullopt;
  ReadCase next = std::move(waiting_.front());
  waiting_.pop_front();
  next.index = current_locked();
  return next;
}

void Holdings::add_partial(Report& report) {
  const std::lock_guard lock(mutex_);
  if (!is_given_up_) finished_.take_over(report);
}

void Holdings::put_back(ReadCase read) {
  const auto lock = lock_as_owner();
  waiting_.push_front(std::move(read));
  is_answering_ = false;
}

std::uint64_t Holdings::current_locked() const {
  return first_ + finished_.cases + (is_answering_ ? 0 : waiting_.size());
}

std::uint64_t Holdings::current() const {
  const std::lock_guard lock(mutex_);
  return current_locked();
}

bool Holdings::give_up(std::uint64_t index, bool may_be_reading) {
  const std::lock_guard lock(mutex_);
  return is_given_up_ = current_locked() == index && (is_answering_ || may_be_reading);
}

Holdings::Taken Holdings::take() {
  const std::lock_guard lock(mutex_);
  const std::uint64_t current = current_locked();
  const std::uint64_t unfinished = first_ + finished_.cases;
  Taken taken{first_,
              std::exchange(finished_, {}),
              {unfinished + (is_answering_ ? 1 : 0)},
              current,
              is_answering_};
  taken.waiting.cases.swap(waiting_);
  first_ = current;
  return taken;
}

}  // namespace statewalk::driver
