#include "cases/case_scheduler.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

#include <statewalk/core/detail/memory.hpp>

#include "cases/scheduler.hpp"
#include "exit.hpp"

namespace statewalk::driver {
namespace {

using namespace std::chrono_literals;
using Phase = Worker::Phase;

// A worker doubles its batch size until a batch takes `batch_time`, which makes the cost of locking
// negligible. The other limits bound how far reading may run ahead of writing.
constexpr auto batch_time = 300us;
constexpr std::size_t max_batch_cases = 512;
constexpr std::uint64_t max_batch_bytes = 1 << 17;
constexpr std::uint64_t max_cases_ahead = 1 << 16;
constexpr std::size_t max_bytes_waiting = 1 << 24;
/// A run that is over sooner than this starts no second worker.
constexpr auto time_alone = 1ms;
/// The cases that have been read must leave nearly all the memory to the one that runs alone.
constexpr std::uint64_t memory_per_input_byte = 64;

bool shows_times(const Arguments& arguments) {
  return arguments.has("stats") || arguments.has("compare-pruners") ||
         arguments.has("compare-engines") || arguments.text("format") == "json";
}

}  // namespace

CaseScheduler::CaseScheduler(const Invocation& invocation, const Options& options,
                             const CaseHandler& handler)
    : invocation_(invocation),
      options_(options),
      handler_(handler),
      timed_(shows_times(invocation.arguments)),
      in_turn_(options.limits.threads == 1),
      paths_(invocation.files()),
      range_(invocation.arguments),
      cores_(static_cast<int>(options.limits.threads) - 1),
      most_answering_(options.limits.threads) {
  runs_.push_back(invocation.start());
}

Exit CaseScheduler::run() {
  {
    const Watchdog watchdog(options_.limits, [this](const Symptoms& found) { look(found); });
    Lock lock(mutex_);
    work(add_worker(), lock);
    // If a worker has been lost, the watchdog ends the process.
    changed_.wait(lock,
                  [&] { return !has_lost_ && std::ranges::none_of(workers_, &Worker::is_busy); });
    is_closed_ = true;
  }
  for (std::thread& helper : helpers_) helper.join();
  return finish();
}

Exit CaseScheduler::finish() {
  output_.flush(true);
  if (output_.error()) std::rethrow_exception(output_.error());
  const Exit exit = handler_.finish();
  if (early_end_.empty()) return exit;
  write_err("statewalk: " + early_end_ + '\n');
  return exit == Exit::ok ? Exit::unknown : exit;
}

Worker& CaseScheduler::add_worker() {
  Worker& worker = workers_.emplace_back();
  worker.options = options_;
  worker.options.limits.on_progress = [this, &worker](const Progress& now) { tick(worker, now); };
  return worker;
}

std::size_t CaseScheduler::count(Phase phase) const {
  return std::ranges::count(workers_, phase, &Worker::phase);
}

bool CaseScheduler::is_done() const {
  return output_.error() || (is_file_read_ && next_path_ == paths_.size() && is_file_written());
}

void CaseScheduler::work(Worker& worker, Lock& lock) {
  worker.thread = pthread_self();
  prepare_thread_for_crashes();
  try {
    while (!is_done()) {
      if (const auto batch = next_batch(); batch != ready_.end()) {
        answer_batch(worker, std::move(ready_.extract(batch).mapped()), lock);
      } else if (may_read()) {
        read_batch(worker, lock);
      } else {
        // Meanwhile the cases that are still running may search subtrees on this core.
        cores_.give_back();
        changed_.wait(lock);
        cores_.take();
      }
    }
    cores_.give_back();
  } catch (const Holdings::GivenUp&) {
    if (!lock.owns_lock()) lock.lock();
  }
  worker.phase = Phase::gone;
  changed_.notify_all();
}

void CaseScheduler::start_helper() {
  const std::size_t active = workers_.size() - count(Phase::lost) - count(Phase::gone);
  if (!may_start_threads_ || is_closed_ || count(Phase::idle) > 0 ||
      active >= options_.limits.threads || is_done()) {
    return;
  }
  if (active != 0 && next_batch() == ready_.end() && is_file_read_) return;
  cores_.take();
  try {
    helpers_.emplace_back([this, &worker = add_worker()] {
      Lock lock(mutex_);
      work(worker, lock);
    });
  } catch (const std::system_error&) {  // The system allows no more threads.
    workers_.pop_back();
    cores_.give_back();
    may_start_threads_ = false;
  }
}

CaseScheduler::Batches::iterator CaseScheduler::next_batch() {
  const std::size_t answering = count(Phase::answering);
  if (has_solitary_ || answering >= most_answering_) return ready_.end();
  const auto solitary =
      std::ranges::find_if(ready_, [](const auto& entry) { return entry.second.needs_solitude; });
  if (solitary == ready_.end()) return ready_.begin();
  return answering + count(Phase::reading) == 0 ? solitary : ready_.end();
}

bool CaseScheduler::may_read() const {
  if (is_reading_ || !ready_.empty() || has_solitary_) return false;
  if (is_file_read_) return next_path_ != paths_.size() && is_file_written();
  const std::size_t answering = count(Phase::answering);
  const bool has_room = answering == 0 || last_batch_bytes_ <= 2 * max_batch_bytes ||
                        (answering + 1) * last_batch_bytes_ * memory_per_input_byte <=
                            detail::memory_limit(options_.limits);
  return has_room && answering < most_answering_ &&
         cases_read_ - output_.written() < max_cases_ahead &&
         output_.bytes_waiting() < max_bytes_waiting;
}

void CaseScheduler::read_batch(Worker& worker, Lock& lock) {
  const bool opens = std::exchange(is_file_read_, false);
  if (opens) files_.push_back({name_of_file(paths_[next_path_++]), cases_read_});
  const FileInfo& info = files_.back();
  const std::string& path = paths_[files_.size() - 1];
  const bool needs_new_run = opens && has_lost_;  // A lost case may still be using the last one.
  is_reading_ = true;
  reader_ = &worker;
  worker.phase = opens ? Phase::awaiting_input : Phase::reading;
  worker.holdings.assign({cases_read_});
  worker.deadline.start(std::nullopt);
  lock.unlock();

  std::exception_ptr error;
  bool more = true;
  std::uint64_t bytes = 0;
  bool is_open = !opens;
  try {
    if (needs_new_run) more = wait_for_lost_thread(worker);
    if (needs_new_run && more) runs_.push_back(invocation_.start());
    if (opens && more) {
      file_.emplace(path, invocation_, *runs_.back(), [this](bool waits) { on_wait(waits); });
      is_open = true;
      on_wait(false);
    }
    const std::uint64_t before = file_->bytes_read();
    for (std::size_t read = 0;
         more && (in_turn_ || (read < worker.batch_size && bytes <= max_batch_bytes)); ++read) {
      std::optional<ReadCase> next = read_case(worker);
      more = next.has_value();
      if (more && in_turn_) {
        more = answer_in_turn(worker, *std::move(next), info, read);
      } else if (more) {
        worker.holdings.add(*std::move(next));
      }
      bytes = file_->bytes_read() - before;
    }
  } catch (const Holdings::GivenUp&) {
    throw;
  } catch (...) {
    error = is_open ? current_exception_at(place_of(worker.holdings.current()))
                    : std::current_exception();
  }

  relock(worker, lock);
  cases_read_ = collect(worker).current;
  last_batch_bytes_ = bytes;
  is_file_read_ = !more || error;
  is_reading_ = is_input_late_ = false;
  if (error) fail_at(cases_read_, error);
  if (count(Phase::idle) > 1) changed_.notify_one();
}

/// Moves to the next case in the range. Those before it have to be read, and are dropped.
bool CaseScheduler::find_case(Worker& worker) {
  for (; file_->count() != range_.last; file_->read()) {
    worker.deadline.start(options_.limits.time);
    if (!file_->find()) break;
    if (file_->count() >= range_.first) return true;
  }
  if (range_.last != unlimited && file_->count() < range_.first) {
    fail_no_case(range_.first, file_->name(), file_->count());
  }
  return false;
}

std::optional<ReadCase> CaseScheduler::read_case(Worker& worker) {
  if (!find_case(worker) || (in_turn_ && has_lost_ && !wait_for_lost_thread(worker))) return {};
  std::unique_ptr<detail::Case> value = file_->read();
  const Seconds reading_time = worker.deadline.elapsed();
  worker.deadline.start(std::nullopt);
  return ReadCase{std::move(value), reading_time};
}

/// On one thread a case is answered before the next is read, since the two may share data.
bool CaseScheduler::answer_in_turn(Worker& worker, ReadCase read, const FileInfo& file,
                                   std::size_t done) {
  constexpr std::size_t cases_between_writes = 256;
  const bool succeeded = answer_held(worker, worker.holdings.begin(std::move(read)), file, false);
  if (succeeded && done % cases_between_writes != cases_between_writes - 1) return true;
  const Lock lock(mutex_);
  if (worker.phase == Phase::lost) throw Holdings::GivenUp();
  collect(worker);
  return !output_.error();
}

void CaseScheduler::on_wait(bool is_waiting) {
  const Lock lock(mutex_);
  Worker& worker = *reader_;
  if (worker.phase == Phase::lost) throw Holdings::GivenUp();
  worker.phase = is_waiting ? Phase::awaiting_input : Phase::reading;
  is_input_late_ = is_waiting;
  if (!is_waiting) return worker.deadline.resume();
  worker.deadline.pause();
  // Whoever types a case must see its answer.
  collect(worker);
  output_.flush(true);
  if (output_.error()) cancel_flag() = true;
  if (!ready_.empty()) start_helper();
  changed_.notify_all();
}

void CaseScheduler::answer_batch(Worker& worker, Batch batch, Lock& lock) {
  const bool is_solitary = batch.needs_solitude;
  const bool has_company = count(Phase::answering) > 0;
  for (Worker& other : workers_) {
    other.had_company = other.phase == Phase::answering || (&other == &worker && has_company);
    if (is_solitary && other.phase == Phase::idle) other.workspace.clear();
  }
  has_solitary_ = is_solitary;
  worker.options.limits.threads = is_solitary ? 1 : options_.limits.threads;
  worker.phase = Phase::answering;
  worker.holdings.assign(std::move(batch));
  const FileInfo& file = files_.back();
  const Clock::time_point began = Clock::now();
  lock.unlock();
  answer_held(worker, worker.holdings.finish_and_begin(worker.report), file, !is_solitary);
  relock(worker, lock);
  if (is_solitary) has_solitary_ = false;
  collect(worker);

  const Clock::time_point now = Clock::now();
  worker.batch_size = now - began < batch_time ? std::min(2 * worker.batch_size, max_batch_cases)
                                               : std::max<std::size_t>(worker.batch_size / 2, 1);
  if (count(Phase::idle) > 1) changed_.notify_all();
  if (now - began_ < time_alone) return;
  worker.phase = Phase::answering;  // It is about to go on, so it does not count as spare.
  start_helper();
  worker.phase = Phase::idle;
}

/// Answers `next`, which has been begun, and the cases that wait. False if one threw, or was put
/// back.
bool CaseScheduler::answer_held(Worker& worker, std::optional<ReadCase> next, const FileInfo& file,
                                bool may_retry) {
  bool succeeded = true;
  while (next) {
    const std::uint64_t index = next->index;
    worker.deadline.start(options_.limits.time, next->reading_time);
    bool met_memory_limit = false;
    try {
      handler_.answer({{file.name, number_of(file, index), worker.options, worker.report},
                       *next->value,
                       cores_,
                       worker.workspace,
                       worker.deadline,
                       timed_,
                       met_memory_limit});
    } catch (...) {
      worker.report.error = current_exception_at(place_of(index));
      succeeded = false;
    }
    if (met_memory_limit && may_retry && succeeded && put_back_for_solitude(worker, *next)) {
      return false;
    }
    next.reset();
    worker.deadline.start(std::nullopt);
    next = worker.holdings.finish_and_begin(worker.report);
  }
  return succeeded;
}

/// A case that met the memory limit beside others may fit alone. Then fewer run side by side.
bool CaseScheduler::put_back_for_solitude(Worker& worker, ReadCase& read) {
  const Lock lock(mutex_);
  if (!worker.had_company) return false;
  worker.report = {};
  worker.workspace.clear();
  const std::uint64_t index = collect(worker).current;
  worker.holdings.put_back(std::move(read));
  collect(worker);
  ready_.at(index).needs_solitude = true;
  most_answering_ =
      std::max<std::size_t>(std::min(most_answering_, count(Phase::answering) / 2), 1);
  return true;
}

/// Takes the lock after running a puzzle's code.
void CaseScheduler::relock(Worker& worker, Lock& lock) {
  lock.lock();
  if (worker.phase == Phase::lost) throw Holdings::GivenUp();
  worker.phase = Phase::idle;
  worker.deadline.start(std::nullopt);
}

/// Submits the worker's finished reports, and offers its waiting cases to all.
Holdings::Taken CaseScheduler::collect(Worker& worker) {
  Holdings::Taken taken = worker.holdings.take();
  if (!taken.report.empty()) submit(taken.first, std::move(taken.report));
  if (!taken.waiting.cases.empty()) {
    const std::uint64_t first = taken.waiting.first;
    ready_.emplace(first, std::move(taken.waiting));
    if (worker.phase != Phase::idle) changed_.notify_one();
  }
  return taken;
}

void CaseScheduler::submit(std::uint64_t first, Report report) {
  output_.add(first, std::move(report));
  output_.flush(is_input_late_);
  if (output_.error()) cancel_flag() = true;
  if (is_done()) changed_.notify_all();
}

void CaseScheduler::fail_at(std::uint64_t index, const std::exception_ptr& error) {
  submit(index, {.error = error});
}

std::string CaseScheduler::place_of(std::uint64_t index) const {
  const FileInfo& file = files_.back();
  return driver::place_of(invocation_.puzzle(), file.name, number_of(file, index));
}

/// Called every few milliseconds of a long case.
void CaseScheduler::tick(Worker& worker, const Progress& progress) {
  if (in_turn_) worker.holdings.add_partial(worker.report);
  const Lock lock(mutex_);
  if (worker.phase == Phase::lost) return;
  const std::uint64_t current = collect(worker).current;
  output_.flush(false);
  if (output_.error()) cancel_flag() = true;
  start_helper();
  if (output_.written() == current)
    output_.progress().update(number_of(files_.back(), current), progress);
}

Exit for_each_case(const Invocation& invocation, const Options& options,
                   const CaseHandler& handler) {
  return CaseScheduler(invocation, options, handler).run();
}

}  // namespace statewalk::driver
