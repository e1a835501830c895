#include <algorithm>
#include <deque>

#include <statewalk/graph/detail/diagram.hpp>

namespace statewalk::detail {

void explore_board(Diagram& board, Space& space, const Question& question, Options options) {
  // Every node's state is kept, so a tree search that could run for ever must be cut short.
  constexpr std::uint64_t most_nodes = 500'000;
  const bool has_own_limit = options.limits.nodes <= most_nodes;
  options.limits.nodes = std::min(options.limits.nodes, most_nodes);
  options.limits.threads = 1;

  std::deque<VertexId> vertex_of_node;
  board.expanded.assign(board.vertices.size(), -1);
  Depth cells = 0;
  Watch watch{{}, unlimited};
  watch.generate = [&](NodeId /*node*/, StateId state, const auto& /*via*/) {
    const std::optional<grid::Cell> at = space.position(state);
    const auto found = std::ranges::lower_bound(board.vertices, at.value_or(grid::Cell{}), {},
                                                &Diagram::Vertex::cell);
    const bool is_shown = found != board.vertices.end() && found->cell == at;
    vertex_of_node.push_back(is_shown ? static_cast<VertexId>(found - board.vertices.begin())
                                      : no_vertex);
  };
  watch.enter = [&](NodeId node) {
    const VertexId vertex = vertex_of_node[node];
    if (vertex != no_vertex && board.expanded[vertex] < 0) board.expanded[vertex] = cells++;
  };

  Budget budget(options.limits);
  Workspace workspace;
  Job job{options, budget, workspace};
  board.search = space.search(question, job, &watch);
  if (!board.stopped_by && (has_own_limit || board.search->stopped_by != Stop::nodes)) {
    board.stopped_by = board.search->stopped_by;
  }
}

}  // namespace statewalk::detail
