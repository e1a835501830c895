#pragma once

#include <cstdint>
#include <functional>
#include <new>
#include <optional>
#include <string>

#include "cases/report.hpp"
#include "command.hpp"
#include "interrupt.hpp"
#include "watch/watchdog.hpp"

namespace statewalk::driver {

/// Which case it is, and where its output goes.
struct CaseOutput {
  const std::string& file;
  std::uint64_t number;  ///< Within its file, from 1.
  const Options& options;
  Report& report;  ///< On one thread, it is submitted and emptied during a long search.
};

/// One case, on the thread that is to answer it.
struct CaseTask : CaseOutput {
  const detail::Case& value;
  detail::Cores& cores;
  detail::Workspace& workspace;  ///< The thread's own.
  const Deadline& deadline;      ///< It has run since the case's first byte was read.
  bool timed;
  bool& met_memory_limit;

  /// Returns `work(job)` for a job with what is left of the case's time. Throws Interrupted if it
  /// was cancelled.
  template <class Work>
  auto in_job(const Options& chosen, Work&& work) const {
    detail::Budget budget(chosen.limits, timed, deadline.elapsed());
    detail::Job job{chosen, budget, workspace, &cores};
    auto result = work(job);
    if (budget.stopped() == Stop::cancelled) throw Interrupted();
    met_memory_limit = met_memory_limit || budget.stopped() == Stop::memory;
    return result;
  }

  [[nodiscard]] detail::Answer solve(const detail::Request& request, const Options& chosen) const {
    return in_job(chosen, [&](detail::Job& job) { return value.solve(request, job); });
  }

  /// Runs `work(budget)`, which throws std::bad_alloc at a limit, and returns that limit.
  template <class Work>
  std::optional<Stop> within_limits(Work&& work) const {
    return in_job(options, [&](detail::Job& job) {
      try {
        work(job.budget);
      } catch (const std::bad_alloc&) {
        job.budget.stop_for_bad_alloc();
      }
      return job.budget.stopped();
    });
  }
};

/// What a command does with cases.
struct CaseHandler {
  std::function<void(const CaseTask&)> answer;
  /// Writes UNKNOWN for a case whose thread has not come back from a limit. On another thread.
  std::function<void(const CaseOutput&, const detail::Answer&)> give_up;
  /// Once all is written.
  std::function<Exit()> finish;
};

}  // namespace statewalk::driver
