#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>
#include <statewalk/search/detail/tree/thresholds.hpp>
#include <statewalk/search/detail/tree/tree_search.hpp>
#include <statewalk/search/effort.hpp>

namespace statewalk::detail {

template <class P>
concept HasSharpened = requires(const P& problem, Effort& effort) { *problem.sharpened(effort); };

/// A problem whose lower bounds are pruners, not a heuristic. Its rounds bound the steps, so that
/// the pruners see each threshold. Such rounds never show that nothing lies deeper, so the problem
/// has to say where they can end.
template <class P>
concept DeepensBySteps = TreeLike<P> && !HasCost<P> && requires(const P& problem) {
  { problem.most_steps() } -> std::same_as<MostSteps>;
};

/// Iterative deepening: depth-first rounds under a rising threshold on cost plus heuristic. The
/// path that it reports is the first optimal one in the order of the transitions, whatever the
/// heuristic and the number of threads.
template <Problem P>
class Deepening {
 public:
  using Cost = CostOf<P>;

  Deepening(const P& problem, const Question& question, Job& job, const Listeners<P>& listeners)
      : problem_(problem),
        question_(question),
        job_(job),
        listeners_(listeners),
        events_(listeners.observer),
        pruners_(pruners_for(problem, question, job)),
        thresholds_(first_threshold(), last_threshold(), tolerance_of<P>) {}

  ResultOf<P> run() {
    result_.statistics.engine = "idastar";
    std::optional<Cost> optimum;
    const bool is_whole = job_.budget.completes([&] {
      optimum = deepen();
      if (optimum && wants_all()) {
        search({Thresholds<Cost>::widened(*optimum, tolerance_of<P>), true, unlimited}, optimum);
      }
    });
    if (!is_whole) result_.status = Status::unknown;
    if (result_.status == Status::unknown) result_.bound = optimum.value_or(thresholds_.floor());
    return std::move(result_);
  }

 private:
  using Round = typename Thresholds<Cost>::Round;

  /// Without a table or rounding, a tight round can count as it goes.
  static constexpr bool counts_at_once = !CostBound<P>::needs_table && !HasRealCost<P>;

  [[nodiscard]] Depth last_threshold() const {
    if constexpr (DeepensBySteps<P>) return std::min(question_.bound, problem_.most_steps().steps);
    return question_.bound;
  }

  [[nodiscard]] Cost first_threshold() const {
    Cost least = std::numeric_limits<Cost>::max();
    for (const StateOf<P>& start : starts_of(problem_)) {
      if constexpr (DeepensBySteps<P>) {
        // A start that is cut in the last round is cut in all, so that round will do.
        const Depth last = last_threshold();
        const bool is_cut =
            PrunerSet<P>(problem_, pruners_, &job_.budget).cuts_root(problem_, start, {0, last});
        least = std::min(least, is_cut ? last : 0);
      } else {
        least = std::min(least, CostBound<P>::estimate(problem_, start));
      }
    }
    return least;
  }

  [[nodiscard]] bool wants_all() const { return question_.counts || listeners_.on_solution; }

  /// Runs the rounds. Returns the optimum, unless there is none or its solutions have been counted.
  std::optional<Cost> deepen() {
    std::optional<Path<TransitionOf<P>>> best;
    while (const std::optional<Round> round = thresholds_.next()) {
      job_.budget.publish_bound(thresholds_.floor());
      const bool counts = counts_at_once && round->tight && wants_all();
      search(*round, counts ? std::optional(round->threshold) : std::nullopt);
      if (result_.solved()) {
        if (counts) return std::nullopt;
        thresholds_.solved(result_.cost);
        best = std::exchange(result_.path, {});
        if (round->tight) break;
      } else if (result_.status == Status::unknown) {
        if (job_.budget.stopped()) {
          if (best && !wants_all()) result_.best = {*best, cost_of(problem_, *best)};
          return std::nullopt;
        }
        thresholds_.overran();
      } else {
        thresholds_.exhausted(least_cut_, last_nodes_);
        if (least_cut_ && !best && has_no_reachable_goal()) break;
      }
    }
    result_.status = Status::unsolvable;
    if (!best) {
      if constexpr (HasCost<P>) rule_out_ceiling();
      return std::nullopt;
    }
    const Cost optimum = cost_of(problem_, *best);
    if (!wants_all()) set_solution(problem_, std::move(*best), result_);
    return optimum;
  }

  /// The rounds cannot tell a path that passes the ceiling on costs from one whose heuristic says
  /// that it leads nowhere. A* can, and throws if it meets the first kind.
  void rule_out_ceiling() {
    if (!has_huge_costs_ || question_.bound < unbounded) return;
    if (probe(best_first, shortest(), job_) == Status::unknown) result_.status = Status::unknown;
  }

  /// What an engine that stores states makes of `question`.
  Status probe(StoringEngine* engine, const Question& question, Job& job) const {
    TypedExpander<P> expander(problem_, pruners_);
    return engine({expander, question, job}).status;
  }

  /// One round, on the sharpest form of the problem. With an `optimum`, it counts or lists.
  void search(const Round& round, std::optional<Cost> optimum) {
    if constexpr (HasSharpened<P>) {
      Effort effort(job_.budget, std::exchange(last_nodes_, 0));
      if (const auto sharp = events_ ? std::nullopt : problem_.sharpened(effort)) {
        using Sharp = std::remove_cvref_t<decltype(*sharp)>;
        Events<Sharp> silence(nullptr);
        return search(*sharp, silence, round, optimum);
      }
    }
    search(problem_, events_, round, optimum);
  }

  template <Problem Q>
  void search(const Q& problem, Events<Q>& events, const Round& round,
              std::optional<Cost> optimum) {
    Budget budget = job_.budget.slice(round.most_nodes);
    Job job = job_.with(budget);
    Solutions<Q> solutions;
    RepeatCheck check = RepeatCheck::on_path;
    if (optimum) {
      solutions.wanted = {true, false, question_.max_solutions};
      if (listeners_.on_solution) solutions.on_solution = &listeners_.on_solution;
      solutions.enough = listeners_.enough;
      check = listeners_.on_solution ? RepeatCheck::failures : RepeatCheck::memo;
    }
    auto bound = bound_for<Q>(round, budget);
    TreeSearch<Q, decltype(bound)> tree{problem,  job,   events, result_.statistics,
                                        pruners_, check, bound,  std::move(solutions)};
    const Halt halt = tree.run();
    job_.budget.absorb(budget);
    spent_ += last_nodes_ = budget.nodes();
    least_cut_ = tree.bound.least_cut();
    if constexpr (HasCost<Q>) has_huge_costs_ |= tree.bound.has_huge_costs();
    tree.solutions.best = optimum;
    tree.solutions.deliver(problem, halt, result_);
    result_.bound.reset();
  }

  template <Problem Q>
  [[nodiscard]] auto bound_for(const Round& round, [[maybe_unused]] const Budget& budget) const {
    if constexpr (DeepensBySteps<Q>) {
      return StepBound<Q>{0, round.threshold};
    } else {
      return CompiledBound<Q, CostBound<Q>>(
          CostBound<Q>(round.threshold, question_.bound, batch_size_for(budget)));
    }
  }

  /// A batch may enter nodes that lie beyond the solution, a waste that only a large round can
  /// afford. Under a node limit, which every round that is not tight has, there are no batches.
  [[nodiscard]] std::uint32_t batch_size_for(const Budget& budget) const {
    if (budget.has_node_limit()) return 1;
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(spent_ / 128, 1, 256));
  }

  /// Rounds alone never end on a space that has cycles and no goal. So now and then breadth-first
  /// search gets a small share of the nodes, to see whether it runs out of states. Its nodes are
  /// not counted, and it is not asked again once it has met a goal or the memory limit.
  bool has_no_reachable_goal() {
    if constexpr (TreeLike<P>) {
      return false;
    } else {
      std::uint64_t share = spent_ / (CostBound<P>::needs_table ? 16 : 256);
      // The probe stores its states, so its share grows only as the root of a very long search.
      share = std::min(share, std::uint64_t{128} << (std::bit_width(spent_) / 2));
      if constexpr (HasRank<P>) {
        if (spent_ / 32 >= static_cast<std::uint64_t>(problem_.rank_count())) share = spent_;
      }
      if (share < next_probe_) return false;
      Budget budget = job_.budget.slice(share);
      Job job{job_.options, budget, job_.workspace};
      const Question reachable{question_.ask, HasCost<P> ? unbounded : question_.bound};
      const Status status = probe(breadth_first, reachable, job);
      const bool ran_short = status == Status::unknown && budget.stopped() == Stop::nodes;
      next_probe_ = ran_short ? 2 * share : unlimited;
      return status == Status::unsolvable;
    }
  }

  const P& problem_;
  const Question& question_;
  Job& job_;
  const Listeners<P>& listeners_;
  Events<P> events_;
  PrunerMask pruners_;
  Thresholds<Cost> thresholds_;
  ResultOf<P> result_;
  std::optional<Cost> least_cut_;  // By the last round,
  std::uint64_t last_nodes_ = 0;   // and its size.
  std::uint64_t spent_ = 0;
  std::uint64_t next_probe_ = 32;
  bool has_huge_costs_ = false;
};

/// Answers shortest(), counts or lists its solutions, and for a problem without `cost` finds one
/// solution of any() or at_most().
template <Problem P>
ResultOf<P> run_idastar(const P& problem, const Question& question, Job& job,
                        const Listeners<P>& listeners) {
  return Deepening<P>(problem, question, job, listeners).run();
}

}  // namespace statewalk::detail
