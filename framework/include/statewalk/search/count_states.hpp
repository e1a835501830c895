#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/search/detail/expander.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/visited.hpp>

namespace statewalk {
namespace detail {

/// Appends each finished layer's size to `layers`. With `rank`, it holds one bit a rank and the
/// states of the frontier alone.
template <Problem P>
void count_layers(const P& problem, Depth bound, Job& job, std::vector<std::uint64_t>& layers) {
  Visited<P> visited(problem, Recall::presence, job);
  const auto meet = [&](StateOf<P>& state, std::uint64_t key) {
    if (visited.find(state, key) == no_state) visited.add(std::move(state), key);
  };
  for (StateOf<P>& start : starts_of(problem)) {
    meet(start, visited.key_of(start));
    if (!job.budget.spend()) return;
  }
  Expander<P> expander(problem, visited);
  const auto visit = [&](std::size_t parent, auto children) {
    for (auto& child : children) meet(child.state, child.key);
    visited.forget_before(parent);
    return job.budget.spend(children.size());
  };
  for (std::size_t layer = 0; layer != visited.size() && bound >= 0; --bound) {
    const std::size_t first = std::exchange(layer, visited.size());
    layers.push_back(layer - first);
    if (bound > 0 && !expander.expand(first, layer, visit)) return;
  }
  visited.recycle();
}

/// The number of states at each depth, as far as the question's bound. If the budget stops it, the
/// depths that it has finished.
template <Problem P>
std::vector<std::uint64_t> run_count_states(const P& problem, const Question& question, Job& job) {
  // A bound on the cost says nothing about the depth.
  const Depth bound = HasCost<P> && question.ask == Ask::shortest ? unbounded : question.bound;
  std::vector<std::uint64_t> layers;
  try {
    count_layers(problem, bound, job, layers);
  } catch (const std::bad_alloc&) {
    job.budget.stop(Stop::memory);
  }
  return layers;
}

}  // namespace detail

/// The states that a problem can reach, by the fewest transitions from a start.
struct StateCounts {
  std::vector<std::uint64_t> by_depth{};
  std::optional<Stop> stopped_by{};  ///< If set, there may be deeper states than those listed.
};

/// Counts the states within the question's bound. Goals, pruners and the choice of engine play no
/// part.
template <Problem P>
StateCounts count_states(const P& problem, const Question& question = any(),
                         const Options& options = {}) {
  detail::Budget budget(options.limits);
  detail::Workspace workspace;
  detail::Job job{options, budget, workspace};
  return {detail::run_count_states(problem, question, job), budget.stopped()};
}

}  // namespace statewalk
