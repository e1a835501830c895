// The walk toolkit's entry points: for the library and for the plugin seam.

#include <statewalk/plugin/detail/space.hpp>
#include <statewalk/search/detail/settle.hpp>

#include "grid/methods/methods.hpp"
#include "grid/walk/plain_engine.hpp"
#include "grid/walk/walk_rules.hpp"

namespace statewalk {
namespace detail {
namespace {

Result<grid::Direction> choose_and_run(const grid::Walk& walk, const Question& question, Job& job,
                                       const WalkListener& on_solution) {
  validate(walk);
  const Options& options = job.options;
  if (options.engine == Engine::frontier) {
    if (on_solution) fail_engine(Engine::frontier, question.ask);
    if (options.pruners) choose_pruners(walk_pruners(walk), options.pruners, question.ask);
    return run_frontier(walk, question, job);
  }
  // Whoever names pruners wants to see those at work.
  if (options.engine == Engine::automatic && !options.pruners && !on_solution &&
      methods_apply(walk, question)) {
    return run_methods(walk, question, job);
  }
  return run_walk_dfs(walk, question, job, on_solution);
}

}  // namespace

Result<grid::Direction> run_walk(const grid::Walk& walk, const Question& question, Job& job,
                                 const WalkListener& on_solution) {
  return settle(job, [&] { return choose_and_run(walk, question, job, on_solution); });
}

std::vector<std::uint64_t> count_walk_states(const grid::Walk& walk, const Question& question,
                                             Job& job) {
  validate(walk);
  return plain_engine_for(walk).count_states(walk, question, job);
}

Route walk_route_of(const grid::Walk& walk, const Path<grid::Direction>& path) {
  return plain_engine_for(walk).route_of(walk, path);
}

std::vector<std::string> walk_moves(const grid::Walk& walk, const Route& route) {
  return plain_engine_for(walk).moves(walk, route);
}

std::unique_ptr<Space> walk_space(grid::Walk walk) {
  validate(walk);
  const PlainEngine& engine = plain_engine_for(walk);
  return engine.space(std::move(walk));
}

}  // namespace detail

Result<grid::Direction> grid::solve_each(const Walk& walk, const Question& question,
                                         const detail::WalkListener& on_solution,
                                         const Options& options) {
  return detail::settle_alone(options, [&](detail::Job& job) {
    return detail::choose_and_run(walk, question, job, on_solution);
  });
}

Result<grid::Direction> grid::solve(const Walk& walk, const Question& question,
                                    const Options& options) {
  return solve_each(walk, question, {}, options);
}

}  // namespace statewalk
