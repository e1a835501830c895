#pragma once

// What a command that answers each case of its files works with.

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cases/worker.hpp"
#include "command.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {

/// Which case it is, and where its output goes.
struct CaseOutput {
  const std::string& file;
  std::uint64_t number;  ///< Within its file, from 1.
  const Options& options;
  Report& report;  ///< On one thread, it is submitted and emptied during a long search.
  PartialAnswer& partial;
};

/// One case, on the thread that is to answer it.
struct CaseTask : CaseOutput {
  const detail::Case& value;
  detail::Cores& cores;
  detail::Workspace& workspace;  ///< The thread's own.
  const Deadline& deadline;      ///< It has run since the case's first byte was read.
  bool timed;
  WorkerQueue& queue;
  std::uint64_t& parts_written;
  mutable bool met_memory_limit = false;

  /// Writes a finished part of the output without waiting for the rest, so that nothing can lose
  /// it. Parts count from 0, and a case that is tried again does not write them twice.
  void write_part(std::uint64_t part, std::string_view text) const {
    if (part < parts_written) return;
    ++parts_written;
    report.out += text;
    queue.add_partial(report);
  }

  /// Returns `work(job)` for a job with what is left of the case's time.
  template <class Work>
  auto in_job(const Options& chosen, Work&& work) const {
    detail::Budget budget(chosen.limits, timed, deadline.elapsed());
    budget.publish_to(partial.search);
    detail::Job job{chosen, budget, workspace, &cores};
    detail::StoreUse store;
    if (timed) budget.measure_stores(store);
    auto result = work(job);
    if constexpr (std::same_as<decltype(result), detail::Answer>) result.store = store;
    if (budget.stopped() == Stop::memory) met_memory_limit = true;
    return result;
  }

  /// If it is cancelled, the answer is unknown, and has what had been found.
  [[nodiscard]] detail::Answer search(const detail::Request& request, const Options& chosen) const {
    return in_job(chosen, [&](detail::Job& job) { return value.solve(request, job); });
  }

  /// The same, but throws Interrupted if it is cancelled.
  [[nodiscard]] detail::Answer solve(const detail::Request& request, const Options& chosen) const {
    detail::Answer answer = search(request, chosen);
    if (answer.stopped_by == Stop::cancelled) throw Interrupted();
    return answer;
  }

  /// Runs `work(budget)`, which throws LimitReached at a limit, and returns that limit. Throws
  /// Interrupted if it is cancelled.
  template <class Work>
  std::optional<Stop> within_limits(Work&& work) const {
    return in_job(options, [&](detail::Job& job) {
      job.budget.completes([&] { work(job.budget); });
      if (job.budget.stopped() == Stop::cancelled) throw Interrupted();
      return job.budget.stopped();
    });
  }
};

/// What a command does with cases.
class CaseHandler {
 public:
  virtual ~CaseHandler() = default;

  /// May be called from several threads at once.
  virtual void answer(const CaseTask& task) = 0;
  /// Writes what is known of a case whose thread has not come back from a limit or a signal. It is
  /// called from another thread.
  virtual void give_up(const CaseOutput& output, detail::Answer unknown) = 0;
  /// Once all is written.
  virtual Exit finish() = 0;
};

/// Answers each case of each FILE, on up to `options.limits.threads` threads, writes the reports in
/// input order, and returns what the handler's `finish` does. The first error is rethrown, after
/// the reports before it. If a thread has crashed or is stuck, it ends the process instead of
/// returning.
Exit for_each_case(const Invocation& invocation, const Options& options, CaseHandler& handler);

}  // namespace statewalk::driver
