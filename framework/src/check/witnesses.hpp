#pragma once

#include <functional>
#include <optional>

#include <statewalk/prune/pruner.hpp>

#include "check/region.hpp"

namespace statewalk::detail {

/// A state that a solution to `question` may pass through, with `left` steps to go.
struct Witness {
  Question question;
  StateId state;
  Depth depth;
  StepsLeft left;
  /// Finds that solution. Empty if none can be proved, in which case a cut is no fault.
  std::function<std::optional<Route>()> solution;
};

/// Passes witnesses for questions of the kind `own.ask` to `visit`, until that returns false.
/// Without `has_cost` every step costs 1, so engines pass their bounds on cost to the pruners as
/// steps left, and the witnesses include such bounds.
void for_each_witness(const Region& region, const Question& own, bool has_cost,
                      const std::function<bool(const Witness&)>& visit);

}  // namespace statewalk::detail
