#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/plugin/detail/typed_space.hpp>
#include <statewalk/search/count_states.hpp>
#include <statewalk/search/detail/bfs.hpp>
#include <statewalk/search/dfs.hpp>

#include "grid/walk/layers.hpp"
#include "grid/walk/plain_engine.hpp"

namespace statewalk::detail {

/// A walk's problem with the members that pictures look for.
template <class Rules>
struct WalkProblem : Rules {
  using Rules::Rules;
  using State = typename Rules::State;

  [[nodiscard]] grid::Cell position(const State& state) const { return this->head(state); }
  [[nodiscard]] bool visited(const State& state, grid::Cell at) const {
    return this->walk().is_open(at) && !this->is_free(state, at);
  }
  [[nodiscard]] std::string name(const State& state, typename Rules::Transition move) const {
    return grid::to_string(this->direction(state, move));
  }
};

/// Depth-first search for every question. For `shortest` it deepens a step at a time, so that the
/// pruners see each bound.
template <class P>
ResultOf<P> search_walk(const P& problem, const Question& question, Job& job,
                        const Listeners<P>& listeners) {
  const bool lists = static_cast<bool>(listeners.on_solution);
  const Engine asked = job.options.engine;
  if (question.ask == Ask::follow) throw UsageError("a walk has choices, so it cannot be followed");
  if (asked != Engine::automatic && asked != Engine::dfs && asked != Engine::frontier &&
      choose_engine(asked, question, lists, {false, false, false, true}) != Engine::idastar &&
      !lists) {
    return run_bfs(problem, question, job, listeners);
  }
  if constexpr (HasSmallState<P>) {
    if (asked == Engine::automatic && !job.options.pruners && !lists && !listeners.observer &&
        question == exactly(question.bound).counted() && question.bound >= 0) {
      if (auto counted = LayerCounter<P>(problem, question.bound, job).run()) return *counted;
    }
  }
  if (question.ask != Ask::shortest) return run_dfs(problem, question, job, listeners);

  Statistics total;
  ResultOf<P> result;
  Events<P> events(listeners.observer);
  const Depth longest_possible =
      std::min(question.bound, static_cast<Depth>(problem.board().size()));
  PrunerSet<P> pruners(problem, job.options.pruners, Ask::shortest);
  const bool hopeless = std::ranges::all_of(problem.initials(), [&](const StateOf<P>& start) {
    return pruners.cuts_root(problem, start, {0, longest_possible});
  });
  result.status = Status::unsolvable;
  for (Depth length = hopeless ? longest_possible : 0;
       length <= longest_possible && result.status == Status::unsolvable; ++length) {
    result = run_dfs(problem, {Ask::at_most, length, question.counts, question.max_solutions}, job,
                     listeners, events);
    for (const Cuts& row : result.statistics.cuts) total.add_cuts(row.pruner, row.nodes);
    if (result.status == Status::unknown) result.bound = length;
    if (result.solved()) result.length = result.cost = length;
  }
  result.statistics.cuts = std::move(total.cuts);
  return result;
}

template <class P>
Path<grid::Direction> directions_of(const P& problem, const Path<TransitionOf<P>>& path) {
  Path<grid::Direction> directions{path.start};
  if (path.moves.empty()) return directions;
  directions.moves.reserve(path.moves.size());
  StateOf<P> state = problem.initials()[path.start];
  for (const TransitionOf<P> move : path.moves) {
    directions.moves.push_back(problem.direction(state, move));
    detail::advance(problem, state, move);
  }
  return directions;
}

template <class P>
struct OwnedWalk {
  explicit OwnedWalk(grid::Walk walk) : value(std::move(walk)), rules(value) {}
  grid::Walk value;
  P rules;
};

struct WalkEngines {
  template <class P>
  static ResultOf<P> run(const P& problem, const Question& question, Job& job,
                         const Listeners<P>& listeners) {
    return settle(job, [&] { return search_walk(problem, question, job, listeners); });
  }
};

template <class P>
class WalkSpace final : private OwnedWalk<P>, public TypedSpace<P, WalkEngines> {
 public:
  explicit WalkSpace(grid::Walk walk)
      : OwnedWalk<P>(std::move(walk)), TypedSpace<P, WalkEngines>(this->rules) {}

  [[nodiscard]] const grid::Walk* walk() const override { return &this->value; }
  [[nodiscard]] std::optional<grid::Direction> direction(StateId id, Choice choice) const override {
    return this->rules.direction(this->state(id), this->transition(id, choice));
  }
};

template <class Rules>
struct PlainEngineOf {
  using P = WalkProblem<Rules>;

  static Result<grid::Direction> run(const grid::Walk& walk, const Question& question, Job& job,
                                     const WalkListener& on_solution) {
    const P problem(walk);
    Listeners<P> listeners;
    if (on_solution) {
      listeners.on_solution = [&](const Path<TransitionOf<P>>& path) {
        on_solution(directions_of(problem, path));
      };
    }
    ResultOf<P> found = search_walk(problem, question, job, listeners);
    return {std::move(static_cast<Outcome&>(found)), directions_of(problem, found.path), found.cost,
            found.bound};
  }

  static std::vector<std::uint64_t> count_states(const grid::Walk& walk, const Question& question,
                                                 Job& job) {
    return run_count_states(P(walk), question, job);
  }

  static Route route_of(const grid::Walk& walk, const Path<grid::Direction>& directions) {
    const P problem(walk);
    Path<TransitionOf<P>> path{directions.start};
    StateOf<P> state = problem.initials().at(directions.start);
    for (const grid::Direction way : directions.moves) {
      if (!problem.is_free(state, problem.head(state) + way)) fail_replay();
      path.moves.push_back(problem.transition(state, way));
      detail::advance(problem, state, path.moves.back());
    }
    return detail::route_of(problem, path);
  }

  static std::vector<std::string> moves(const grid::Walk& walk, const Route& route) {
    const P problem(walk);
    std::vector<std::string> names;
    walk_route(problem, route, [&](const StateOf<P>& state, TransitionOf<P> move) {
      names.push_back(problem.name(state, move));
    });
    return names;
  }

  static std::unique_ptr<Space> space(grid::Walk walk) {
    return std::make_unique<WalkSpace<P>>(std::move(walk));
  }

  static constexpr PlainEngine engine{run, count_states, route_of, moves, space};
};

}  // namespace statewalk::detail
