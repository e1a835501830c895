#include <algorithm>
#include <string>
#include <vector>

#include <statewalk/core/detail/names.hpp>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

/// One step of minimax, from the values of a position's successors. It shares no code with
/// retrograde analysis, which is checked against it.
two_player::Value minimax_value(const Space& space, StateId position, const Region::Node& node) {
  using two_player::Verdict;
  if (node.goal) return {space.verdict(position)};
  std::vector<Depth> wins;
  Depth longest_loss = 0;
  bool can_draw = false;
  for (const Successor& next : node.successors) {
    const auto [verdict, moves] = space.value(next.state);
    if (verdict == Verdict::lost) wins.push_back(moves + 1);
    if (verdict == Verdict::won) longest_loss = std::max(longest_loss, moves + 1);
    can_draw = can_draw || verdict == Verdict::drawn;
  }
  if (!wins.empty()) return {Verdict::won, std::ranges::min(wins)};
  return can_draw ? two_player::Value{Verdict::drawn}
                  : two_player::Value{Verdict::lost, longest_loss};
}

}  // namespace

// Only the true values satisfy minimax at every position, even where play can loop.
std::optional<Fault> check_game(const CheckContext& context, const Searcher& searcher) {
  const auto& [subject, space, region, budget, coverage] = context;
  const bool is_solved = searcher.solve(space).solved();
  ++coverage.searches;
  coverage.stopped_searches += is_solved ? 0 : 1;
  std::uint64_t tested = 0;
  for (StateId position = 0; is_solved && position < region.size() && budget.spend(); ++position) {
    if (!region.nodes[position].expanded) continue;
    ++tested;
    const two_player::Value found = space.value(position);
    const two_player::Value expected = minimax_value(space, position, region.nodes[position]);
    if (found == expected) continue;
    return Fault{
        "minimax",
        "finds this position " + name_of(expected) + ", but the table has it " + name_of(found) +
            ". `verdict` must depend on the state alone, and be the same for equal states.",
        paths_from_starts(region, By::steps).route_to(position)};
  }
  coverage.add("minimax", tested, "position");
  return std::nullopt;
}

}  // namespace statewalk::detail
