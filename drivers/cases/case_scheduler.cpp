#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/system.hpp>
#include <statewalk/search/detail/tree/subtrees.hpp>

#include "cases/case_task.hpp"
#include "compile/source_plugin.hpp"
#include "exit.hpp"
#include "input.hpp"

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
/// The cases that have been read must leave nearly all the memory to the one that runs alone.
constexpr std::uint64_t memory_per_input_byte = 64;

bool shows_times(const Arguments& arguments) {
  return arguments.has("stats") || arguments.has("compare-pruners") ||
         arguments.has("compare-engines") || arguments.text("format") == "json";
}

/// Answers the cases of a run, a file at a time. One worker at a time reads a batch of cases, and
/// any worker answers one. When a case takes long, the reports before it are written and the cases
/// after it go to other workers. On one thread there are no batches: a case is answered before the
/// next is read, since the two may share data.
///
/// A worker that crashes, or is stuck past a limit, is abandoned: its case is reported without it,
/// and another takes its place.
class CaseScheduler {
 public:
  CaseScheduler(const Invocation& invocation, const Options& options, CaseHandler& handler)
      : invocation_(invocation), options_(options), handler_(handler) {
    runs_.push_back(invocation.start());
  }

  Exit run() {
    {
      const Watchdog watchdog(options_.limits, [this](Symptoms& found) { look(found); });
      Lock lock(mutex_);
      work(add_worker(), lock);
      // If a worker has been abandoned, the watchdog ends the process.
      changed_.wait(lock, [&] { return !has_abandoned_ && busy_workers() == 0; });
      is_closed_ = true;
    }
    for (std::thread& helper : helpers_) helper.join();
    return finish();
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Batches = std::map<std::uint64_t, CaseBatch>;

  Exit finish() {
    output_.flush(true);
    if (output_.error()) std::rethrow_exception(output_.error());
    const Exit exit = handler_.finish();
    if (early_end_.empty()) return exit;
    write_err("statewalk: " + early_end_ + '\n');
    return exit == Exit::ok ? Exit::unknown : exit;
  }

  [[nodiscard]] std::size_t count(Phase phase) const {
    return std::ranges::count(workers_, phase, &Worker::phase);
  }
  [[nodiscard]] std::size_t busy_workers() const {
    return std::ranges::count_if(workers_, &Worker::is_busy);
  }
  [[nodiscard]] std::size_t live_workers() const {
    return workers_.size() - count(Phase::abandoned) - count(Phase::ended);
  }
  [[nodiscard]] bool is_file_finished() const {
    return is_file_read_ && output_.written() == cases_read_;
  }
  [[nodiscard]] bool is_done() const {
    return output_.error() || (is_file_finished() && next_path_ == paths_.size());
  }

  // An index counts the cases to be answered, of all files, from 0.
  [[nodiscard]] std::uint64_t number_in_file(std::uint64_t index) const {
    return index - first_of_file_ + range_.first;
  }
  [[nodiscard]] std::string place_of(std::uint64_t index) const {
    return driver::place_of(invocation_.puzzle(), file_names_.back(), number_in_file(index));
  }

  // Workers.

  Worker& add_worker() {
    Worker& worker = workers_.emplace_back();
    worker.options = options_;
    worker.options.limits.on_progress = [this, &worker](const Progress& now) {
      on_progress(worker, now);
    };
    return worker;
  }

  /// Starts one more worker, if it is allowed and would have something to do.
  void start_helper() {
    if (!may_start_threads_ || is_closed_ || count(Phase::idle) > 0 ||
        live_workers() >= options_.limits.threads || is_done()) {
      return;
    }
    if (live_workers() != 0 && next_batch() == ready_.end() && is_file_read_) return;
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

  void work(Worker& worker, Lock& lock) {
    worker.thread_id = detail::this_thread_id();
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
    } catch (const WorkerQueue::Abandoned&) {
      if (!lock.owns_lock()) lock.lock();
    }
    worker.phase = Phase::ended;
    changed_.notify_all();
  }

  /// Takes the lock after running a puzzle's code.
  static void relock(Worker& worker, Lock& lock) {
    lock.lock();
    if (worker.phase == Phase::abandoned) throw WorkerQueue::Abandoned();
    worker.phase = Phase::idle;
    worker.deadline.start(std::nullopt);
  }

  // Reading.

  [[nodiscard]] bool may_read() const {
    if (reader_ != nullptr || !ready_.empty() || runs_alone_) return false;
    if (is_file_read_) return next_path_ != paths_.size() && is_file_finished();
    const std::size_t answering = count(Phase::answering);
    const bool has_room = answering == 0 || last_batch_bytes_ <= 2 * max_batch_bytes ||
                          (answering + 1) * last_batch_bytes_ * memory_per_input_byte <=
                              detail::memory_limit(options_.limits);
    return has_room && answering < most_answering_ &&
           cases_read_ - output_.written() < max_cases_ahead &&
           output_.bytes_waiting() < max_bytes_waiting;
  }

  void read_batch(Worker& worker, Lock& lock) {
    const std::string* unopened = nullptr;
    if (std::exchange(is_file_read_, false)) {
      unopened = &paths_[next_path_++];
      file_names_.push_back(name_of_file(*unopened));
      first_of_file_ = cases_read_;
    }
    const std::uint64_t first = cases_read_;
    reader_ = &worker;
    worker.phase = unopened != nullptr ? Phase::awaiting_input : Phase::reading;
    worker.queue.assign({first});
    lock.unlock();

    std::exception_ptr error;
    bool has_more = false;
    try {
      if (unopened == nullptr || may_run_puzzle(worker)) {
        if (unopened != nullptr) open(*unopened);
        unopened = nullptr;
        has_more = is_single_threaded_ ? read_and_answer_all(worker, first) : read_some(worker);
      }
    } catch (const WorkerQueue::Abandoned&) {
      throw;
    } catch (...) {
      error = unopened != nullptr ? std::current_exception()
                                  : current_exception_at(place_of(worker.queue.current()));
    }

    relock(worker, lock);
    cases_read_ = collect(worker).current;
    is_file_read_ = !has_more;
    reader_ = nullptr;
    is_input_late_ = false;
    if (error) submit(cases_read_, {.error = error});
    if (count(Phase::idle) > 1) changed_.notify_one();
  }

  void open(const std::string& path) {
    // An abandoned case may still be using the last run.
    if (has_abandoned_) runs_.push_back(invocation_.start());
    file_.emplace(path, invocation_, *runs_.back(), [this](bool waits) { on_wait(waits); });
    on_wait(false);
  }

  /// Fills the worker's queue. False at the end of the file.
  bool read_some(Worker& worker) {
    const std::uint64_t before = file_->bytes_read();
    for (std::size_t read = 0; read != worker.batch_size; ++read) {
      if (!find_case(worker)) return false;
      worker.queue.add(read_case(worker));
      last_batch_bytes_ = file_->bytes_read() - before;
      if (last_batch_bytes_ > max_batch_bytes) break;
    }
    return true;
  }

  /// The same for one thread, which goes on to the end of the file, or to an error.
  bool read_and_answer_all(Worker& worker, std::uint64_t index) {
    constexpr std::size_t cases_between_writes = 1024;
    while (find_case(worker) && may_run_puzzle(worker)) {
      ReadCase read = read_case(worker);
      worker.queue.begin_unqueued();
      answer_case(worker, read, index);
      const bool has_failed = worker.report.error != nullptr;
      finish_case(worker, read);
      if (++index % cases_between_writes != 0 && !has_failed) continue;
      const Lock lock(mutex_);
      collect(worker);
      if (output_.error()) break;
    }
    return false;
  }

  /// Moves to the next case in the range. Those before it have to be read, and are dropped.
  bool find_case(Worker& worker) {
    for (std::uint64_t found = file_->count(); found != range_.last; file_->read()) {
      worker.deadline.start(options_.limits.time);
      if (!file_->find()) break;
      if (++found >= range_.first) return true;
    }
    if (range_.last != unlimited && file_->count() < range_.first) {
      fail_no_case(range_.first, file_->name(), file_->count());
    }
    return false;
  }

  ReadCase read_case(Worker& worker) {
    ReadCase read{file_->read(), worker.deadline.elapsed()};
    worker.deadline.start(std::nullopt);
    return read;
  }

  void on_wait(bool is_waiting) {
    const Lock lock(mutex_);
    if (reader_ == nullptr) throw WorkerQueue::Abandoned();
    Worker& worker = *reader_;
    worker.phase = is_waiting ? Phase::awaiting_input : Phase::reading;
    is_input_late_ = is_waiting;
    if (!is_waiting) return worker.deadline.resume();
    worker.deadline.pause();
    // Whoever types a case must see its answer.
    collect(worker);
    flush();
    if (!ready_.empty()) start_helper();
    changed_.notify_all();
  }

  /// Leaves the remaining cases unread. `why` is for the user; empty if an error says it.
  void end_early(std::string why) {
    is_file_read_ = true;
    next_path_ = paths_.size();
    early_end_ = std::move(why);
  }

  // Answering.

  Batches::iterator next_batch() {
    if (runs_alone_ || count(Phase::answering) >= most_answering_) return ready_.end();
    const auto retry =
        std::ranges::find_if(ready_, [](const auto& entry) { return entry.second.runs_alone; });
    if (retry == ready_.end()) return ready_.begin();
    return busy_workers() == 0 ? retry : ready_.end();
  }

  void answer_batch(Worker& worker, CaseBatch batch, Lock& lock) {
    const bool is_alone = runs_alone_ = batch.runs_alone;
    worker.phase = Phase::answering;
    const bool is_concurrent = count(Phase::answering) > 1;
    for (Worker& each : workers_) {
      each.ran_concurrently = is_concurrent && each.phase == Phase::answering;
      if (is_alone && (each.phase == Phase::idle || &each == &worker)) each.workspace.clear();
    }
    worker.options.limits.threads = is_alone ? 1 : options_.limits.threads;
    std::uint64_t index = batch.first;
    worker.queue.assign(std::move(batch));
    // The first helper waits for the watchdog's first look, so that a short run starts none.
    if (!helpers_.empty()) start_helper();
    lock.unlock();

    const auto began = std::chrono::steady_clock::now();
    std::optional<ReadCase> next = worker.queue.finish_and_begin(worker.report);
    while (next) {
      const bool met_memory_limit = answer_case(worker, *next, index++);
      if (met_memory_limit && retry_alone(worker, *next)) break;
      next = finish_case(worker, *next);
    }
    worker.batch_size = std::chrono::steady_clock::now() - began < batch_time
                            ? std::min(2 * worker.batch_size, max_batch_cases)
                            : std::max<std::size_t>(worker.batch_size / 2, 1);

    relock(worker, lock);
    if (is_alone) runs_alone_ = false;
    collect(worker);
    if (count(Phase::idle) > 1) changed_.notify_all();
  }

  /// Fills in the worker's report. True if the case met the memory limit.
  bool answer_case(Worker& worker, ReadCase& read, std::uint64_t index) {
    worker.deadline.start(options_.limits.time, read.reading_time);
    worker.partial.reset();
    const CaseTask task{
        {file_names_.back(), number_in_file(index), worker.options, worker.report, worker.partial},
        *read.value,
        cores_,
        worker.workspace,
        worker.deadline,
        timed_,
        worker.queue,
        read.parts_written};
    try {
      if (cancelled_) throw Interrupted();
      handler_.answer(task);
      return task.met_memory_limit;
    } catch (...) {
      const Lock lock(mutex_);  // The next file may have begun, if this worker is abandoned.
      worker.report.error = current_exception_at(place_of(index));
      return false;
    }
  }

  /// Frees the case, queues its report, and begins the next one that waits.
  static std::optional<ReadCase> finish_case(Worker& worker, ReadCase& read) {
    // Freeing a large case earns the same patience as freeing a search's tables.
    worker.partial.search.has_stopped.store(true, std::memory_order_relaxed);
    read.value.reset();
    worker.deadline.start(std::nullopt);
    return worker.queue.finish_and_begin(worker.report);
  }

  /// A case that met the memory limit beside others may fit alone. Then fewer run side by side.
  bool retry_alone(Worker& worker, ReadCase& read) {
    const Lock lock(mutex_);
    if (!worker.ran_concurrently) return false;
    worker.report = {};
    worker.workspace.clear();
    const std::uint64_t index = collect(worker).current;
    worker.queue.put_back(std::move(read));
    collect(worker);
    ready_.at(index).runs_alone = true;
    most_answering_ = std::clamp<std::size_t>(count(Phase::answering) / 2, 1, most_answering_);
    return true;
  }

  /// Called every few milliseconds of a long search.
  void on_progress(Worker& worker, const Progress& progress) {
    if (is_single_threaded_) worker.queue.add_partial(worker.report);
    const Lock lock(mutex_);
    if (worker.phase == Phase::abandoned) return;
    const std::uint64_t index = collect(worker).current;
    start_helper();
    if (output_.written() == index)
      output_.progress().update(number_in_file(index), progress, &worker.partial.search);
  }

  // Writing.

  /// Submits the worker's finished reports, and offers its waiting cases to all.
  WorkerQueue::Taken collect(Worker& worker) {
    WorkerQueue::Taken taken = worker.queue.take();
    if (!taken.report.empty()) submit(taken.first, std::move(taken.report));
    if (!taken.waiting.cases.empty()) {
      const std::uint64_t first = taken.waiting.first;
      ready_.emplace(first, std::move(taken.waiting));
      if (worker.phase != Phase::idle) changed_.notify_one();
    }
    return taken;
  }

  void submit(std::uint64_t first, Report report) {
    output_.add(first, std::move(report));
    flush();
  }

  /// An error, of a case or of writing, cancels the cases that are running.
  void flush() {
    // A launcher kills this process as soon as one of its followers has died.
    output_.flush(is_input_late_ || invocation_.followers != nullptr);
    if (output_.error()) cancelled_ = true;
    if (is_done()) changed_.notify_all();
  }

  // Workers that have crashed or are stuck.

  /// Runs on the watchdog's thread.
  void look(Symptoms& symptoms) {
    const Lock lock(mutex_);
    if (is_closed_) return;
    if (symptoms.crash && !std::exchange(has_reported_crash_, true)) report_crash(*symptoms.crash);

    const std::size_t busy = busy_workers();
    bool is_out_of_memory = symptoms.is_out_of_memory(busy <= 1);
    for (Worker& worker : workers_) {
      if (worker.phase == Phase::idle && busy > 0 && reader_ == nullptr) worker.workspace.clear();
      if (!worker.is_busy()) continue;
      const WorkerQueue::Taken taken = collect(worker);
      const bool has_stopped = taken.is_answering && worker.partial.search.has_stopped;
      const std::optional<Stop> ignored =
          worker.detector.look(symptoms, {worker.deadline, has_stopped, busy == 1, patience_});
      if (!ignored) continue;
      if (const auto last = abandon(worker, taken.current)) {
        report_stuck(worker, *last, *ignored);
        is_out_of_memory = is_out_of_memory || ignored == Stop::memory;
      }
    }
    flush();
    if (!ready_.empty() || has_abandoned_ || count(Phase::answering) > 0) start_helper();

    // Nothing frees the memory of an abandoned worker, and without a worker nothing goes on.
    if (!has_abandoned_ || !(is_done() || is_out_of_memory || live_workers() == 0)) return;
    if (!is_done() && early_end_.empty()) {
      early_end_ = "a stuck case could not be stopped, so the cases after it were not run";
    }
    for (std::thread& helper : helpers_) helper.detach();
    conclude_now([this] { return finish(); });
  }

  /// Empty if the worker has moved on from case `index` after all.
  std::optional<WorkerQueue::Taken> abandon(Worker& worker, std::uint64_t index) {
    if (!worker.is_busy() || !worker.queue.abandon(index, worker.phase == Phase::reading)) {
      return std::nullopt;
    }
    if (worker.phase == Phase::answering) runs_alone_ = false;
    worker.phase = Phase::abandoned;
    has_abandoned_ = true;
    cores_.give_back();
    detail::lower_priority(worker.thread_id);
    WorkerQueue::Taken taken = collect(worker);
    if (reader_ == &worker) {
      // On one thread the reader also answers, and then the file is left fit to read on from.
      cases_read_ = index + 1;
      reader_ = nullptr;
      if (!taken.is_answering) end_early({});
    }
    changed_.notify_all();
    return taken;
  }

  void report_stuck(Worker& worker, const WorkerQueue::Taken& taken, Stop limit) {
    if (output_.error()) return;
    const std::string place = place_of(taken.current);
    Report report{.cases = 1};
    PartialAnswer nothing;
    PartialAnswer& partial = taken.is_answering ? worker.partial : nothing;
    handler_.give_up({file_names_.back(), number_in_file(taken.current), options_, report, partial},
                     partial.unknown(limit));
    const auto say = [&](const std::string& what) {
      report.then([line = "statewalk: " + place + ": " + what + '\n'] { write_err(line); });
    };
    if (limit == Stop::cancelled) {
      say("did not return");
      report.error = std::make_exception_ptr(Interrupted());
    } else if (!taken.is_answering) {
      end_early(place +
                ": met the limit while it was being read, so the rest of the input was not");
    } else if (limit == Stop::memory) {
      early_end_ = place + ": took memory in code that cannot be stopped, so the run ends here";
    } else {
      say("did not return at its limit, and was abandoned");
    }
    submit(taken.current, std::move(report));
  }

  void report_crash(const Crash& crash) {
    auto worker = std::ranges::find_if(workers_, [&](const Worker& each) {
      return each.phase != Phase::ended && each.thread_id == crash.thread_id;
    });
    std::string doubt;
    if (worker == workers_.end()) {
      // It was one of the threads that a search starts, which the first of the cases is likeliest
      // to have.
      worker = std::ranges::min_element(workers_, {}, [](const Worker& each) {
        return each.is_busy() ? each.queue.current() : unlimited;
      });
      if (count(Phase::answering) > 1) doubt = ", or a case that ran beside it did";
    }
    std::uint64_t index = output_.written();
    std::string message = std::string(invocation_.puzzle().name) + ": " + crash.describe();
    if (const auto taken = abandon(*worker, worker->queue.current())) {
      if (is_single_threaded_) end_early({});
      index = taken->current;
      message = place_of(index) + ": " + crash.describe() +
                (taken->is_answering ? "" : " while reading") + doubt;
    }
    if (is_source_file(invocation_.arguments.operands().front()) &&
        !invocation_.arguments.has("debug"))
      message += "; --debug may name the line";
    has_abandoned_ = true;
    submit(index, {.error = std::make_exception_ptr(std::runtime_error(message))});
  }

  /// Under `--threads 1` a puzzle need not be safe for threads, so none of its code may run beside
  /// an abandoned worker. False, after ending the run, if that does not come back soon.
  bool may_run_puzzle(Worker& worker) {
    if (!is_single_threaded_ || !has_abandoned_) return true;
    Lock lock(mutex_);
    worker.deadline.pause();
    const bool is_back = changed_.wait_for(lock, 2s, [&] { return count(Phase::abandoned) == 0; });
    worker.deadline.resume();
    if (!is_back) end_early("with one thread, the cases after a stuck one cannot be run");
    return is_back;
  }

  const Invocation& invocation_;
  const Options& options_;
  CaseHandler& handler_;
  const bool timed_ = shows_times(invocation_.arguments);
  const bool is_single_threaded_ = options_.limits.threads == 1;
  // How busy the followers' machines are cannot be seen from here.
  const int patience_ = invocation_.followers != nullptr ? 16 : 1;
  const std::vector<std::string> paths_ = invocation_.files();
  const CaseRange range_{invocation_.arguments};
  std::atomic<bool>& cancelled_ = cancel_flag();
  detail::Cores cores_{static_cast<int>(options_.limits.threads) - 1};

  // While a worker is reading, only it touches these.
  std::vector<std::unique_ptr<detail::Run>> runs_;
  std::optional<CaseFile> file_;
  std::uint64_t last_batch_bytes_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Worker> workers_;
  std::vector<std::thread> helpers_;
  bool may_start_threads_ = true;
  bool is_closed_ = false;

  // These two change only while no case is being answered, but for abandoned ones.
  std::deque<std::string> file_names_;
  std::uint64_t first_of_file_ = 0;  // The index of its first case.
  std::size_t next_path_ = 0;
  Worker* reader_ = nullptr;
  bool is_input_late_ = false;
  bool is_file_read_ = true;
  std::uint64_t cases_read_ = 0;  // As of the last batch.

  Batches ready_;
  std::size_t most_answering_ = options_.limits.threads;
  bool runs_alone_ = false;  // Whether the batch being answered does.
  OrderedOutput output_;

  std::atomic<bool> has_abandoned_ = false;
  bool has_reported_crash_ = false;
  std::string early_end_;  // Why the later cases were not run.
};

}  // namespace

Exit for_each_case(const Invocation& invocation, const Options& options, CaseHandler& handler) {
  return CaseScheduler(invocation, options, handler).run();
}

}  // namespace statewalk::driver
