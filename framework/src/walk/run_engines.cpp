// What the generic engines do for a walk, with their paths translated to and from directions.

#include "walk/run_engines.hpp"

#include <utility>

#include <statewalk/search/count_states.hpp>

#include "walk/stored_walk.hpp"
#include "walk/walk_problem.hpp"

namespace statewalk::detail {
namespace {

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

/// Returns `visit(problem)` for the problem of `walk`.
auto with_problem(const grid::Walk& walk, const auto& visit) {
  return with_problem_type(walk, [&]<class P>(std::type_identity<P>) { return visit(P(walk)); });
}

}  // namespace

Result<grid::Direction> run_engines(const grid::Walk& walk, const Question& question, Job& job,
                                    const Listeners<grid::Walk>& listeners) {
  return with_problem(walk, [&]<class P>(const P& problem) -> Result<grid::Direction> {
    Listeners<P> typed{.enough = listeners.enough};
    if (listeners.on_solution) {
      typed.on_solution = [&](const Path<TransitionOf<P>>& path) {
        listeners.on_solution(directions_of(problem, path));
      };
    }
    ResultOf<P> found = search_walk(problem, question, job, typed);
    return {std::move(static_cast<Outcome&>(found)), directions_of(problem, found.path), found.cost,
            found.bound};
  });
}

std::vector<std::uint64_t> run_count_states(const grid::Walk& walk, const Question& question,
                                            Job& job) {
  validate(walk);
  if (StoredWalk::suits(walk)) return run_count_states(StoredWalk(walk), question, job);
  return with_problem(
      walk, [&](const auto& problem) { return run_count_states(problem, question, job); });
}

Route route_of(const grid::Walk& walk, const Path<grid::Direction>& directions) {
  return with_problem(walk, [&]<class P>(const P& problem) {
    Path<TransitionOf<P>> path{directions.start};
    StateOf<P> state = problem.initials().at(directions.start);
    for (const grid::Direction way : directions.moves) {
      if (!problem.is_free(state, problem.head(state) + way)) fail_replay();
      path.moves.push_back(problem.transition(state, way));
      detail::advance(problem, state, path.moves.back());
    }
    return route_of(problem, path);
  });
}

std::vector<std::string> move_names(const grid::Walk& walk, const Route& route) {
  const Path<grid::Direction> path = with_problem(
      walk, [&](const auto& problem) { return directions_of(problem, path_of(problem, route)); });
  std::vector<std::string> names;
  names.reserve(path.moves.size());
  for (const grid::Direction way : path.moves) names.push_back(grid::to_string(way));
  return names;
}

}  // namespace statewalk::detail
