#pragma once

// Runs the engine that the table of engines picks for a question.

#include <statewalk/search/cycle_detector.hpp>
#include <statewalk/search/detail/engines.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>
#include <statewalk/search/detail/stored/run_beam.hpp>
#include <statewalk/search/detail/tree/idastar.hpp>
#include <statewalk/search/dfs.hpp>

namespace statewalk::detail {

/// The traversals that a search may come to. Only they are compiled for it.
struct Traversals {
  bool cycle = false;
  bool stored = false;
  bool depth_first = false;
  bool deepening = false;
  bool beam = false;
};
inline constexpr Traversals every_traversal{true, true, true, true, true};

/// Runs an engine that stores states. Empty if it gave way to depth-first search.
template <Problem P>
std::optional<ResultOf<P>> run_stored(const P& problem, const Question& question, Job& job,
                                      const Listeners<P>& listeners, StoringEngine* engine,
                                      DepthFirstTurn depth_first = {}) {
  TypedExpander<P> expander(problem, pruners_for(problem, question, job), listeners.observer);
  StoredSearch search{expander, question, job, {}, std::move(depth_first)};
  if (listeners.on_solution) {
    search.on_route = [&](const Route& route) {
      listeners.on_solution(expander.path_along(route));
      return !listeners.has_enough();
    };
  }
  Found found = engine(search);
  if (found.gave_way) return std::nullopt;
  return expander.typed(std::move(found));
}

/// Runs any engine but the beam.
template <Traversals compiled, Problem P>
ResultOf<P> run_chosen(const P& problem, const Question& question, Job& job,
                       const Listeners<P>& listeners, const EngineChoice& choice) {
  std::string_view reason = choice.reason;
  ResultOf<P> result = run_in_job(job, [&]() -> ResultOf<P> {
    const Traversal traversal = choice.engine.traversal;
    if constexpr (compiled.cycle) {
      if (traversal == Traversal::cycle)
        return run_cycle_detector(problem, question, job, listeners);
    }
    if constexpr (compiled.deepening) {
      if (traversal == Traversal::deepening) return run_idastar(problem, question, job, listeners);
    }
    ResultOf<P> turns;  // What depth-first search has found in them.
    if constexpr (compiled.stored) {
      DepthFirstTurn turn;
      if constexpr (compiled.depth_first && !TreeLike<P>) {
        const auto take_turn = [&](Budget& whole, std::uint64_t nodes) {
          Budget budget = whole.slice(nodes);
          Job attempt = job.with(budget);
          attempt.is_turn = true;
          // A turn may end at any node, so it lists nothing.
          auto before = std::exchange(turns, run_dfs(problem, question, attempt, {}));
          take_in_unproved(turns, std::move(before), question.ask);
          whole.absorb(budget);
          return turns.status != Status::unknown;
        };
        if (choice.takes_turns) turn = take_turn;
      }
      if (traversal == Traversal::stored) {
        if (auto found =
                run_stored(problem, question, job, listeners, choice.engine.search, turn)) {
          if (turn) take_in_unproved(*found, std::move(turns), question.ask);
          return std::move(*found);
        }
        reason = choice.engine.gave_way;
      }
    }
    if constexpr (compiled.depth_first) {
      if (turns.status != Status::unknown && !listeners.on_solution) return turns;
      return run_dfs(problem, question, job, listeners);
    }
    fail_not_compiled();
  });
  result.statistics.reason = reason;
  return result;
}

/// Answers `question` with the job's engine.
template <Traversals compiled = every_traversal, Problem P>
ResultOf<P> run_engine(const P& problem, const Question question, Job& job,
                       const Listeners<P>& listeners) {
  vet_rules<P>();
  const bool promises = heeds_promises(job.options);
  const Shape shape{.cost = HasCost<P>,
                    .heuristic = HasHeuristic<P>,
                    .reverses = HasReverses<P>,
                    .tree_like = TreeLike<P>,
                    .backward = HasBackward<P>,
                    .estimate = HasEstimate<P>,
                    .marks = HasMarks<P> && promises,
                    .upper_bound = HasUpperBound<P> && promises};
  const Task task{question, shape, static_cast<bool>(listeners.on_solution),
                  listeners.observer != nullptr,
                  (job.options.best_so_far && !job.is_in_answer) || listeners.on_better != nullptr};
  const EngineChoice choice = choose_engine(engine_in(job.options), task, weight_in(job));
  ResultOf<P> result = [&] {
    if constexpr (compiled.beam) {
      if (choice.engine.engine == Engine::beam) {
        return run_beam(problem, task, job, listeners, choice.reason, [&](Job& own) {
          return run_chosen<compiled>(problem, question, own, listeners, choose_prover(task));
        });
      }
    }
    return run_chosen<compiled>(problem, question, job, listeners, choice);
  }();
  reduce_count(question, result);
  if (result.status == Status::unsolvable &&
      (question.ask != Ask::follow || (result.loop && result.length == 1))) {
    note_if_moves_change_nothing(problem);
  }
  return result;
}

/// Set by solve_only.hpp, for a plugin that is only asked for its own answers.
template <class P>
inline constexpr bool solves_only = false;

/// The same, with no more engines than the build needs. A puzzle's question is nearly always a
/// constant. Once this is inlined, the compiler drops the other branches before it optimises their
/// engines, which is most of its work.
template <Problem P>
[[gnu::always_inline]] inline ResultOf<P> run(const P& problem, const Question& question, Job& job,
                                              const Listeners<P>& listeners) {
  constexpr bool deepens = HasHeuristic<P> && HasReverses<P>;
  constexpr bool promises = HasMarks<P> || HasUpperBound<P>;
  constexpr Traversals for_follow{.cycle = true};
  constexpr Traversals for_any_engine{
      .stored = true, .depth_first = true, .deepening = true, .beam = true};
  constexpr Traversals for_shortest{.stored = true, .deepening = deepens || TreeLike<P>};
  constexpr Traversals for_others{.stored = !TreeLike<P> || promises,
                                  .depth_first = true,
                                  .deepening = deepens && (!TreeLike<P> || promises),
                                  .beam = promises};
  if (question.ask == Ask::follow) return run_engine<for_follow>(problem, question, job, listeners);
  if constexpr (solves_only<P>) {
    return question.ask == Ask::shortest
               ? run_engine<for_shortest>(problem, question, job, listeners)
               : run_engine<for_others>(problem, question, job, listeners);
  } else {
    return run_engine<for_any_engine>(problem, question, job, listeners);
  }
}

}  // namespace statewalk::detail
