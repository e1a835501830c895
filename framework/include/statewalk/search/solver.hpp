#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <utility>

#include <statewalk/search/count_states.hpp>
#include <statewalk/search/fold.hpp>
#include <statewalk/search/outcomes.hpp>
#include <statewalk/search/solve.hpp>
#include <statewalk/search/whole_space.hpp>
#include <statewalk/walk/detail/run_walk.hpp>
#include <statewalk/walk/walk.hpp>

/// A plugin exports this only if it makes a Solver of its own, whose options may name any engine.
/// That is how the command knows not to leave engines out when it compiles a source file.
extern "C" [[gnu::visibility("default")]] inline const bool statewalk_makes_solver = true;

namespace statewalk {

/// Runs many searches under one set of limits, and reuses their tables. Once a limit is met, every
/// later search returns Status::unknown at once. For one thread at a time.
class Solver {
 public:
  /// The time limit runs from now, and not from each search; see `restart`.
  explicit Solver(Options options = {}) : Solver(std::move(options), &statewalk_makes_solver) {}
  /// For a puzzle's `answer`: works within its case's job.
  explicit Solver(const detail::Job& job);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  // Each of these but `fold` is the function of the same name, under this solver's limits.

  template <Problem P>
  [[gnu::always_inline]] ResultOf<P> solve(const P& problem, const Question& question) {
    return recorded(detail::run(problem, question, job_, {}));
  }
  template <Problem P>
  ResultOf<P> solve(const P& problem, const Question& question, const ObserverOf<P>& observer) {
    return recorded(detail::run(problem, question, job_, {.observer = &observer}));
  }
  template <detail::OneMoveRules Rules>
  auto solve(const Rules& rules, const Question& question) {
    return solve(detail::view_of(rules), question);
  }
  Result<grid::Direction> solve(const grid::Walk& walk, const Question& question);

  template <Problem P, std::invocable<const Path<TransitionOf<P>>&, CostOf<P>> Callback>
  ResultOf<P> solve_anytime(const P& problem, const Question& question, Callback on_better) {
    return recorded(detail::with_improvements(problem, question, on_better, [&](const auto& hears) {
      return detail::run_engine(problem, question, job_, hears);
    }));
  }

  /// `on_solution(path)` returns nothing, or an AfterSolution.
  template <Problem P, std::invocable<const Path<TransitionOf<P>>&> Callback>
  ResultOf<P> solve_each(const P& problem, const Question& question, Callback on_solution) {
    return list<TransitionOf<P>>(problem, question, on_solution);
  }
  template <class Callback>  // A constraint would try a generic callback of any rules on a walk.
  Result<grid::Direction> solve_each(const grid::Walk& walk, const Question& question,
                                     Callback on_solution) {
    return list<grid::Direction>(walk, question, on_solution);
  }

  template <detail::System Rules>
  StateCounts count_states(const Rules& rules, const Question& question = any()) {
    StateCounts counts{.up_to_symmetry = detail::HasCanonical<Rules>};
    counts.stopped_by =
        recorded(detail::run_in_job(job_, [&] {
          counts.by_depth = detail::run_count_states(detail::view_of(rules), question, job_);
          return Outcome{.status = job_.budget.stopped() ? Status::unknown : Status::solved,
                         .statistics = {"bfs"}};
        })).stopped_by;
    return counts;
  }

  template <detail::GivesSystem Rules, std::integral Bound = Depth>
  whole_space::Distances<detail::RulesIn<Rules>> distances(Rules&& rules, Bound bound = unbounded) {
    return recorded_map(whole_space::Distances<detail::RulesIn<Rules>>(
        detail::view_of(std::forward<Rules>(rules)), bound, job_));
  }
  template <detail::GivesSystem Rules>
  whole_space::Exploration<detail::RulesIn<Rules>> explore(Rules&& rules) {
    return recorded_map(whole_space::Exploration<detail::RulesIn<Rules>>(
        detail::view_of(std::forward<Rules>(rules)), job_));
  }
  template <detail::GivesSystem Rules>
  two_player::Outcomes<detail::RulesIn<Rules>> outcomes(Rules&& rules) {
    return recorded_map(two_player::Outcomes<detail::RulesIn<Rules>>(
        detail::view_of(std::forward<Rules>(rules)), job_));
  }
  template <detail::System Rules>
  whole_space::Layer<typename Rules::State> states_after(const Rules& rules, Depth steps) {
    Outcome outcome;
    auto layer = detail::run_states_after(detail::view_of(rules), steps, job_, outcome);
    record(outcome);
    return layer;
  }
  template <detail::System Rules>
  auto state_after(const Rules& rules, Depth steps) {
    Outcome outcome;
    auto position = detail::run_state_after(detail::view_of(rules), steps, job_, outcome);
    record(outcome);
    return position;
  }

  /// Gives each state the value `value_of(state, next)`, where `next` is a `Values::Next`. Throws
  /// UsageError if a state lies on a cycle.
  template <class Value, detail::GivesSystem Rules>
  whole_space::Values<detail::RulesIn<Rules>, Value> fold(Rules&& rules, auto&& value_of) {
    return recorded_map(whole_space::Values<detail::RulesIn<Rules>, Value>(
        detail::view_of(std::forward<Rules>(rules)), value_of, job_));
  }

  /// Starts the limits and the statistics afresh, and keeps the tables: for one search a frame,
  /// say. It does nothing to the solver of a puzzle's `answer`, whose limits are those of the case.
  void restart();

  /// The limit that has left a search unknown, if any.
  [[nodiscard]] std::optional<Stop> stopped_by() const { return stopped_by_; }
  /// The sum over all searches so far.
  [[nodiscard]] Statistics statistics() const;

 private:
  struct Own;

  Solver(Options options, const bool* marker);

  void record(const Outcome& outcome);

  template <class Typed>
  Typed recorded(Typed found) {
    record(found);
    return found;
  }
  template <class Map>
  Map recorded_map(Map map) {
    record({.stopped_by = map.stopped_by(), .statistics = map.statistics()});
    return map;
  }
  template <class Transition, class P>
  auto list(const P& problem, const Question& question, auto& on_solution) {
    return recorded(detail::with_callback<P, Transition>(on_solution, [&](const auto& listeners) {
      return detail::run(problem, question, job_, listeners);
    }));
  }

  std::unique_ptr<Own> own_;
  detail::Job job_;
  Statistics total_;
  std::optional<Stop> stopped_by_;
};

}  // namespace statewalk
