#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "cases/report.hpp"
#include "command.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {

/// One case, on the thread that is to answer it.
struct CaseTask {
  const detail::Case& value;
  const std::string& file;
  std::uint64_t number;  ///< Within its file, from 1.
  const Options& options;
  detail::Cores& cores;
  detail::Workspace& workspace;  ///< The thread's own.
  Report& report;  ///< Submitted and emptied during a long search, by its progress callback.
  bool timed;

  /// Returns `work(job)` for a job with fresh limits. Throws Interrupted if it was cancelled.
  template <class Work>
  auto in_job(const Options& chosen, Work&& work) const {
    detail::Budget budget(chosen.limits, timed);
    detail::Job job{chosen, budget, workspace, &cores};
    auto result = work(job);
    if (budget.stopped() == Stop::cancelled) throw Interrupted();
    return result;
  }

  [[nodiscard]] detail::Answer solve(const detail::Request& request, const Options& chosen) const {
    return in_job(chosen, [&](detail::Job& job) { return value.solve(request, job); });
  }
};

using CaseHandler = std::function<void(const CaseTask&)>;

/// Whether the flags ask for output that has times in it.
bool shows_times(const Arguments& arguments);

/// Calls `answer` for each case of each FILE, on up to `options.limits.threads` threads, and writes
/// the reports in input order. The first error is rethrown, after the reports before it.
void for_each_case(const Invocation& invocation, const Options& options, const CaseHandler& answer);

}  // namespace statewalk::driver
