#pragma once

#include <cstddef>

#include "cases/case_task.hpp"

namespace statewalk::driver {

/// The options for one of the searches that compare pruners or engines, of which `left` remain.
inline Options options_for_trial(const CaseTask& task, std::size_t left) {
  // Without its pruners, or with another engine, a search may well never end.
  constexpr Seconds default_time_limit{5};
  Options options = task.options;
  options.record_path = false;
  if (const std::optional<Seconds> limit = options.limits.time) {
    // The case has one time limit, so each search gets an equal share of what is left of it.
    const Seconds used = task.deadline.elapsed();
    options.limits.time = used + (*limit - used) / static_cast<double>(left);
  } else if (options.limits.nodes == unlimited) {
    options.limits.time = default_time_limit;
  }
  return options;
}

}  // namespace statewalk::driver
