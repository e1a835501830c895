// What the CaseScheduler does about a worker that has crashed or does not come back.

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <statewalk/core/detail/system.hpp>

#include "cases/scheduler.hpp"
#include "exit.hpp"

namespace statewalk::driver {

using Phase = Worker::Phase;

/// Runs on the watchdog's thread.
void CaseScheduler::look(const Symptoms& symptoms) {
  const Lock lock(mutex_);
  if (is_closed_) return;
  if (symptoms.crash && !std::exchange(has_reported_crash_, true)) lose_to_crash(*symptoms.crash);

  // Several cases may pass the memory limit together, and then each stops by itself.
  const auto busy = std::ranges::count_if(workers_, &Worker::is_busy);
  const bool is_out_of_memory = symptoms.over_memory_looks > (busy > 1 ? 4 * looks_of_grace : 1);
  for (Worker& worker : workers_) {
    if (worker.phase == Phase::idle && busy > 0 && !is_reading_) worker.workspace.clear();
    if (!worker.is_busy()) continue;
    const std::uint64_t index = worker.holdings.current();
    const bool is_late = worker.deadline.count_late_look() > looks_of_grace;
    const bool is_deaf = symptoms.cancelled_looks > looks_of_grace;
    if (!(is_late || is_deaf || is_out_of_memory) || !give_up(worker, index)) {
      collect(worker);
    } else if (is_deaf) {
      lose_to_interrupt(worker);
    } else {
      lose_to_limit(worker, is_out_of_memory ? Stop::memory : Stop::time);
    }
  }
  output_.flush(false);
  if (output_.error()) cancel_flag() = true;
  if (!ready_.empty() || has_lost_ || count(Phase::answering) > 0) start_helper();
  if (!has_lost_) return;

  // Nothing frees the memory of a lost worker, and without a worker nothing goes on.
  const bool has_no_worker = count(Phase::lost) + count(Phase::gone) == workers_.size();
  if (!is_done() && early_end_.empty() && (is_out_of_memory || has_no_worker)) {
    early_end_ = "a stuck case could not be stopped, so the cases after it were not run";
  }
  if (!is_done() && !is_out_of_memory && !has_no_worker) return;
  for (std::thread& helper : helpers_) helper.detach();
  conclude_now([this] { return finish(); });
}

bool CaseScheduler::give_up(Worker& worker, std::uint64_t index) {
  return worker.holdings.give_up(index, worker.phase == Phase::reading);
}

Holdings::Taken CaseScheduler::lose(Worker& worker) {
  if (worker.phase == Phase::answering) has_solitary_ = false;
  worker.phase = Phase::lost;
  has_lost_ = true;
  cores_.give_back();
  detail::run_only_when_idle(worker.thread);
  Holdings::Taken taken = collect(worker);
  if (is_reading_ && reader_ == &worker) {
    // On one thread the reader also answers, and then the file is left fit to read on from.
    cases_read_ = taken.current + 1;
    is_reading_ = false;
    if (!taken.is_answering) read_no_more({});
  }
  changed_.notify_all();
  return taken;
}

void CaseScheduler::read_no_more(std::string why) {
  is_file_read_ = true;
  next_path_ = paths_.size();
  early_end_ = std::move(why);
}

void CaseScheduler::lose_to_crash(const Crash& crash) {
  auto worker = std::ranges::find_if(workers_, [&](const Worker& each) {
    return each.phase != Phase::gone && pthread_equal(each.thread, crash.thread) != 0;
  });
  std::string doubt;
  if (worker == workers_.end()) {
    // It was one of the threads that a search starts, which the first of the cases is likeliest to
    // have.
    worker = std::ranges::min_element(workers_, {}, [](const Worker& each) {
      return each.is_busy() ? each.holdings.current() : unlimited;
    });
    if (count(Phase::answering) > 1) doubt = ", or a case that ran beside it did";
  }
  if (!worker->is_busy() || !give_up(*worker, worker->holdings.current())) {
    has_lost_ = true;
    const std::string message = std::string(invocation_.puzzle().name) + ": " + crash.describe();
    return fail_at(output_.written(), std::make_exception_ptr(std::runtime_error(message)));
  }
  const Holdings::Taken taken = lose(*worker);
  if (in_turn_) read_no_more({});
  const std::string message = place_of(taken.current) + ": " + crash.describe() +
                              (taken.is_answering ? "" : " while reading") + doubt;
  fail_at(taken.current, std::make_exception_ptr(std::runtime_error(message)));
}

void CaseScheduler::lose_to_interrupt(Worker& worker) {
  const std::uint64_t index = lose(worker).current;
  if (output_.error()) return;
  Report report{.error = std::make_exception_ptr(Interrupted())};
  report.then(
      [place = place_of(index)] { write_err("statewalk: " + place + ": did not return\n"); });
  submit(index, std::move(report));
}

void CaseScheduler::lose_to_limit(Worker& worker, Stop limit) {
  const Holdings::Taken taken = lose(worker);
  const FileInfo& file = files_.back();
  const std::string place = place_of(taken.current);
  Report report{.cases = 1};
  detail::Answer unknown;
  unknown.stopped_by = limit;
  unknown.text = "UNKNOWN";
  handler_.give_up({file.name, number_of(file, taken.current), options_, report}, unknown);
  if (!taken.is_answering) {
    read_no_more(place +
                 ": met the limit while it was being read, so the rest of the input was not");
  } else if (limit == Stop::memory) {
    early_end_ = place + ": took memory in code that cannot be stopped, so the run ends here";
  } else {
    report.then([place] {
      write_err("statewalk: " + place + ": did not return at its limit, and was abandoned\n");
    });
  }
  submit(taken.current, std::move(report));
  output_.flush(true);
}

/// Under `--threads 1` a puzzle need not be safe for threads, so none of its code may run beside a
/// lost one. False, after ending the run, if that does not come back soon.
bool CaseScheduler::wait_for_lost_thread(Worker& worker) {
  if (!in_turn_) return true;
  constexpr std::chrono::seconds patience{2};
  Lock lock(mutex_);
  worker.deadline.pause();
  const bool is_back = changed_.wait_for(lock, patience, [&] { return count(Phase::lost) == 0; });
  worker.deadline.resume();
  if (!is_back) read_no_more("with one thread, the cases after a stuck one cannot be run");
  return is_back;
}

}  // namespace statewalk::driver
