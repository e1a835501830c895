// A solution as one SVG that plays itself.

#include <algorithm>
#include <ostream>

#include "export/svg.hpp"

namespace statewalk::driver {
namespace {

using svg::attribute;
using svg::rectangle;
using svg::text;

constexpr double seconds_a_step = 0.7;
constexpr double longest_play = 60;  // Seconds. A long solution is played faster.
constexpr double seconds_at_the_ends = 1.5;
constexpr int line_height = 15;

/// The markup of each tile of a frame. The middle of the board's upper edge is at (0, 0).
std::vector<std::string> tiles_of(const Frame& frame, const Metrics& metrics) {
  std::vector<std::string> tiles;
  double y = metrics.headings.empty() ? 0 : Metrics::heading_height;
  for (int row = 0; row != frame.paints.rows(); y += metrics.heights[row++]) {
    double x = -metrics.width / 2.0;
    for (int col = 0; col != frame.paints.cols(); x += metrics.widths[col++]) {
      tiles.push_back(svg::tile(frame.paints[{row, col}], x, y,
                                {1.0 * metrics.widths[col], 1.0 * metrics.heights[row]},
                                metrics.font));
    }
  }
  return tiles;
}

std::string words_of(const Frame& frame, const Metrics& metrics, bool is_goal) {
  std::string markup = text(0, -9,
                            R"( font-size="14" font-weight="bold")" +
                                attribute("fill", is_goal ? colour::solution : colour::text),
                            frame.heading + (is_goal ? " ✓" : ""));
  double x = -metrics.width / 2.0;
  for (const auto& [name, cols] : metrics.headings) {
    markup += text(x + cols * metrics.widths.front() / 2.0, 11, R"( font-size="11")", name);
    x += cols * metrics.widths.front();
  }
  const std::vector<std::string> lines = detail::lines_of(frame.scene.caption);
  std::size_t widest = 0;
  for (const std::string& line : lines) widest = std::max(widest, detail::width_of(line));
  double y = metrics.height;
  for (const std::string& line : lines) {
    markup += text(-3.6 * static_cast<double>(widest), y += line_height,
                   R"( font-family="monospace" text-anchor="start" xml:space="preserve")", line);
  }
  return markup;
}

}  // namespace

void write_animation(std::ostream& out, const ExportContext& context) {
  const Diagram& graph = context.graph;
  const Crop crop = context.crop();
  const Size scene = largest_scene(context, crop);
  svg::open(out, context, {scene.width, scene.height + 12}, context.keys(crop));
  out << rectangle(-scene.width / 2, scene.height + 6, {scene.width, 3},
                   attribute("fill", colour::grid))
      << '\n';

  const auto frames = static_cast<double>(graph.vertices.size());
  const double step = std::min(seconds_a_step, longest_play / frames);
  const double total = frames * step + 2 * seconds_at_the_ends;
  const auto begin_of = [&](VertexId id) {
    return id == 0 ? 0 : id == graph.vertices.size() ? total : seconds_at_the_ends + id * step;
  };
  // The first frame's tiles lie under every frame, which has only the tiles that differ from them.
  std::vector<std::string> first;
  for (const VertexId id : context.ids()) {
    const Frame frame = context.frame(id, crop);
    const Metrics metrics(frame.scene, crop);
    const std::vector<std::string> tiles = tiles_of(frame, metrics);
    if (id == 0) {
      first = tiles;
      for (const std::string& markup : first) out << markup << '\n';
    }
    const bool is_last = id + 1 == graph.vertices.size();
    out << svg::group("frame", begin_of(id), begin_of(id + 1), total, id == 0);
    const bool has_other_shape = tiles.size() != first.size();
    if (has_other_shape) out << rectangle(-scene.width / 2, 0, scene, R"( fill="white")");
    for (std::size_t place = 0; place != tiles.size(); ++place) {
      if (has_other_shape || tiles[place] != first[place]) out << tiles[place];
    }
    out << words_of(frame, metrics, is_last && graph.vertices[id].goal)
        << rectangle(
               -scene.width / 2, scene.height + 6,
               {scene.width * id / std::max(frames - 1, 1.0), 3},
               attribute("fill", graph.vertices[id].in_loop ? colour::loop : colour::solution))
        << "</g>\n";
  }
  out << svg::closing;
}

}  // namespace statewalk::driver
