#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <statewalk/search/detail/subtrees.hpp>

#include "cases/case_task.hpp"
#include "cases/worker.hpp"
#include "input.hpp"

namespace statewalk::driver {

/// Answers the cases of a run, a file at a time. One worker at a time reads a batch of cases, and
/// any worker answers one. When a case takes long, the reports before it are written and the cases
/// after it go to other workers.
///
/// A worker that crashes, or is stuck past a limit, is lost: its case is reported without it, and
/// another takes its place. lost_workers.cpp has that part.
class CaseScheduler {
 public:
  CaseScheduler(const Invocation& invocation, const Options& options, const CaseHandler& handler);

  Exit run();

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Clock = std::chrono::steady_clock;
  using Batches = std::map<std::uint64_t, Batch>;

  struct FileInfo {
    std::string name;
    std::uint64_t first;  ///< How many cases precede it, of those that are to be answered.
  };

  Exit finish();
  Worker& add_worker();
  void start_helper();
  void work(Worker& worker, Lock& lock);
  void relock(Worker& worker, Lock& lock);

  [[nodiscard]] std::size_t count(Worker::Phase phase) const;
  [[nodiscard]] bool is_file_written() const { return output_.written() == cases_read_; }
  [[nodiscard]] bool is_done() const;
  [[nodiscard]] std::uint64_t number_of(const FileInfo& file, std::uint64_t index) const {
    return index - file.first + range_.first;
  }
  [[nodiscard]] std::string place_of(std::uint64_t index) const;

  [[nodiscard]] bool may_read() const;
  void read_batch(Worker& worker, Lock& lock);
  bool find_case(Worker& worker);
  std::optional<ReadCase> read_case(Worker& worker);
  void on_wait(bool is_waiting);

  Batches::iterator next_batch();
  void answer_batch(Worker& worker, Batch batch, Lock& lock);
  bool answer_in_turn(Worker& worker, ReadCase read, const FileInfo& file, std::size_t done);
  bool answer_held(Worker& worker, std::optional<ReadCase> next, const FileInfo& file,
                   bool may_retry);
  bool put_back_for_solitude(Worker& worker, ReadCase& read);
  void tick(Worker& worker, const Progress& progress);

  Holdings::Taken collect(Worker& worker);
  void submit(std::uint64_t first, Report report);
  void fail_at(std::uint64_t index, const std::exception_ptr& error);

  void look(const Symptoms& symptoms);
  static bool give_up(Worker& worker, std::uint64_t index);
  Holdings::Taken lose(Worker& worker);
  void lose_to_crash(const Crash& crash);
  void lose_to_interrupt(Worker& worker);
  void lose_to_limit(Worker& worker, Stop limit);
  void read_no_more(std::string why);
  bool wait_for_lost_thread(Worker& worker);

  const Invocation& invocation_;
  const Options& options_;
  const CaseHandler& handler_;
  const bool timed_;
  const bool in_turn_;
  const std::vector<std::string> paths_;
  const CaseRange range_;
  const Clock::time_point began_ = Clock::now();
  detail::Cores cores_;

  // Only the worker that is reading touches these.
  std::vector<std::unique_ptr<detail::Run>> runs_;
  std::optional<CaseFile> file_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Worker> workers_;
  std::vector<std::thread> helpers_;
  bool may_start_threads_ = true;
  bool is_closed_ = false;

  std::deque<FileInfo> files_;  // It grows only while no case is being answered.
  std::size_t next_path_ = 0;
  Worker* reader_ = nullptr;
  bool is_reading_ = false;
  bool is_input_late_ = false;
  bool is_file_read_ = true;
  std::uint64_t cases_read_ = 0;  // As of the last batch.
  std::uint64_t last_batch_bytes_ = 0;

  Batches ready_;
  std::size_t most_answering_;
  bool has_solitary_ = false;
  OrderedOutput output_;

  std::atomic<bool> has_lost_ = false;
  bool has_reported_crash_ = false;
  std::string early_end_;  // Why the later cases were not run.
};

}  // namespace statewalk::driver
