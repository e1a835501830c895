#include <algorithm>
#include <compare>
#include <span>
#include <vector>

#include "search/stored/path_counter.hpp"

namespace statewalk::detail {
namespace {

struct Move {
  StateNumber from;
  Choice choice;
  StateNumber to;

  friend auto operator<=>(const Move&, const Move&) = default;
};

}  // namespace

bool PathCounter::list(std::uint64_t most, const OnRoute& on_route, Count& listed,
                       Budget& budget) const {
  // Going back from the goals finds the moves that lead to one, so no way forward is a dead end,
  // unless it has to pass through a state that free moves have put on the path already.
  require_memory(budget, steps_.size() * sizeof(Move));
  std::vector<Move> moves;
  moves.reserve(steps_.size());
  std::vector<bool> is_goal(first_step_into_.size());
  for (const StateNumber goal : goals_) is_goal[goal] = true;
  std::vector<bool> is_marked = is_goal;
  for (std::vector<StateNumber> open = goals_; !open.empty();) {
    const StateNumber to = open.back();
    open.pop_back();
    for (std::size_t at = first_step_into_[to]; at != no_step; at = steps_[at].next) {
      const Step& step = steps_[at];
      require_alive_at(moves.size(), &budget);
      moves.push_back({step.from, step.choice, to});
      if (step.from == no_state || is_marked[step.from]) continue;
      is_marked[step.from] = true;
      open.push_back(step.from);
    }
  }
  std::ranges::sort(moves);

  struct Frame {
    StateNumber state;
    std::span<const Move> untried;
  };
  const auto frame_of = [&](StateNumber state) {
    const auto found = std::ranges::equal_range(moves, state, {}, &Move::from);
    return Frame{state, {found.begin(), found.end()}};
  };
  std::vector<bool> is_on_path(is_goal.size());
  std::vector<Frame> path{frame_of(no_state)};
  Route route;
  while (!path.empty()) {
    Frame& frame = path.back();
    if (frame.untried.empty()) {
      if (path.size() > 1) is_on_path[frame.state] = false;
      if (path.size() > 2) route.choices.pop_back();
      path.pop_back();
      continue;
    }
    const Move move = frame.untried.front();
    frame.untried = frame.untried.subspan(1);
    if (is_on_path[move.to]) continue;
    if (!budget.spend()) return false;
    if (move.from == no_state) {
      route.start = move.choice;
    } else {
      route.choices.push_back(move.choice);
    }
    is_on_path[move.to] = true;
    path.push_back(frame_of(move.to));
    if (!is_goal[move.to]) continue;
    listed += 1;
    if (!on_route(route) || reaches(listed, most)) return true;
    if (!budget.alive()) return false;
  }
  return true;
}

}  // namespace statewalk::detail
