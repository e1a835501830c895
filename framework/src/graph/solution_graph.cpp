#include <algorithm>

#include <statewalk/graph/detail/diagram.hpp>

#include "graph/solution_states.hpp"

namespace statewalk::detail {

Diagram build_solution(Space& space, const Answer& answer, std::size_t max_vertices,
                       Budget& budget) {
  Diagram graph{GraphKind::solution};
  const auto add = [&](StateId state, std::size_t step) {
    return graph.add({.state = state,
                      .depth = static_cast<Depth>(step),
                      .start = step == 0,
                      .goal = space.is_goal(state)});
  };
  if (!answer.route) {
    if (const std::vector<StateId> starts = space.starts(); !starts.empty()) add(starts.front(), 0);
    return graph;
  }

  const std::vector<Choice>& choices = answer.route->choices;
  const std::size_t gaps = std::max<std::size_t>(max_vertices, 2) - 1;
  const std::size_t stride = std::max<std::size_t>((choices.size() + gaps - 1) / gaps, 1);
  graph.truncated = stride > 1;
  space.pass_start(answer.route->start);
  for (std::size_t step = 0; step % 64 != 0 || budget.alive(); ++step) {
    if (step % stride == 0 || step == choices.size()) {
      const VertexId vertex = add(space.keep_passing(), step);
      mark_route(graph.vertices.back(), answer, step);
      if (stride == 1) graph.route.push_back(vertex);
      if (stride == 1 && step != 0) {
        const StateId from = graph.vertices[vertex - 1].state;
        const Choice choice = choices[step - 1];
        graph.edges.push_back(
            {vertex - 1, vertex, from, choice, space.successors(from).at(choice).cost});
        mark_route(graph.edges.back(), answer, step - 1);
      }
    }
    if (step == choices.size()) return graph;
    space.pass_on(choices[step]);
  }
  graph.note_stop(budget);
  graph.route.clear();
  return graph;
}

}  // namespace statewalk::detail
