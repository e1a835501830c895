// A solution in DOT: its boards in rows, to be read like a comic.

#include <algorithm>
#include <ostream>

#include "export/dot_heading.hpp"
#include "export/dot_layout.hpp"
#include "export/dot_scene.hpp"
#include "export/dot_writers.hpp"
#include "export/frames.hpp"

namespace statewalk::driver::dot {
namespace {

Size size_of(std::size_t frames, std::size_t in_a_row, Size pitch) {
  const std::size_t rows = (frames + in_a_row - 1) / in_a_row;
  return {static_cast<double>(in_a_row) * pitch.width, static_cast<double>(rows) * pitch.height};
}

std::size_t best_row_length(std::size_t frames, Size pitch) {
  return std::ranges::max(
      std::views::iota(std::size_t{1}, frames + 2), {},
      [&](std::size_t length) { return size_of(frames, length, pitch).scale_on_slide(); });
}

}  // namespace

void write_solution(std::ostream& out, const ExportContext& context) {
  const Diagram& graph = context.graph;
  const Crop crop = context.crop();
  Size pitch = largest_scene(context, crop);
  bool marks_changes = false;
  bool marks_vacated = false;
  for (const VertexId id : context.ids()) {
    const Frame frame = frame_of(context, id, crop);
    pitch.width = std::max(pitch.width, 9 * static_cast<double>(detail::width_of(frame.heading)));
    marks_changes |= std::ranges::any_of(frame.paints, &Paint::has_changed);
    marks_vacated |= std::ranges::count(frame.paints, colour::vacated, &Paint::fill) != 0;
  }
  pitch = {pitch.width + 24, pitch.height + 38};
  const std::size_t in_a_row = best_row_length(graph.vertices.size(), pitch);

  Legend legend;
  if (marks_changes) legend.keys.push_back(key(colour::changed, "□", "changed by the move"));
  if (marks_vacated) legend.keys.push_back(key("#fca5a5", "■", "emptied by it"));
  write_opening(out, context, size_of(graph.vertices.size(), in_a_row, pitch), legend);
  out << "graph [layout=nop splines=line];\n"
      << "node [margin=0.05 color=white];\nedge [style=invis];\n";
  for (const VertexId id : context.ids()) {
    const Diagram::Vertex& vertex = graph.vertices[id];
    const Frame frame = frame_of(context, id, crop);
    const bool is_end = vertex.goal && id + 1 == graph.vertices.size();
    const std::string_view ink = vertex.in_loop ? colour::loop
                                 : is_end       ? colour::solution
                                                : colour::text;
    const std::size_t row = id / in_a_row;
    out << id << " [label="
        << scene_label(frame.scene, frame.paints, crop,
                       {font(R"( point-size="14")" + attribute("color", ink), frame.heading, true)})
        << attribute("pos", position(static_cast<double>(id % in_a_row) * pitch.width,
                                     static_cast<double>(row) * pitch.height));
    if (vertex.in_loop || is_end) {
      out << attribute("color", ink) << " penwidth=2"
          << attribute("fillcolor", vertex.in_loop ? colour::loop_tint : colour::solution_tint);
    } else if (frame.paints.size() == 0 || !frame.scene.caption.empty()) {
      out << attribute("color", colour::grid);
    }
    out << "];\n";
  }
  for (const Diagram::Edge& edge : graph.edges) {
    out << edge.from << " -> " << edge.to << " [tooltip=" << quote(context.move(edge)) << "];\n";
  }
  out << "}\n";
}

}  // namespace statewalk::driver::dot
