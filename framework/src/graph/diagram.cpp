#include <statewalk/graph/detail/diagram.hpp>
#include <statewalk/walk/walk.hpp>

namespace statewalk::detail {

Diagram build_diagram(GraphKind kind, Space& space, const Question& question, const Answer& answer,
                      std::size_t max_vertices, const Options& options, bool ghosts) {
  Budget budget(options.limits);
  Diagram diagram = kind == GraphKind::search
                        ? build_search(space, question, answer, max_vertices, options, ghosts)
                    : kind == GraphKind::board
                        ? build_board(space, question, answer, max_vertices, budget)
                        : build_states(space, question, answer, max_vertices, budget);
  if (!diagram.stopped_by) diagram.stopped_by = answer.stopped_by;
  return diagram;
}

std::string move_name(const Space& space, const Diagram::Edge& edge) {
  if (edge.state != stateless) return space.move_name(edge.state, edge.choice);
  return to_string(space.walk()->neighbourhood[edge.choice]);
}

}  // namespace statewalk::detail
