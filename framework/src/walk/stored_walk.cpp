#include "walk/stored_walk.hpp"

namespace statewalk::detail {

std::vector<StoredWalk::State> StoredWalk::initials() const {
  const SharedCells none(board().size());
  std::vector<State> starts;
  starts.reserve(walk_.starts.size());
  for (const grid::Cell at : walk_.starts) starts.push_back({none.with(board().index(at)), at});
  return starts;
}

StoredWalk::State StoredWalk::apply(const State& state, Transition way) const {
  const grid::Cell to = state.head + walk_.neighbourhood[way];
  return {state.visited.with(board().index(to)), to, state.steps + 1};
}

bool StoredWalk::permits(const State& state, std::size_t way) const {
  const grid::Cell to = state.head + walk_.neighbourhood[way];
  unsigned ways = walk_.exits.size() == 0 ? grid::all_ways : walk_.exits[state.head];
  if (state.steps < std::ssize(walk_.pattern)) ways &= walk_.pattern[state.steps];
  return state.head != walk_.target && (ways >> way & 1U) != 0 && is_free(state, to) &&
         (!walk_.allows || walk_.allows(ViewOf<StoredWalk>(*this, state), to));
}

}  // namespace statewalk::detail
