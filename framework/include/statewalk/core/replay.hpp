#pragma once

#include <optional>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/core/problem.hpp>

namespace statewalk {

/// The states along `path`, its start included; empty if the rules do not allow one of its moves.
template <Problem P>
std::optional<std::vector<StateOf<P>>> replay(const P& problem, const Path<TransitionOf<P>>& path) {
  const std::vector<StateOf<P>> starts = detail::starts_of(problem);
  if (path.start >= starts.size()) return std::nullopt;
  std::vector<StateOf<P>> states{starts[path.start]};
  for (const TransitionOf<P>& move : path.moves) {
    if (!detail::choice_of(problem, states.back(), move)) return std::nullopt;
    states.push_back(detail::successor(problem, states.back(), move));
  }
  return states;
}

}  // namespace statewalk
