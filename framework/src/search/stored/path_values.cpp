#include "search/stored/path_values.hpp"

namespace statewalk::detail {

template <class Cost>
auto PathValues<Cost>::value_of_leaving(StateNumber state, MovesOut moves) -> Value {
  Value value = value_at_goal(best_[state]);
  for (std::size_t i = 0; i != moves.to.size(); ++i) {
    const StateNumber next = moves.to[i];
    const Cost rest = search_.is_finished(next) ? best_from(next) : none;
    if (rest == none) continue;
    take_in(value, add_cost(rest, cost_of(moves, i)), question_.counts ? paths_[next] : 0);
  }
  return value;
}

template <class Cost>
void PathValues<Cost>::set(StateNumber state, const Value& value) {
  best_[state] = value.best;
  if (question_.counts) paths_.set(state, capped(value.paths, question_.max_solutions));
  if (!search_.is_finished(state)) note_found(value);
}

template <class Cost>
void PathValues<Cost>::finish_cycle(std::span<const StateNumber> states) {
  if (expander_.merges && traits_.has_symmetry) {
    has_merged_a_cycle_ = is_over_ = true;
    return;
  }
  if (states.size() == 1) return finish(states.front(), search_.moves_of(states.front()));

  const auto first = static_cast<Place>(members_.size());
  require_memory(budget_, states.size() * sizeof(Member));
  places_.resize(best_.size(), nowhere);
  bool leads_to_goal = false;
  search_.for_each_moves(states, [&](std::size_t i, MovesOut moves) {
    Member member{value_of_leaving(states[i], moves), inner_moves_.size(), 0, states[i]};
    for (Choice choice = 0; choice != moves.to.size(); ++choice) {
      const StateNumber next = moves.to[choice];
      if (search_.is_finished(next)) continue;
      inner_moves_.push_back(
          {cost_of(moves, choice), first + search_.place_in_cycle(next), choice});
      ++member.moves;
    }
    leads_to_goal = leads_to_goal || member.leaving.best != none;
    places_[states[i]] = static_cast<Place>(members_.size());
    members_.push_back(std::move(member));
  });
  for (const StateNumber state : states) best_[state] = leads_to_goal ? untried : none;
}

/// If the search must end first, the state is left with the value of the paths tried so far.
template <class Cost>
void PathValues<Cost>::try_paths(StateNumber entry) {
  struct Frame {
    Member* member;
    std::span<const InnerMove> untried_moves;
    Cost so_far;
  };
  std::vector<Frame> path;
  Value value;
  const auto step_to = [&](Member& member, Cost so_far) {
    member.is_on_path = true;
    path.push_back({&member, inner_moves(member), so_far});
    if (member.leaving.best == none) return true;
    take_in(value, add_cost(so_far, member.leaving.best), member.leaving.paths);
    return maximises_ || !reaches(value.paths, question_.max_solutions);
  };

  has_tried_paths_ = true;
  for (bool wants_more = step_to(members_[places_[entry]], 0); !path.empty();) {
    Frame& frame = path.back();
    if (frame.untried_moves.empty() || !wants_more) {
      frame.member->is_on_path = false;
      path.pop_back();
      continue;
    }
    const InnerMove& move = frame.untried_moves.front();
    frame.untried_moves = frame.untried_moves.subspan(1);
    if (members_[move.to].is_on_path) continue;
    wants_more = step_to(members_[move.to], add_cost(frame.so_far, move.cost)) && budget_.spend() &&
                 goes_on();
  }
  set(entry, value);
}

template <class Cost>
auto PathValues<Cost>::total() -> Value {
  Value value;
  for (const StateNumber start : search_.starts()) {
    if (best_from(start) != none)
      take_in(value, best_[start], question_.counts ? paths_[start] : 0);
  }
  if (value.best >= found_.best) found_ = value;
  return value;
}

template <class Cost>
bool PathValues<Cost>::list(Cost best, bool ties, const OnRoute& on_route) {
  std::vector<Step> steps;
  for (auto start = static_cast<Choice>(search_.starts().size()); start-- != 0;) {
    const StateNumber state = search_.starts()[start];
    if (best_[state] != none && !dearer(best, best_[state], ties ? traits_.tolerance : 0))
      steps.push_back({state, start, 0, 0, best_[state]});
  }
  return list_from(std::move(steps), ties, on_route, budget_);
}

/// It follows the search's own path, and then ends there or turns off to a finished state.
template <class Cost>
std::optional<Route> PathValues<Cost>::best_route(Budget& spare) {
  const auto path = search_.path();
  Cost best = none;
  Step turn{};
  const auto consider = [&](StateNumber state, Choice choice, std::size_t depth, Cost so_far) {
    const bool is_known =
        search_.is_finished(state) || (depth < path.size() && path[depth].first == state);
    if (!is_known || best_[state] == none || best_[state] == untried ||
        so_far + best_[state] <= best)
      return;
    best = so_far + best_[state];
    turn = {state, choice, depth, 0, best_[state]};
  };
  for (Choice start = 0; start != search_.starts().size(); ++start)
    consider(search_.starts()[start], start, 0, 0);
  for (std::size_t depth = 0; depth != path.size(); ++depth) {
    const MovesOut moves = search_.moves_of(path[depth].first);
    if (!spare.spend(moves.to.size())) break;
    for (Choice choice = 0; choice != moves.to.size(); ++choice) {
      consider(moves.to[choice], choice, depth + 1,
               so_far_[depth] +
                   std::clamp(cost_of(moves, choice), -cost_ceiling<Cost>, cost_ceiling<Cost>));
    }
  }
  if (best == none) return std::nullopt;

  std::vector<Choice> choices;  // The first is the start's place.
  for (std::size_t depth = 0; depth != turn.depth; ++depth) choices.push_back(path[depth].second);
  choices.push_back(turn.choice);
  bool is_whole = !search_.is_finished(turn.state);
  const auto append = [&](const Route& rest) {
    is_whole = true;
    choices.insert(choices.end(), rest.choices.begin(), rest.choices.end());
    return false;
  };
  turn.depth = 0;
  if (!is_whole) list_from({turn}, false, append, spare);
  if (!is_whole) return std::nullopt;
  found_.best = std::max(found_.best, best);
  return Route{choices.front(), {choices.begin() + 1, choices.end()}};
}

template <class Cost>
bool PathValues<Cost>::list_from(std::vector<Step> steps, bool ties, const OnRoute& on_route,
                                 Budget& budget) {
  const auto meets = [tolerance = ties ? traits_.tolerance : 0](Cost total, Cost target) {
    return !dearer(target, total, tolerance);
  };
  for (Member& member : members_) member.is_on_path = false;  // A listing may end on any path.
  Route route;
  std::vector<Member*> path;  // Null for a state on no cycle.
  while (!steps.empty()) {
    const Step step = steps.back();
    steps.pop_back();
    if (!budget.spend()) return false;
    for (; path.size() != step.depth; path.pop_back()) {
      if (path.back() != nullptr) path.back()->is_on_path = false;
    }
    route.choices.resize(step.depth);
    if (step.depth == 0) {
      route.start = step.choice;
    } else {
      route.choices.back() = step.choice;
    }

    const Place place = place_of(step.state);
    Member* const member = path.emplace_back(place == nowhere ? nullptr : &members_[place]);
    const std::span inner = member != nullptr ? inner_moves(*member) : std::span<const InnerMove>{};
    const std::size_t first = steps.size();
    if (member != nullptr) member->is_on_path = true;
    for (const InnerMove& move : inner) {
      if (const Member& next = members_[move.to]; !next.is_on_path) {
        steps.push_back(
            {next.state, move.choice, step.depth + 1, step.so_far + move.cost, step.target});
      }
    }
    if (member == nullptr ||
        (member->leaving.best != none && meets(step.so_far + member->leaving.best, step.target))) {
      if (is_goal(step.state) && meets(step.so_far, step.target) && !on_route(route)) return true;
      const MovesOut moves = search_.moves_of(step.state);
      for (Choice choice = 0; choice != moves.to.size(); ++choice) {
        const StateNumber next = moves.to[choice];
        if (next == step.state || best_[next] == none ||
            std::ranges::binary_search(inner, choice, {}, &InnerMove::choice) ||
            !meets(step.so_far + (best_[next] + cost_of(moves, choice)), step.target))
          continue;
        steps.push_back({next, choice, step.depth + 1, 0, best_[next]});
        if (!ties) break;
      }
    }
    std::ranges::sort(std::span(steps).subspan(first), std::greater{}, &Step::choice);
  }
  return true;
}

template class PathValues<Depth>;
template class PathValues<double>;

}  // namespace statewalk::detail
