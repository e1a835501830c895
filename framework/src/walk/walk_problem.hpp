#pragma once

#include <string>
#include <type_traits>

#include <statewalk/search/detail/job.hpp>

#include "walk/small_walk.hpp"
#include "walk/wide_walk.hpp"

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

/// Returns `visit(std::type_identity<P>{})` for the narrowest problem that fits `walk`.
template <class Visit>
auto with_problem_type(const grid::Walk& walk, const Visit& visit) {
  const std::size_t cells = walk.board.size();
  if (walk.ordered || cells > 256) return visit(std::type_identity<WalkProblem<WideWalk>>{});
  if (cells > 128) return visit(std::type_identity<WalkProblem<SmallWalk<4>>>{});
  if (cells > 64) return visit(std::type_identity<WalkProblem<SmallWalk<2>>>{});
  return visit(std::type_identity<WalkProblem<SmallWalk<1>>>{});
}

/// Runs the engine that the job asks for. Each of the four problems above has a file of its own
/// that compiles this from search_walk.hpp.
template <class P>
ResultOf<P> search_walk(const P& problem, const Question& question, Job& job,
                        const Listeners<P>& listeners);

}  // namespace statewalk::detail
