#pragma once

#include <cstddef>
#include <vector>

#include <statewalk/graph/detail/diagram.hpp>

namespace statewalk::detail {

/// Marks the vertex that `step` steps of the answer's route reach, or the edge that leaves it.
void mark_route(auto& part, const Answer& answer, std::size_t step) {
  part.on_solution = true;
  part.in_loop |= answer.loop && static_cast<Depth>(step) >= answer.loop->prefix;
}

/// An answer's route as numbered states. Empty if it has none, or if the budget runs out.
class SolutionStates {
 public:
  SolutionStates(Space& space, const Answer& answer, Budget& budget) : answer_(answer) {
    if (!answer.route) return;
    states_.push_back(space.starts().at(answer.route->start));
    for (const Choice choice : answer.route->choices) {
      if (states_.size() % 64 == 0 && !budget.alive()) {
        states_.clear();
        return;
      }
      const Successor next = space.successors(states_.back()).at(choice);
      states_.push_back(next.state);
      costs_.push_back(next.cost);
    }
  }

  [[nodiscard]] const std::vector<StateId>& states() const { return states_; }

  /// The move after `step` steps, as an edge between the given vertices.
  [[nodiscard]] Diagram::Edge edge(std::size_t step, VertexId from, VertexId to) const {
    return {from, to, states_[step], answer_.route->choices[step], costs_[step]};
  }

  void mark(auto& part, std::size_t step) const { mark_route(part, answer_, step); }

 private:
  const Answer& answer_;
  std::vector<StateId> states_;
  std::vector<double> costs_;
};

}  // namespace statewalk::detail
