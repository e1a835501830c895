#include <string>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/core/usage_error.hpp>

namespace statewalk::detail {

void fail_negative_cost() { throw UsageError("`cost` must return a number that is not negative"); }

void fail_cost_ceiling(bool is_whole) {
  throw UsageError("a path's cost passes the ceiling: it may be at most " +
                   (is_whole ? std::to_string(cost_ceiling<Depth> - 1) : "4e307") +
                   "; scale `cost` down, and do not offer a move that is impossible");
}

}  // namespace statewalk::detail
