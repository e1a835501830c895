#include "export/node_values.hpp"

#include <map>

namespace statewalk::driver {

std::vector<NodeValues> values_of_nodes(const detail::Diagram& tree, const detail::Space& space) {
  std::vector<NodeValues> values(tree.vertices.size());
  const bool has_heuristic = space.abilities().heuristic;
  const bool deepens = tree.search->statistics.engine == "idastar";
  std::map<detail::StateId, int> rounds;  // By start.
  for (std::size_t at = 0; at != values.size(); ++at) {
    const detail::Diagram::Vertex& vertex = tree.vertices[at];
    if (has_heuristic) values[at].h = space.heuristic(vertex.state);
    // A root that was added for the solution's sake has rounds missing before it.
    const bool is_late = vertex.entered && tree.expanded[at] < 0;
    if (deepens && vertex.start && !vertex.ghost && !is_late)
      values[at].round = ++rounds[vertex.state];
  }
  // The edge into a node comes before those out of it.
  for (const detail::Diagram::Edge& edge : tree.edges) {
    values[edge.to].g = values[edge.from].g + edge.cost;
    values[edge.to].round = values[edge.from].round;
  }
  return values;
}

}  // namespace statewalk::driver
