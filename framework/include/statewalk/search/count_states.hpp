#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <statewalk/core/detail/view.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>

namespace statewalk {
namespace detail {

/// The number of states at each depth, as far as `bound`. If the budget stops it, the depths that
/// it has finished.
std::vector<std::uint64_t> count_layers(Expander& expander, Depth bound, Job& job);

template <Problem P>
std::vector<std::uint64_t> run_count_states(const P& problem, const Question& question, Job& job) {
  // A bound on the cost says nothing about the depth.
  const Depth bound = HasCost<P> && question.ask == Ask::shortest ? unbounded : question.bound;
  TypedExpander<P> expander(problem);
  expander.merges = true;
  return count_layers(expander, bound, job);
}

}  // namespace detail

/// The states that a problem can reach, by the fewest transitions from a start.
struct StateCounts {
  std::vector<std::uint64_t> by_depth{};
  std::optional<Stop> stopped_by{};  ///< If set, there may be deeper states than those listed.
  bool up_to_symmetry = false;       ///< Whether `canonical` has made one state of each class.
};

/// Counts the states within the question's bound. Goals, pruners and the choice of engine play no
/// part.
template <detail::System Rules>
StateCounts count_states(const Rules& rules, const Question& question = any(),
                         const Options& options = {}) {
  return detail::in_own_job(options, [&](detail::Job& job) {
    return StateCounts{detail::run_count_states(detail::view_of(rules), question, job),
                       job.budget.stopped(), detail::HasCanonical<Rules>};
  });
}

}  // namespace statewalk
