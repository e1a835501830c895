// What the generic engines do for a walk, with their paths translated to and from directions.

#include <utility>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/count_states.hpp>
#include <statewalk/search/detail/dispatch.hpp>

#include "walk/engines.hpp"
#include "walk/layer_counter.hpp"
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
  return is_small(walk) ? visit(SmallProblem(walk)) : visit(WideProblem(walk));
}

/// The board, with `@` at the walk's head and `*` on the other cells that it has visited.
template <class P>
std::string draw_walk(const grid::Walk& walk, const P& problem, const StateOf<P>& state) {
  std::string text;
  for (std::size_t place = 0; place != walk.board.size(); ++place) {
    const grid::Cell at = walk.board.cell(place);
    if (at.col == 0 && place != 0) text += '\n';
    const bool is_visited = walk.is_open(at) && !problem.is_free(state, at);
    text += at == problem.head(state) ? '@' : is_visited ? '*' : walk.board[at];
  }
  return text;
}

/// One of dfs, idastar and bfs. Throws UsageError if the job's engine cannot answer.
Engine engine_for_walk(const Question& question, const Job& job, bool lists) {
  if (question.ask == Ask::follow) throw UsageError("a walk has choices, so it cannot be followed");
  // Walks are far too many to store, so only an engine that is asked for by name stores them.
  const Engine asked = engine_in(job.options);
  const EngineChoice choice =
      choose_engine(asked == Engine::automatic ? Engine::dfs : asked,
                    {question, {.tree_like = true, .walk = asked != Engine::frontier}, lists});
  if (choice.engine.traversal == Traversal::stored && !lists) return Engine::bfs;
  return question.ask == Ask::shortest ? Engine::idastar : Engine::dfs;
}

/// Depth-first search, unless the walks can be counted by layers.
template <class P>
ResultOf<P> run_layers_or_dfs(const P& problem, const Question& question, Job& job,
                              const Listeners<P>& listeners) {
  if constexpr (HasSmallState<P>) {
    if (job.options.engine == Engine::automatic && !job.options.pruners && !listeners.on_solution &&
        !listeners.observer && question == exactly(question.bound).counted() &&
        question.bound >= 0) {
      if (auto counted = LayerCounter<P>(problem, question.bound, job).run()) return *counted;
    }
  }
  return run_dfs(problem, question, job, listeners);
}

}  // namespace

template <class P>
ResultOf<P> search_walk(const P& problem, const Question& question, Job& job,
                        const Listeners<P>& listeners) {
  const Engine engine = engine_for_walk(question, job, static_cast<bool>(listeners.on_solution));
  if (engine == Engine::bfs)
    return run_stored(problem, question, job, listeners, breadth_first).value();
  if (engine == Engine::idastar) return run_idastar(problem, question, job, listeners);
  return run_layers_or_dfs(problem, question, job, listeners);
}

template ResultOf<SmallProblem> search_walk(const SmallProblem&, const Question&, Job&,
                                            const Listeners<SmallProblem>&);
template ResultOf<WideProblem> search_walk(const WideProblem&, const Question&, Job&,
                                           const Listeners<WideProblem>&);

Result<grid::Direction> run_engines(const grid::Walk& walk, const Question& question, Job& job,
                                    const Listeners<grid::Walk>& listeners) {
  const auto run_on = [&]<class P>(const P& problem, auto* search) -> Result<grid::Direction> {
    Listeners<P> typed{.enough = listeners.enough};
    if (listeners.on_solution) {
      typed.on_solution = [&](const Path<TransitionOf<P>>& path) {
        listeners.on_solution(directions_of(problem, path));
      };
    }
    ResultOf<P> found = search(problem, question, job, typed);
    Result<grid::Direction> result{std::move(static_cast<Outcome&>(found)),
                                   directions_of(problem, found.path), found.cost, found.bound};
    if (found.best) result.best = {directions_of(problem, found.best->path), found.best->cost};
    return result;
  };
  if (!is_small(walk)) return run_on(WideProblem(walk), &search_walk<WideProblem>);
  if (engine_for_walk(question, job, static_cast<bool>(listeners.on_solution)) == Engine::dfs) {
    const std::size_t cells = walk.board.size();
    if (cells <= 64) return run_on(SmallWalk<1>(walk), &run_layers_or_dfs<SmallWalk<1>>);
    if (cells <= 128) return run_on(SmallWalk<2>(walk), &run_layers_or_dfs<SmallWalk<2>>);
  }
  return run_on(SmallProblem(walk), &search_walk<SmallProblem>);
}

std::vector<std::string> count_walk_states(const grid::Walk& walk, const Question& question,
                                           Job& job, bool draws) {
  validate(walk);
  const auto count = [&]<class P>(const P& problem) {
    std::vector<StateOf<P>> farthest;
    run_count_states(problem, question, job, draws ? &farthest : nullptr);
    std::vector<std::string> pictures;
    pictures.reserve(farthest.size());
    for (const StateOf<P>& state : farthest) pictures.push_back(draw_walk(walk, problem, state));
    return pictures;
  };
  return StoredWalk::suits(walk) ? count(StoredWalk(walk)) : with_problem(walk, count);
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
