#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include <statewalk/core/detail/rules.hpp>

namespace statewalk::detail {

/// A transition, named by its place among those that a state offers.
using Choice = std::uint32_t;

/// A path as plain data, free of the problem's types. It also names the subtree below its end,
/// and routes compare in the order in which depth-first search meets them.
struct Route {
  std::size_t start = 0;
  std::vector<Choice> choices{};

  friend auto operator<=>(const Route&, const Route&) = default;
};

/// Empty if `state` does not offer `move`.
template <Problem P>
std::optional<Choice> choice_of(const P& problem, const StateOf<P>& state,
                                const TransitionOf<P>& move) {
  std::optional<Choice> found;
  Choice place = 0;
  for_each_transition(problem, state, [&](const TransitionOf<P>& offered) {
    if (!found && Equal{}(offered, move)) found = place;
    ++place;
  });
  return found;
}

[[noreturn]] inline void fail_replay() {
  throw std::logic_error("a path does not replay: `transitions` must depend on the state alone");
}

template <Problem P>
[[gnu::noinline]] TransitionOf<P> transition_at(const P& problem, const StateOf<P>& state,
                                                Choice choice) {
  std::optional<TransitionOf<P>> found;
  Choice place = 0;
  for_each_transition(problem, state, [&](const TransitionOf<P>& offered) {
    if (place++ == choice) found = offered;
  });
  if (!found) fail_replay();
  return *found;
}

/// The same as `route_of`, for a caller that has the path's start state. Finding one start takes as
/// long as listing them all.
template <Problem P>
Route route_from(const P& problem, StateOf<P> state, const Path<TransitionOf<P>>& path) {
  Route route{path.start};
  route.choices.reserve(path.moves.size());
  for (const TransitionOf<P>& move : path.moves) {
    const std::optional<Choice> choice = choice_of(problem, state, move);
    if (!choice) fail_replay();
    route.choices.push_back(*choice);
    detail::advance(problem, state, move);
  }
  return route;
}

template <Problem P>
Route route_of(const P& problem, const Path<TransitionOf<P>>& path) {
  return route_from(problem, start_of(problem, path.start), path);
}

/// Calls `visit(state, transition)` before each step of `route`, which starts at `state`, and
/// returns the last state.
template <Problem P, class Visit>
StateOf<P> walk_route(const P& problem, StateOf<P> state, const Route& route, Visit&& visit) {
  for (const Choice choice : route.choices) {
    const TransitionOf<P> move = transition_at(problem, state, choice);
    visit(std::as_const(state), move);
    detail::advance(problem, state, move);
  }
  return state;
}

/// The same as `path_of`, for a caller that has the route's start state.
template <Problem P>
Path<TransitionOf<P>> path_from(const P& problem, StateOf<P> state, const Route& route) {
  Path<TransitionOf<P>> path{route.start};
  path.moves.reserve(route.choices.size());
  for (const Choice choice : route.choices) {
    const TransitionOf<P> move = transition_at(problem, state, choice);
    detail::advance(problem, state, move);
    path.moves.push_back(move);
  }
  return path;
}

template <Problem P>
Path<TransitionOf<P>> path_of(const P& problem, const Route& route) {
  return path_from(problem, start_of(problem, route.start), route);
}

}  // namespace statewalk::detail
