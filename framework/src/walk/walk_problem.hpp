#pragma once

#include <string>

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

// One of these two serves any walk, for every purpose. Only depth-first search, where a walk spends
// its time, is compiled for narrower bitboards too.
using SmallProblem = WalkProblem<SmallWalk<4>>;
using WideProblem = WalkProblem<WideWalk>;

/// Whether `walk` makes a SmallProblem.
inline bool is_small(const grid::Walk& walk) {
  return !walk.ordered && walk.board.size() <= SmallProblem::capacity;
}

/// Runs the engine that the job asks for, on a SmallProblem or a WideProblem.
template <class P>
ResultOf<P> search_walk(const P& problem, const Question& question, Job& job,
                        const Listeners<P>& listeners);

}  // namespace statewalk::detail
