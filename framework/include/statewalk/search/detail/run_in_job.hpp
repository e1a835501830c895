#pragma once

#include <cstdint>
#include <new>
#include <type_traits>

#include <statewalk/search/detail/choose_engine.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk::detail {

/// Calls `search()`, which runs an engine, and fills in its result's nodes and stop from the job's
/// budget. Running out of memory gives an unknown result.
template <class Search>
auto run_in_job(Job& job, Search&& search) {
  using Found = std::invoke_result_t<Search>;
  const std::uint64_t nodes_before = job.budget.nodes();
  const std::uint64_t expanded_before = job.budget.expanded();
  Found result = [&]() -> Found {
    try {
      return search();
    } catch (const std::bad_alloc&) {
      job.workspace.clear();
      job.budget.stop_for_bad_alloc();
      return {};
    }
  }();
  if (result.status == Status::unknown) result.stopped_by = job.budget.stopped();
  result.statistics.nodes = job.budget.nodes() - nodes_before;
  result.statistics.expanded = job.budget.expanded() - expanded_before;
  return result;
}

/// Returns `search(job)`, in a job of its own.
auto in_own_job(const Options& options, const auto& search) {
  Budget budget(options.limits);
  Workspace workspace;
  Job job{options, budget, workspace};
  return search(job);
}

/// `run_in_job` for `search(job)`, in a job of its own.
template <class Search>
auto run_in_own_job(const Options& options, Search&& search) {
  return in_own_job(options, [&](Job& job) {
    auto result = run_in_job(job, [&] { return search(job); });
    result.statistics.time = job.budget.elapsed();
    return result;
  });
}

}  // namespace statewalk::detail
