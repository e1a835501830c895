#include "check/region.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace statewalk::detail {
namespace {

class Explorer {
 public:
  explicit Explorer(Space& space) : space_(space) {
    region_.starts = space.starts();
    add_new_states();
  }

  void follow(const Route& route, Budget& budget) {
    if (route.start >= region_.starts.size()) return;
    StateId state = region_.starts[route.start];
    for (const Choice choice : route.choices) {
      expand(state);
      if (!budget.spend() || choice >= region_.nodes[state].successors.size()) return;
      state = region_.nodes[state].successors[choice].state;
    }
  }

  /// States are numbered as they are met, so their order is the breadth-first queue.
  Region spread(std::size_t more_states, Budget& budget) && {
    const std::size_t most = region_.size() + more_states;
    StateId next = 0;
    while (next < region_.size() && region_.size() <= most && budget.spend()) expand(next++);
    region_.whole = next == region_.size();
    return std::move(region_);
  }

 private:
  void expand(StateId state) {
    if (std::exchange(region_.nodes[state].expanded, true)) return;
    region_.nodes[state].successors = space_.successors(state);
    add_new_states();
  }

  void add_new_states() {
    while (region_.size() < space_.size())
      region_.nodes.push_back({space_.is_goal(region_.size())});
  }

  Space& space_;
  Region region_;
};

struct Arc {
  StateId to;
  Choice choice;
  double cost;
};

std::vector<std::vector<Arc>> arcs_of(const Region& region, bool reversed, bool unit_cost) {
  std::vector<std::vector<Arc>> arcs(region.size());
  for (StateId from = 0; from < region.size(); ++from) {
    Choice choice = 0;
    for (const auto& [to, cost] : region.nodes[from].successors) {
      arcs[reversed ? to : from].push_back({reversed ? from : to, choice++, unit_cost ? 1 : cost});
    }
  }
  return arcs;
}

}  // namespace

Region explore(Space& space, const std::optional<Route>& route, std::size_t max_states,
               Budget& budget) {
  Explorer explorer(space);
  if (route) explorer.follow(*route, budget);
  return std::move(explorer).spread(max_states, budget);
}

// Dijkstra's algorithm. It shares no code with the engines, because they are checked against it.
Distances::Distances(const Region& region, Between ends, By measure) : links_(region.size()) {
  using Entry = std::pair<double, StateId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto improve = [&](StateId state, const Link& link) {
    if (!(link.cost < links_[state].cost)) return;
    links_[state] = link;
    frontier.emplace(link.cost, state);
  };
  if (ends == Between::starts) {
    Choice place = 0;
    for (const StateId start : region.starts) improve(start, {0, 0, start, place++});
  } else {
    for (StateId state = 0; state < region.size(); ++state) {
      if (region.nodes[state].goal) improve(state, {0, 0, state, 0});
    }
  }
  const auto arcs = arcs_of(region, ends == Between::goals, measure == By::steps);
  while (!frontier.empty()) {
    const auto [cost, state] = frontier.top();
    frontier.pop();
    if (cost > links_[state].cost) continue;
    for (const Arc& arc : arcs[state]) {
      improve(arc.to, {cost + arc.cost, links_[state].steps + 1, state, arc.choice});
    }
  }
}

Route Distances::route_to(StateId state) const {
  Route route;
  for (; links_[state].steps > 0; state = links_[state].neighbour) {
    route.choices.push_back(links_[state].choice);
  }
  route.start = links_[state].choice;
  std::ranges::reverse(route.choices);
  return route;
}

Route Distances::continued(Route route, StateId state) const {
  for (; links_[state].steps > 0; state = links_[state].neighbour) {
    route.choices.push_back(links_[state].choice);
  }
  return route;
}

std::vector<StateId> states_along(const Region& region, const Route& route) {
  std::vector<StateId> states{region.starts[route.start]};
  for (const Choice choice : route.choices) {
    states.push_back(region.nodes[states.back()].successors[choice].state);
  }
  return states;
}

bool repeats_a_state(std::vector<StateId> states) {
  std::ranges::sort(states);
  return std::ranges::adjacent_find(states) != states.end();
}

bool exceeds(double a, double b) {
  // Wide enough for sums of `float`, and never so wide as to hide a whole unit.
  constexpr double tolerance = 1e-5;
  return a - b > std::min(0.5, tolerance * std::max(1.0, std::abs(b)));
}

}  // namespace statewalk::detail
