#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <statewalk/core/detail/view.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>

namespace statewalk {
namespace detail {

/// Is given the states of each depth in turn.
using OnLayer = std::function<void(std::span<const Record>)>;

/// How many of the farthest states are kept for a picture.
inline constexpr std::size_t farthest_kept = 4;

/// The number of states at each depth, as far as `bound`. If the budget stops it, the depths that
/// it has finished.
std::vector<std::uint64_t> count_layers(Expander& expander, Depth bound, Job& job,
                                        const OnLayer& on_layer);

/// The same for a problem. `farthest` gets a few states of the last depth.
template <Problem P>
std::vector<std::uint64_t> run_count_states(const P& problem, const Question& question, Job& job,
                                            std::vector<StateOf<P>>* farthest = nullptr) {
  // A bound on the cost says nothing about the depth.
  const Depth bound = HasCost<P> && question.ask == Ask::shortest ? unbounded : question.bound;
  TypedExpander<P> expander(problem);
  expander.merges = true;
  const auto sample = [&](std::span<const Record> layer) {
    farthest->clear();
    for (const Record record : layer.first(std::min(layer.size(), farthest_kept)))
      farthest->push_back(expander.unpack(record));
  };
  return count_layers(expander, bound, job, farthest != nullptr ? sample : OnLayer{});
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
