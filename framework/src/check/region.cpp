#include "check/region.hpp"

#include <algorithm>
#include <cmath>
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

std::vector<ShortestPaths::Arc> arcs_of(const Region& region, By measure) {
  std::vector<ShortestPaths::Arc> arcs;
  for (StateId from = 0; from < region.size(); ++from) {
    Choice choice = 0;
    for (const auto& [to, cost] : region.nodes[from].successors) {
      arcs.push_back({from, to, choice++, measure == By::steps ? 1 : cost});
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

ShortestPaths paths_from_starts(const Region& region, By measure) {
  return {region.size(), arcs_of(region, measure), region.starts};
}

ShortestPaths paths_to_goals(const Region& region, By measure) {
  std::vector<ShortestPaths::Arc> arcs = arcs_of(region, measure);
  for (ShortestPaths::Arc& arc : arcs) std::swap(arc.from, arc.to);
  std::vector<StateId> goals;
  for (StateId state = 0; state < region.size(); ++state) {
    if (region.nodes[state].goal) goals.push_back(state);
  }
  return {region.size(), arcs, goals};
}

bool Region::has_negative_cost() const {
  return std::ranges::any_of(nodes, [](const Node& node) {
    return std::ranges::any_of(node.successors, [](const Successor& to) { return to.cost < 0; });
  });
}

DepthFirstOrder depth_first_order(const Region& region) {
  enum class Mark : std::uint8_t { unmet, on_path, done };
  std::vector<Mark> marks(region.size());
  DepthFirstOrder order;
  for (std::size_t start = 0; start < region.starts.size(); ++start) {
    if (marks[region.starts[start]] == Mark::done) continue;
    std::vector<std::pair<StateId, Choice>> path{{region.starts[start], 0}};  // With next choices.
    while (!path.empty()) {
      const auto [state, choice] = path.back();
      const std::vector<Successor>& moves = region.nodes[state].successors;
      ++path.back().second;
      marks[state] = Mark::on_path;
      if (choice == moves.size()) {
        marks[state] = Mark::done;
        order.finished.push_back(state);
        path.pop_back();
      } else if (marks[moves[choice].state] == Mark::unmet) {
        path.emplace_back(moves[choice].state, 0);
      } else if (marks[moves[choice].state] == Mark::on_path) {
        Route route{start};
        for (const auto& entry : path) route.choices.push_back(entry.second - 1);
        return {route};
      }
    }
  }
  return order;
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
