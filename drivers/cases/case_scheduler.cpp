#include "cases/case_scheduler.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <statewalk/search/detail/subtrees.hpp>

#include "input.hpp"

namespace statewalk::driver {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A worker doubles its batch size until a batch takes `batch_time`, which makes the cost of locking
// negligible. The other limits bound how far reading may run ahead of writing.
constexpr auto batch_time = 300us;
constexpr std::size_t max_batch_cases = 512;
constexpr std::uint64_t max_batch_bytes = 1 << 17;
constexpr std::uint64_t max_cases_ahead = 1 << 16;
constexpr std::size_t max_bytes_waiting = 1 << 24;
/// A run that is over sooner than this starts no thread.
constexpr auto time_alone = 1ms;

struct Batch {
  std::uint64_t first = 0;  ///< How many cases precede it.
  std::vector<std::unique_ptr<detail::Case>> cases{};
};

/// Answers the cases of one file on several threads. One worker at a time reads a batch of cases,
/// and then answers that batch alone. If a case takes long, the worker submits the answers before
/// it for writing, and hands the cases after it back for other workers to take.
class CaseScheduler {
 public:
  CaseScheduler(const std::string& path, const Invocation& invocation, detail::Run& run,
                const Options& options, const CaseHandler& answer)
      : options_(options),
        answer_(answer),
        timed_(shows_times(invocation.arguments)),
        cores_(static_cast<int>(options.limits.threads) - 1),
        file_(path, invocation, run, [this] { finish_before_waiting(); }) {}

  void run() {
    work();
    std::unique_lock lock(mutex_);
    may_start_threads_ = false;
    lock.unlock();
    for (std::thread& helper : helpers_) helper.join();
    assert(reader_ == nullptr && idle_ == 0);
    assert(output_.error() || (handed_back_.empty() && output_.written() == cases_read_));
    output_.flush(true);
    if (output_.error()) std::rethrow_exception(output_.error());
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Worker {
    Options options;
    std::size_t batch_size = 1;
    Batch batch{};
    std::size_t at = 0;  // The case being answered.
    std::uint64_t report_first = 0;
    Report report{};
    detail::Workspace workspace{};
  };

  void work() {
    Worker worker{options_};
    worker.options.limits.on_progress = [&](const Progress& progress) { tick(worker, progress); };
    Lock lock(mutex_);
    while (!output_.error() && !(all_read_ && output_.written() == cases_read_)) {
      if (!handed_back_.empty()) {
        answer_handed_back(worker, lock);
      } else if (may_read()) {
        const Clock::time_point began = Clock::now();
        read_and_answer(worker, lock);
        const Clock::time_point now = Clock::now();
        worker.batch_size = now - began < batch_time
                                ? std::min(2 * worker.batch_size, max_batch_cases)
                                : std::max<std::size_t>(worker.batch_size / 2, 1);
        if (now - began_ >= time_alone) start_helpers();
      } else {
        wait(lock);
      }
    }
    changed_.notify_all();
  }

  [[nodiscard]] bool may_read() const {
    return reader_ == nullptr && !all_read_ && cases_read_ - output_.written() < max_cases_ahead &&
           output_.bytes_waiting() < max_bytes_waiting;
  }

  /// Waits for work. Meanwhile this worker's core is marked free, so that the cases still running
  /// can use it to search subtrees in parallel.
  void wait(Lock& lock) {
    cores_.give_back();
    ++idle_;
    changed_.wait(lock);
    --idle_;
    cores_.take();
  }

  void start_helpers() {
    if (!may_start_threads_ || idle_ > 0 || (all_read_ && handed_back_.empty())) return;
    if (helpers_.size() + 1 >= options_.limits.threads) return;
    cores_.take();
    try {
      helpers_.emplace_back([this] {
        work();
        cores_.give_back();
      });
    } catch (const std::system_error&) {  // The system allows no more threads.
      cores_.give_back();
      may_start_threads_ = false;
    }
  }

  void read_and_answer(Worker& worker, Lock& lock) {
    assert(reader_ == nullptr && unanswered_.empty());
    reader_ = &worker;
    lock.unlock();
    std::exception_ptr error;
    bool more = true;
    try {
      const std::uint64_t byte_limit = file_.bytes_read() + max_batch_bytes;
      while (more && unanswered_.size() < worker.batch_size && file_.bytes_read() <= byte_limit) {
        std::unique_ptr<detail::Case> next = file_.next();
        more = next != nullptr;
        if (more) unanswered_.push_back(std::move(next));
      }
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();
    take_unanswered(worker);
    all_read_ = !more || error;
    if (error) submit(cases_read_, {.error = error});
    reader_ = nullptr;
    input_is_late_ = false;
    if (idle_ > 0) changed_.notify_one();
    answer_batch(worker, lock);
  }

  void take_unanswered(Worker& worker) {
    assert(reader_ == &worker && worker.batch.cases.empty());
    worker.batch.first = cases_read_;
    worker.batch.cases.swap(unanswered_);
    cases_read_ += worker.batch.cases.size();
  }

  /// Answers and writes all that has been read, so that whoever types a case sees its answer.
  void finish_before_waiting() {
    Lock lock(mutex_);
    Worker& worker = *reader_;
    input_is_late_ = true;
    take_unanswered(worker);
    answer_batch(worker, lock);
    while (!handed_back_.empty() && !output_.error()) answer_handed_back(worker, lock);
    output_.flush(true);
    if (output_.error()) cancel_flag() = true;
  }

  void answer_handed_back(Worker& worker, Lock& lock) {
    worker.batch = std::move(handed_back_.extract(handed_back_.begin()).mapped());
    answer_batch(worker, lock);
  }

  void answer_batch(Worker& worker, Lock& lock) {
    Batch& batch = worker.batch;
    if (batch.cases.empty()) return;
    lock.unlock();
    worker.report_first = batch.first;
    try {
      for (worker.at = 0; worker.at < batch.cases.size(); ++worker.at) {
        const std::unique_ptr<detail::Case> value = std::move(batch.cases[worker.at]);
        answer_({*value, file_.name(), batch.first + worker.at + 1, worker.options, cores_,
                 worker.workspace, worker.report, timed_});
        ++worker.report.cases;
      }
    } catch (...) {
      worker.report.error = std::current_exception();
    }
    batch.cases.clear();
    lock.lock();
    submit(worker.report_first, std::exchange(worker.report, {}));
  }

  void submit(std::uint64_t first, Report report) {
    assert(first + report.cases <= cases_read_);
    output_.add(first, std::move(report));
    output_.flush(input_is_late_);
    if (output_.error()) cancel_flag() = true;
    if (idle_ > 0 && (output_.error() || may_read())) changed_.notify_all();
  }

  /// Called every few milliseconds of a long case.
  void tick(Worker& worker, const Progress& progress) {
    const Lock lock(mutex_);
    Batch& batch = worker.batch;
    const std::uint64_t current = batch.first + worker.at;
    if (worker.report.cases > 0 || !worker.report.out.empty() || output_.written() == current) {
      submit(std::exchange(worker.report_first, current), std::exchange(worker.report, {}));
    }
    if (worker.at + 1 < batch.cases.size()) {
      const auto rest = batch.cases.begin() + static_cast<std::ptrdiff_t>(worker.at) + 1;
      handed_back_.emplace(current + 1, Batch{current + 1,
                                              {std::make_move_iterator(rest),
                                               std::make_move_iterator(batch.cases.end())}});
      batch.cases.erase(rest, batch.cases.end());
      changed_.notify_one();
    }
    start_helpers();
    if (output_.written() == current) output_.progress().update(current + 1, progress);
  }

  const Options& options_;
  const CaseHandler& answer_;
  const bool timed_;
  const Clock::time_point began_ = Clock::now();
  detail::Cores cores_;

  // Only the worker that is `reader_` touches these.
  CaseFile file_;
  std::vector<std::unique_ptr<detail::Case>> unanswered_;

  std::mutex mutex_;
  std::condition_variable changed_;
  Worker* reader_ = nullptr;
  std::uint64_t cases_read_ = 0;
  bool all_read_ = false;
  bool input_is_late_ = false;
  std::map<std::uint64_t, Batch> handed_back_;
  OrderedOutput output_;
  std::vector<std::thread> helpers_;
  int idle_ = 0;
  bool may_start_threads_ = true;
};

}  // namespace

void answer_side_by_side(const std::string& path, const Invocation& invocation, detail::Run& run,
                         const Options& options, const CaseHandler& answer) {
  CaseScheduler(path, invocation, run, options, answer).run();
}

}  // namespace statewalk::driver
