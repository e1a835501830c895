#pragma once

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/search/detail/tree/batched_search.hpp>
#include <statewalk/search/detail/tree/bounds.hpp>
#include <statewalk/search/detail/tree/depth_first.hpp>
#include <statewalk/search/detail/tree/shallow_search.hpp>
#include <statewalk/search/detail/tree/subtrees.hpp>

namespace statewalk::detail {

/// One depth-first pass over a tree: on the calling thread, and on others if it proves long.
template <Problem P, class Bound>
struct TreeSearch {
  const P& problem;
  Job& job;
  Events<P>& events;
  Statistics& statistics;
  PrunerMask pruners;
  RepeatCheck check;
  Bound bound;  ///< Afterwards, as the pass left it.
  Solutions<P> solutions;

  Halt run() {
    // Where a node costs only a few cycles, a second loop without events is worth compiling.
    if constexpr (std::same_as<Bound, StepBound<P>>) {
      if constexpr (!Bound::needs_table && (HasSmallState<P> || MovesInPlace<P>)) {
        if (!events && bound.most <= ShallowSearch<P>::max_depth && !solutions.wanted.maximises) {
          return run_with<ShallowSearch<P>>();
        }
      }
    } else if constexpr (!Bound::needs_table && HasSmallState<P>) {
      using Loop = std::conditional_t<HasCost<P>, DepthFirst<P, Bound, false>, BatchedSearch<P>>;
      if (!events) return run_with<Loop>();
    }
    return run_with<DepthFirst<P, Bound, true>>();
  }

 private:
  template <class Loop>
  class Worker final : public SubtreeWorker {
   public:
    Worker(TreeSearch& search, const std::vector<StateOf<P>>& starts, const Bound& bound,
           Budget& budget)
        : search_(search),
          starts_(starts),
          engine_(search.problem, bound, search.pruners,
                  {search.check, true, nullptr, tolerance_of<P>}, budget, events_) {}

    Halt search(const Route& prefix, const std::optional<Amount>& best, bool ties,
                const PauseCheck& pause) override {
      Solutions<P> fresh{search_.solutions.wanted};
      if (best) fresh.best = std::get<CostOf<P>>(*best);
      fresh.ties = ties;
      engine_.resume(std::move(fresh), prefix);
      return engine_.run(pause);
    }
    [[nodiscard]] Findings findings() const override {
      return engine_.solutions().findings(search_.problem, starts_);
    }
    [[nodiscard]] std::vector<Route> pending() const override { return engine_.pending(); }
    void retire() override {
      engine_.report(search_.statistics);
      search_.bound.merge(engine_.bound());
    }

   private:
    TreeSearch& search_;
    const std::vector<StateOf<P>>& starts_;
    Events<P> events_{nullptr};
    Loop engine_;
  };

  template <class Loop>
  Halt run_with() {
    // A table of finished subtrees is worth more than threads, and listeners expect one order.
    const bool splits = job.options.limits.threads > 1 && !events &&
                        solutions.on_solution == nullptr &&
                        (!Bound::needs_table || check == RepeatCheck::on_path);
    const Bound initial = bound;
    Loop engine(problem, bound, pruners,
                {check, !events, &job.workspace, tolerance_of<P>, solutions.wanted.modulus},
                job.budget, events);
    engine.start(solutions);
    Halt halt = engine.run(splits ? pause_for_threads(job) : PauseCheck{});
    engine.report(statistics);
    bound.merge(engine.bound());
    solutions = std::move(engine.solutions());
    if (halt == Halt::paused) halt = split<Loop>(engine.pending(), initial);
    return halt;
  }

  template <class Loop>
  [[gnu::cold]] Halt split(std::vector<Route> pending, const Bound& initial) {
    const std::vector<StateOf<P>> starts = starts_of(problem);
    Findings findings = solutions.findings(problem, starts);
    const Halt halt = search_subtrees(
        std::move(pending), solutions.wanted, findings,
        [&](Budget& budget) {
          return std::make_unique<Worker<Loop>>(*this, starts, initial, budget);
        },
        job);
    solutions.adopt(problem, findings);
    return halt;
  }
};

/// No solutions yet, and which ones `question` asks for.
template <Problem P>
Solutions<P> solutions_for(const Question& question, const Listeners<P>& listeners) {
  const bool lists = static_cast<bool>(listeners.on_solution);
  const bool all = question.counts || lists;
  return {{all, question.ask == Ask::longest, question.max_solutions,
           all ? tolerance_of<P> : cost_tolerance, modulus_of(question)},
          lists ? &listeners.on_solution : nullptr,
          listeners.enough};
}

}  // namespace statewalk::detail
