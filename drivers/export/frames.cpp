#include "export/frames.hpp"

#include "export/dot_style.hpp"
#include "export/slide.hpp"

namespace statewalk::driver {

Frame frame_of(const ExportContext& context, VertexId vertex, const Crop& crop) {
  constexpr std::size_t longest_move = 24;
  const Diagram& graph = context.graph;
  Frame frame{"start", context.scene(vertex, crop), {}};
  const std::string step = std::to_string(graph.vertices[vertex].depth);
  if (vertex == 0 || vertex > graph.edges.size()) {
    if (vertex != 0) frame.heading = "step " + step;
    frame.paints = context.painter(frame.scene);
    return frame;
  }
  const Diagram::Edge& edge = graph.edges[vertex - 1];
  frame.heading = step + ". " + abridged(context.move(edge), longest_move);
  if (edge.cost != 1) frame.heading += " (" + dot::number(edge.cost) + ')';
  const Scene before = context.scene(vertex - 1, crop);
  frame.paints = context.painter(frame.scene, &before);
  return frame;
}

}  // namespace statewalk::driver
