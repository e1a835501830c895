// The promises of marked fields and of `upper_bound`, state by state.

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <string>
#include <vector>

#include <statewalk/core/detail/text.hpp>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

/// The best ways to each state of a region and from it to a goal: the dearest under longest(),
/// where the region has no cycle, and else the cheapest.
class BestWays {
 public:
  BestWays(const Region& region, const std::vector<StateId>* finished, By measure)
      : region_(region), sign_(finished != nullptr ? -1 : 1), before_(region.size(), far) {
    after_.assign(region.size(), far);
    if (finished == nullptr) {
      const ShortestPaths from_start = paths_from_starts(region, measure);
      const ShortestPaths to_goal = paths_to_goals(region, measure);
      for (StateId state = 0; state != region.size(); ++state) {
        before_[state] = from_start.cost(state);
        after_[state] = to_goal.cost(state);
      }
      return;
    }
    for (const StateId state : *finished) {
      if (region.nodes[state].goal) after_[state] = 0;
      for (const auto& [next, cost] : region.nodes[state].successors)
        after_[state] = std::min(after_[state], after_[next] - cost);
    }
    for (const StateId start : region.starts) before_[start] = 0;
    for (const StateId state : std::views::reverse(*finished)) {
      for (const auto& [next, cost] : region.nodes[state].successors)
        before_[next] = std::min(before_[next], before_[state] - cost);
    }
  }

  [[nodiscard]] bool finishes(StateId state) const { return after_[state] != far; }
  [[nodiscard]] double rest(StateId state) const { return sign_ * after_[state]; }
  [[nodiscard]] double total(StateId state) const { return sign_ * loss(state); }
  [[nodiscard]] bool is_reached_no_worse(StateId a, StateId b) const {
    return before_[a] <= before_[b];
  }
  [[nodiscard]] bool ends_worse(StateId a, StateId b) const { return exceeds(loss(a), loss(b)); }

  /// Under longest(): `route`, which ends at `state`, continued on the dearest way to a goal.
  [[nodiscard]] Route continued(Route route, StateId state) const {
    while (!region_.nodes[state].goal || after_[state] != 0) {
      const std::vector<Successor>& moves = region_.nodes[state].successors;
      const auto best = std::ranges::min_element(
          moves, {}, [&](const Successor& move) { return after_[move.state] - move.cost; });
      route.choices.push_back(static_cast<Choice>(best - moves.begin()));
      state = best->state;
    }
    return route;
  }

 private:
  static constexpr double far = ShortestPaths::infinity;

  [[nodiscard]] double loss(StateId state) const { return before_[state] + after_[state]; }

  const Region& region_;
  double sign_;  // Costs are kept times this, so that less is better.
  std::vector<double> before_;
  std::vector<double> after_;
};

/// A way within the region is a real one, so a bound below it is wrong.
std::optional<Fault> check_upper_bound(const CheckContext& context, const BestWays& ways,
                                       const ShortestPaths& from_start) {
  std::uint64_t tested = 0;
  for (StateId state = 0; state < context.region.size() && context.budget.spend(); ++state) {
    if (!ways.finishes(state)) continue;
    ++tested;
    const double bound = context.space.upper_bound(state);
    if (!exceeds(ways.rest(state), bound)) continue;
    return Fault{"upper_bound",
                 "is too low: after " + counted(from_start.steps(state), "step") +
                     " of this way to a goal it gives " + cost_text(bound) +
                     ", but the rest costs " + cost_text(ways.rest(state)) + ".",
                 ways.continued(from_start.route_to(state), state)};
  }
  context.coverage.add("upper_bound", tested, "state");
  return std::nullopt;
}

/// Only in a whole region is it known how well a state can finish.
std::optional<Fault> check_marks(const CheckContext& context, const BestWays& ways,
                                 const ShortestPaths& from_start, bool has_totals) {
  constexpr std::size_t most_compared = 256;  // With each state.
  std::vector<std::vector<Merit>> merits(context.region.size());
  std::map<StateId, std::vector<StateId>> classes;
  const auto dominates = [&](StateId a, StateId b) {
    return ways.finishes(b) && ways.is_reached_no_worse(a, b) &&
           std::ranges::equal(merits[a], merits[b], std::greater_equal{});
  };
  const auto fault = [&](StateId better, StateId worse) {
    const auto state_text = [&](StateId state) {
      std::string moves;
      for (const std::string& move : context.subject.moves(from_start.route_to(state)))
        moves += ' ' + move;
      return moves.empty() ? "the start" : "the state after" + moves;
    };
    return Fault{
        "a marked field",
        "is not always better as marked: " + state_text(better) +
            " would cut this one as dominated, but " +
            (ways.finishes(better) ? "its best total is " + cost_text(ways.total(better)) +
                                         ", against " + cost_text(ways.total(worse)) + " from here."
                                   : "only this one leads to a goal."),
        from_start.route_to(worse)};
  };

  std::uint64_t tested = 0;
  for (StateId state = 0; state < context.region.size() && context.budget.spend(); ++state) {
    std::vector<StateId>& peers = classes[context.space.strip_marks(state, merits[state])];
    for (const StateId peer : std::span(peers).last(std::min(peers.size(), most_compared))) {
      for (const auto& [better, worse] : {std::pair{peer, state}, std::pair{state, peer}}) {
        if (!dominates(better, worse)) continue;
        ++tested;
        if (!ways.finishes(better) || (has_totals && ways.ends_worse(better, worse)))
          return fault(better, worse);
      }
    }
    peers.push_back(state);
  }
  context.coverage.add("marked fields", tested, "pair");
  return std::nullopt;
}

}  // namespace

std::optional<Fault> check_hints(const CheckContext& context) {
  const Abilities has = context.space.abilities();
  const Ask ask = context.subject.question().ask;
  const bool maximises = ask == Ask::longest;
  const bool tests_bound = has.upper_bound && maximises;
  if (!tests_bound && (!has.marks || ask == Ask::exactly || ask == Ask::follow)) return {};

  const DepthFirstOrder order = maximises ? depth_first_order(context.region) : DepthFirstOrder{};
  if (order.cycle) {
    return Fault{tests_bound ? "upper_bound" : "a marked field",
                 "promises under `longest` that no path repeats a state, but this one does.",
                 order.cycle};
  }
  const BestWays ways(context.region, maximises ? &order.finished : nullptr,
                      ask == Ask::shortest ? By::cost : By::steps);
  const ShortestPaths from_start = paths_from_starts(context.region, By::steps);
  std::optional<Fault> fault;
  if (tests_bound) fault = check_upper_bound(context, ways, from_start);
  if (!fault && has.marks && context.region.whole)
    fault = check_marks(context, ways, from_start, ask != Ask::any);
  return fault;
}

}  // namespace statewalk::detail
