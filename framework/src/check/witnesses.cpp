#include <algorithm>
#include <bitset>
#include <utility>
#include <vector>

#include "check/region.hpp"

namespace statewalk::detail {
namespace {

using Visit = std::function<bool(const Witness&)>;

/// Bit k is set if a path of exactly k steps leads from a state to a goal.
using Lengths = std::bitset<128>;

std::vector<Lengths> lengths_to_goal(const Region& region) {
  std::vector<Lengths> lengths(region.size());
  for (bool changed = true; changed;) {  // Round k settles bit k, at the latest.
    changed = false;
    for (StateId state = region.size(); state-- > 0;) {
      Lengths now(region.nodes[state].goal ? 1 : 0);
      for (const Successor& next : region.nodes[state].successors) now |= lengths[next.state] << 1;
      changed |= std::exchange(lengths[state], now) != now;
    }
  }
  return lengths;
}

/// The bounds that engines give pruners at `depth` when the question has none.
StepsLeft no_bound(Depth depth) { return {-depth, unbounded - depth}; }

class Witnesses {
 public:
  Witnesses(const Region& region, bool has_cost, const Visit& visit)
      : region_(region),
        has_cost_(has_cost),
        visit_(visit),
        from_start_(paths_from_starts(region, By::steps)),
        to_goal_(paths_to_goals(region, By::steps)) {
    for (StateId state = 0; state < region.size(); ++state) {
      if (to_goal_.reaches(state)) promising_.push_back(state);
    }
    std::ranges::sort(promising_, {}, [&](StateId state) {
      return std::pair(from_start_.steps(state) + to_goal_.steps(state), state);
    });
  }

  /// Visits each state with several numbers of steps left: first the one that the case's own bound
  /// leaves, then the few smallest with which it can reach a goal, and the largest.
  void of_exactly(Depth own_bound) const {
    const std::vector<Lengths> lengths = lengths_to_goal(region_);
    const auto offer = [&](StateId state, Depth steps) {
      const Depth depth = from_start_.steps(state);
      return visit_({exactly(depth + steps), state, depth, {steps, steps}, [&] {
                       return exact_route(lengths, state, steps);
                     }});
    };
    constexpr auto known = static_cast<Depth>(Lengths{}.size());
    for (StateId state = 0; state < region_.size(); ++state) {
      const Depth own = own_bound - from_start_.steps(state);
      if (own >= 0 && own < known && lengths[state][own] && !offer(state, own)) return;
    }
    for (const StateId state : promising_) {
      constexpr std::size_t few = 6;
      if (!offer(state, to_goal_.steps(state))) return;
      const std::size_t count = lengths[state].count();
      std::size_t passed = 1;
      for (Depth steps = to_goal_.steps(state) + 1; passed < count; ++steps) {
        if (!lengths[state][steps]) continue;
        ++passed;
        if ((passed <= few || passed == count) && !offer(state, steps)) return;
      }
    }
  }

  void of_at_most() const {
    for (const StateId state : promising_) {
      const Depth depth = from_start_.steps(state);
      for (const Depth spare : {0, 1, 2, 1000}) {
        const Depth most = to_goal_.steps(state) + spare;
        const auto solution = [&] { return direct_route(state); };
        if (!visit_({at_most(depth + most), state, depth, {-depth, most}, solution})) return;
      }
    }
  }

  void of_any() const {
    std::size_t detours_left = 100;  // Each takes a search of the whole region.
    for (const StateId state : promising_) {
      const auto solution = [&]() -> std::optional<Route> {
        Route direct = direct_route(state);
        if (!repeats_a_state(states_along(region_, direct))) return direct;
        if (detours_left == 0) return std::nullopt;
        --detours_left;
        return detour(state);
      };
      const Depth depth = from_start_.steps(state);
      if (!visit_({any(), state, depth, no_bound(depth), solution})) return;
    }
  }

  /// Witnesses must lie on a truly shortest path. A path can leave the region only at a state that
  /// was not expanded. If no such state is cheaper to reach than the region's best goal, that goal
  /// is optimal in the whole space; otherwise there are no witnesses.
  void of_shortest() const {
    if (region_.has_negative_cost()) return;
    const ShortestPaths before = paths_from_starts(region_, By::cost);
    const ShortestPaths after = paths_to_goals(region_, By::cost);
    double best = ShortestPaths::infinity;
    for (const StateId start : region_.starts) best = std::min(best, after.cost(start));
    for (StateId state = 0; state < region_.size(); ++state) {
      if (!region_.nodes[state].expanded && before.cost(state) < best) return;
    }
    for (StateId state = 0; state < region_.size(); ++state) {
      if (!after.reaches(state) || before.cost(state) + after.cost(state) > best) continue;
      const auto solution = [&]() -> std::optional<Route> {
        Route route = after.continued(before.route_to(state), state);
        // An optimal route can repeat a state only by going round a cycle of zero cost.
        if (repeats_a_state(states_along(region_, route))) return std::nullopt;
        return route;
      };
      const Depth depth = before.steps(state);
      const Depth rest = after.steps(state);
      if (!visit_({shortest(), state, depth, no_bound(depth), solution})) return;
      if (has_cost_) continue;
      if (!visit_({shortest(depth + rest), state, depth, {-depth, rest}, solution})) return;
    }
  }

  void of_longest() const {
    for (const Route& route : longest_routes()) {
      const auto length = static_cast<Depth>(route.choices.size());
      Depth depth = 0;
      for (const StateId state : states_along(region_, route)) {
        const auto solution = [&] { return route; };
        StepsLeft left = no_bound(depth);
        if (!visit_({longest(), state, depth, left, solution})) return;
        left.least = length - depth;
        if (!has_cost_ && !visit_({longest(), state, depth, left, solution})) return;
        ++depth;
      }
    }
  }

 private:
  [[nodiscard]] Route direct_route(StateId state) const {
    return to_goal_.continued(from_start_.route_to(state), state);
  }

  [[nodiscard]] Route exact_route(const std::vector<Lengths>& lengths, StateId state,
                                  Depth steps) const {
    if (steps == to_goal_.steps(state)) return direct_route(state);
    Route route = from_start_.route_to(state);
    for (; steps > 0; --steps) {
      const std::vector<Successor>& successors = region_.nodes[state].successors;
      const auto next = std::ranges::find_if(
          successors, [&](const Successor& each) { return lengths[each.state][steps - 1]; });
      route.choices.push_back(static_cast<Choice>(next - successors.begin()));
      state = next->state;
    }
    return route;
  }

  /// The way to `state`, continued to a goal without crossing itself.
  [[nodiscard]] std::optional<Route> detour(StateId state) const {
    const Route route = from_start_.route_to(state);
    Region rest = region_;
    for (const StateId earlier : states_along(region_, route)) {
      if (earlier != state) rest.nodes[earlier] = {};
    }
    const ShortestPaths onward = paths_to_goals(rest, By::steps);
    if (!onward.reaches(state)) return std::nullopt;
    return onward.continued(route, state);
  }

  /// Some of the costliest solutions that repeat no state; none unless all paths could be listed.
  [[nodiscard]] std::vector<Route> longest_routes() const {
    if (!region_.whole) return {};
    struct Frame {
      StateId state;
      double cost;
      Choice next = 0;
    };
    constexpr std::size_t most_routes = 16;
    std::size_t steps_left = 20'000 + 8 * region_.nodes.size();
    std::vector<Route> routes;
    double best = -1;
    std::vector<bool> on_path(region_.size());
    for (std::size_t start = 0; start < region_.starts.size(); ++start) {
      for (std::vector<Frame> path{{region_.starts[start], 0}}; !path.empty();) {
        if (steps_left-- == 0) return {};
        const auto [state, cost, choice] = path.back();
        const Region::Node& node = region_.nodes[state];
        if (choice == 0 && node.goal && cost >= best) {
          if (std::exchange(best, cost) < cost) routes.clear();
          Route route{start};
          for (std::size_t i = 0; i + 1 < path.size(); ++i)
            route.choices.push_back(path[i].next - 1);
          if (routes.size() < most_routes) routes.push_back(std::move(route));
        }
        on_path[state] = choice < node.successors.size();
        if (!on_path[state]) {
          path.pop_back();
          continue;
        }
        const Successor& next = node.successors[path.back().next++];
        if (!on_path[next.state] && to_goal_.reaches(next.state)) {
          path.push_back({next.state, cost + next.cost});
        }
      }
    }
    return routes;
  }

  const Region& region_;
  bool has_cost_;
  const Visit& visit_;
  ShortestPaths from_start_;
  ShortestPaths to_goal_;
  /// The states that can reach a goal, sorted by the length of the shortest solution through them,
  /// because a short solution makes the clearest fault report.
  std::vector<StateId> promising_;
};

}  // namespace

void for_each_witness(const Region& region, const Question& own, bool has_cost,
                      const Visit& visit) {
  const Witnesses witnesses(region, has_cost, visit);
  switch (own.ask) {
    case Ask::exactly:
      return witnesses.of_exactly(own.bound);
    case Ask::at_most:
      return witnesses.of_at_most();
    case Ask::any:
      return witnesses.of_any();
    case Ask::shortest:
      return witnesses.of_shortest();
    case Ask::longest:
      return witnesses.of_longest();
    case Ask::follow:
      return;
  }
}

}  // namespace statewalk::detail
