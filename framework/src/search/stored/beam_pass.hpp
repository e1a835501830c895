#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/search/detail/store/expander.hpp>

namespace statewalk::detail {

/// What the passes of a beam search have found so far. Under longest() its costs are negated, so
/// that less is always better.
template <class Cost>
struct Incumbent {
  static constexpr Cost none = cost_ceiling<Cost>;

  Cost cost = none;
  std::optional<Route> route{};
  Cost floor = -none;  ///< No solution is better.

  /// The way to the state that has seemed nearest to a goal.
  std::optional<Route> closest{};
  double distance = std::numeric_limits<double>::infinity();
};

/// Whether marked fields or an `upper_bound` may cut. Under longest(), the space then has no cycle.
inline bool has_promises(const StoredSearch& search) {
  const Expander::Traits traits = search.expander.traits();
  return (traits.has_marks || traits.has_upper_bound) && heeds_promises(search.job.options);
}

enum class PassEnd : std::uint8_t {
  proved,      ///< The incumbent is the best solution; if there is none, none exists.
  too_narrow,  ///< It dropped a state that might have led to a better one.
  unprovable,  ///< No width would prove anything, since paths may have had to pass a state twice.
  stopped,
};

struct PassOptions {
  std::size_t width = std::numeric_limits<std::size_t>::max();
  /// Whether it may end once it has long come no nearer to a goal, since a wider pass will follow.
  bool may_give_up = false;
  /// Whether it is of use only as a proof.
  bool must_prove = false;
};

/// One pass of beam search, for one solution of shortest(), longest() or any(). It goes a depth at
/// a time, and keeps the most promising states of each. It adds its cuts to `statistics`.
template <class Cost>
PassEnd beam_pass(const StoredSearch& search, const PassOptions& options,
                  Incumbent<Cost>& incumbent, Statistics& statistics);

}  // namespace statewalk::detail
