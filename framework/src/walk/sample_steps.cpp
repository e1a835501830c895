#include <string>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/walk/detail/sample_steps.hpp>

namespace statewalk::detail {

void fail_step(std::string_view pruner, std::string_view needs, grid::Cell from, grid::Cell to) {
  throw UsageError("the pruner '" + std::string(pruner) +
                   "' is not sound for this puzzle: " + "a move goes from " + to_string(from) +
                   " to " + to_string(to) + ", but it needs " + std::string(needs));
}

}  // namespace statewalk::detail
