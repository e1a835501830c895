#include "search/stored/components.hpp"

namespace statewalk::detail {

ComponentSearch::ComponentSearch(Expander& expander, Job& job)
    : budget_(job.budget),
      has_costs_(expander.traits().has_costs),
      scratch_(&job.workspace, expander.traits().type),
      expansion_(expander, *scratch_, KeyPayload::number, job) {
  const Batch& batch = expansion_.insert_starts();
  starts_.assign(batch.numbers.begin(), batch.numbers.end());
  std::fill_n(marks_.append(store().size()), store().size(), unvisited);
  nodes_ = batch.size;
  static_cast<void>(budget_.spend(batch.size));
}

const Batch& ComponentSearch::moves_again(StateNumber state) {
  const Batch& batch = expansion_.successors_of(state);
  if (!batch.fresh.empty()) fail_replay();
  return batch;
}

MovesOut ComponentSearch::moves_of(StateNumber state) {
  const Batch& batch = moves_again(state);
  return {batch.numbers, batch.costs.data()};
}

void ComponentSearch::for_each_moves(std::span<const StateNumber> states,
                                     const std::function<void(std::size_t, MovesOut)>& visit) {
  expansion_.run({0, states.size(), states.data()}, [&](const Successors& successors) {
    const Batch& batch = successors.batch;
    if (is_breadth_first_) {
      std::fill_n(marks_.append(batch.fresh.size()), batch.fresh.size(), unvisited);
      if (!budget_.spend(batch.size)) return false;
    } else if (!batch.fresh.empty()) {
      fail_replay();
    }
    std::size_t end = 0;
    for (std::size_t i = successors.first_parent; i != successors.end_parent(); ++i) {
      const std::size_t first = end;
      while (end != batch.size && successors.parent_of(end) == i) ++end;
      visit(i, {{batch.numbers.data() + first, end - first}, batch.costs.data() + first});
    }
    if (states.size() > 256) require_alive(budget_);
    return true;
  });
}

bool ComponentSearch::for_each_unfinished(
    const std::function<void(std::span<const StateNumber>)>& visit) {
  is_breadth_first_ = true;
  Buffer<StateNumber> states;
  for (StateNumber next = 0; next != store().size() && !budget_.stopped(); states.clear()) {
    for (; next != store().size(); ++next) {
      if (!is_finished(next)) states.push_back(next);
    }
    visit(states);
  }
  return !budget_.stopped();
}

void ComponentSearch::drop_held_moves() {
  to_.clear();
  costs_.clear();
}

std::vector<std::pair<StateNumber, Choice>> ComponentSearch::path() const {
  std::vector<std::pair<StateNumber, Choice>> steps;
  steps.reserve(path_.size());
  auto choice = static_cast<Choice>(start_);
  for (const Frame& frame : path_)
    steps.emplace_back(frame.state, std::exchange(choice, frame.next - 1));
  return steps;
}

double ComponentSearch::share_done() const {
  double subtree = 1 / static_cast<double>(starts_.size());
  double done = subtree * static_cast<double>(start_);
  for (const Frame& frame : path_) {
    subtree /= frame.moves;
    // The last move that an earlier frame has taken is the one being followed.
    done += subtree * (&frame + 1 == path_.end() ? frame.next : frame.next - 1);
  }
  return done;
}

}  // namespace statewalk::detail
