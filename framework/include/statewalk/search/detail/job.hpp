#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/problem.hpp>
#include <statewalk/prune/detail/pruner_info.hpp>
#include <statewalk/search/observer.hpp>
#include <statewalk/search/options.hpp>

namespace statewalk::detail {

class Cluster;
class Cores;

/// An address that stands for a type.
template <class T>
inline constexpr char type_tag = 0;

/// What searches leave for later ones on the same thread: their memory, and what they have learnt
/// about the states of a type of problem. `type` and `use` are addresses of a type_tag.
class Workspace {
 public:
  /// Null if there is none, or if a search that is still running has it.
  std::shared_ptr<void> take(const void* type, const void* use);
  void put(const void* type, const void* use, std::shared_ptr<void> kept);
  void clear() { entries_.clear(); }

 private:
  struct Entry {
    const void* type;
    const void* use;
    std::shared_ptr<void> kept;
  };

  std::vector<Entry> entries_;
};

/// What all the searches of one case share.
struct Job {
  const Options& options;
  Budget& budget;
  Workspace& workspace;
  Cores* cores = nullptr;  ///< Shared with other cases; if null, `limits.threads` are this case's.
  /// Set inside a puzzle's `answer`, which no flag may change. Then follow() takes no notice of
  /// Options::record_path, and records every path that is not vast.
  bool is_in_answer = false;
  /// Set where the puzzle's `output` can read the path, so that follow() records it without a flag.
  bool needs_path = false;
  /// Set where the budget's nodes are only a turn's, so that no result depends on where they end.
  bool is_turn = false;
  Cluster* cluster = nullptr;  ///< Set where several processes share the search.

  /// The same job under a part of its budget.
  [[nodiscard]] Job with(Budget& part) const {
    return {options, part, workspace, cores, is_in_answer, needs_path, is_turn};
  }
};

/// Whether marked fields and an `upper_bound` may cut. They go with the pruners.
inline bool heeds_promises(const Options& options) {
  return !options.pruners || !options.pruners->empty();
}

/// A width asks for the beam.
inline Engine engine_in(const Options& options) {
  const bool has_width = options.engine == Engine::automatic && options.beam_width != 0;
  return has_width ? Engine::beam : options.engine;
}

/// No flag changes what a puzzle's `answer` sees.
inline double weight_in(const Job& job) { return job.is_in_answer ? 1 : job.options.weight; }

/// Who hears of a search as it runs.
template <class P>
struct Listeners {
  /// If set, every solution is passed to it in turn, up to the question's `max_solutions`.
  std::function<void(const Path<TransitionOf<P>>&)> on_solution{};
  const ObserverOf<P>* observer = nullptr;
  const bool* enough = nullptr;  ///< `on_solution` may set it, to end the listing.
  /// Hears of the beam's solutions, each better than the last.
  const std::function<void(const Path<TransitionOf<P>>&)>* on_better = nullptr;

  [[nodiscard]] bool has_enough() const { return enough != nullptr && *enough; }
};

/// Numbers nodes and passes events to an observer, if there is one.
template <class P>
class Events {
 public:
  explicit Events(const ObserverOf<P>* observer) : observer_(observer) {}

  explicit operator bool() const { return observer_ != nullptr; }

  NodeId root(const StateOf<P>& state) {
    if (observer_ && observer_->generate) observer_->generate(next_, state, std::nullopt);
    return next_++;
  }
  NodeId child(const StateOf<P>& state, NodeId parent, const TransitionOf<P>& move) {
    if (observer_ && observer_->generate) {
      observer_->generate(next_, state, Arrival<TransitionOf<P>>{parent, move});
    }
    return next_++;
  }
  void cut(NodeId node, std::string_view pruner) const {
    if (observer_ && observer_->cut) observer_->cut(node, pruner);
  }
  void enter(NodeId node) const {
    if (observer_ && observer_->enter) observer_->enter(node);
  }
  void goal(NodeId node) const {
    if (observer_ && observer_->goal) observer_->goal(node);
  }

 private:
  const ObserverOf<P>* observer_;
  NodeId next_ = 0;
};

/// Calls `search()`, which runs an engine, and fills in its result's nodes and stop from the job's
/// budget. A limit that it throws gives an unknown result.
///
/// An engine inlines the rules whole. This stays a call, so that rules which run searches of their
/// own do not bring every engine in with them.
template <class Search>
[[gnu::noinline]] auto run_in_job(Job& job, Search&& search) {
  const std::uint64_t nodes_before = job.budget.nodes();
  const std::uint64_t expanded_before = job.budget.expanded();
  auto result = job.budget.result_of(search, [&] {
    job.workspace.clear();
    return std::invoke_result_t<Search>();
  });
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
