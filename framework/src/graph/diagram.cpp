#include <algorithm>
#include <utility>
#include <vector>

#include <statewalk/graph/detail/analysis.hpp>
#include <statewalk/graph/detail/diagram.hpp>
#include <statewalk/walk/walk.hpp>

namespace statewalk::detail {

Diagram build_diagram(GraphKind kind, Space& space, const Question& question, const Answer& answer,
                      std::size_t max_vertices, const Options& options, bool ghosts) {
  Budget budget(options.limits);
  Diagram diagram =
      kind == GraphKind::search
          ? build_search(space, question, answer, max_vertices, options, ghosts)
      : kind == GraphKind::board    ? build_board(space, question, answer, max_vertices, budget)
      : kind == GraphKind::solution ? build_solution(space, answer, max_vertices, budget)
                                    : build_states(space, question, answer, max_vertices, budget);
  diagram.kind = kind;
  if (kind == GraphKind::map && !diagram.truncated && !space.abilities().game)
    diagram.to_goal = steps_to_goals(diagram);
  if (!diagram.stopped_by) diagram.stopped_by = answer.stopped_by;
  return diagram;
}

void truncate(Diagram& diagram, const std::vector<bool>& kept) {
  if (std::ranges::count(kept, false) == 0) return;
  Diagram rest{.kind = diagram.kind,
               .search = diagram.search,
               .truncated = true,
               .stopped_by = diagram.stopped_by};
  std::vector<VertexId> place(diagram.vertices.size(), no_vertex);
  for (VertexId old = 0; old != place.size(); ++old) {
    if (!kept[old]) continue;
    place[old] = rest.add(diagram.vertices[old]);
    if (!diagram.expanded.empty()) rest.expanded.push_back(diagram.expanded[old]);
  }
  for (Diagram::Edge edge : diagram.edges) {
    edge.from = place[edge.from];
    edge.to = place[edge.to];
    if (edge.from == no_vertex) continue;
    if (edge.to == no_vertex) {
      rest.vertices[edge.from].unfinished = true;
    } else {
      rest.edges.push_back(edge);
    }
  }
  for (const VertexId old : diagram.route) rest.route.push_back(place[old]);
  diagram = std::move(rest);
}

std::string move_name(const Space& space, const Diagram::Edge& edge) {
  if (edge.state != stateless) return space.move_name(edge.state, edge.choice);
  return to_string(space.walk()->neighbourhood[edge.choice]);
}

}  // namespace statewalk::detail
