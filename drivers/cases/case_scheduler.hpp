#pragma once

#include "cases/case_task.hpp"

namespace statewalk::driver {

/// Answers each case of each FILE, on up to `options.limits.threads` threads, writes the reports in
/// input order, and returns what the handler's `finish` does. The first error is rethrown, after
/// the reports before it. If a thread has crashed or is stuck, it ends the process instead of
/// returning.
Exit for_each_case(const Invocation& invocation, const Options& options,
                   const CaseHandler& handler);

}  // namespace statewalk::driver
