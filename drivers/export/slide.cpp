#include "export/slide.hpp"

#include <cmath>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {
namespace {

/// Shrunk further than this, a picture's labels cannot be read on a slide.
constexpr double least_scale = 0.45;
/// Scenes are much alike, so a large graph's are not all measured.
constexpr std::size_t most_scenes_measured = 2000;

/// How many scenes, each with this much around it, fill a slide at the least scale.
double scenes_on_slide(const ExportContext& context, Size around) {
  const Size scene = largest_scene(context, context.crop());
  return slide.width * slide.height / (least_scale * least_scale) /
         ((scene.width + around.width) * (scene.height + around.height));
}

bool is_crowded(const ExportContext& context) {
  const Diagram& graph = context.graph;
  if (graph.kind == GraphKind::board) {
    const auto rows =
        std::ranges::minmax(graph.vertices, {}, [](const auto& v) { return v.cell.row; });
    const auto cols =
        std::ranges::minmax(graph.vertices, {}, [](const auto& v) { return v.cell.col; });
    const int height = rows.max.cell.row - rows.min.cell.row + 1;
    const int width = cols.max.cell.col - cols.min.cell.col + 1;
    return context.space.labelled_board().levels() == 1 && std::max(width, height) > 60 &&
           std::max(width, height) > 4 * std::min(width, height);
  }
  const auto shown = std::ranges::count_if(
      graph.vertices, [](const auto& vertex) { return vertex.cut_by != detail::repeat_cut; });
  return static_cast<std::size_t>(shown) > most_scenes_measured ||
         static_cast<double>(shown) > scenes_on_slide(context, graph.kind == GraphKind::solution
                                                                   ? Size{24, 36}
                                                                   : Size{80, 60});
}

}  // namespace

double Size::scale_on_slide() const {
  return std::min(slide.width / std::max(width, 1.0), slide.height / std::max(height, 1.0));
}

Size largest_scene(const ExportContext& context, const Crop& crop) {
  Size largest{40, 0};
  for (const VertexId id : context.ids() | std::views::take(most_scenes_measured)) {
    const Scene scene = context.scene(id, crop);
    const Metrics metrics(scene, crop);
    const std::vector<std::string> lines = detail::lines_of(scene.caption);
    std::size_t width = metrics.width;
    for (const std::string& line : lines) width = std::max(width, 7 * detail::width_of(line));
    largest = {std::max(largest.width, static_cast<double>(width)),
               std::max(largest.height, static_cast<double>(metrics.height + 17 * lines.size()))};
  }
  return largest;
}

std::size_t vertices_for_slide(const ExportContext& context) {
  const auto& vertices = context.graph.vertices;
  // Layers leave about half of a drawing empty.
  const double fitting = std::max(scenes_on_slide(context, {80, 60}) / 2, 12.0);
  const auto solution = std::ranges::count_if(vertices, &Diagram::Vertex::on_solution);
  auto room = std::lround(std::max(fitting - static_cast<double>(solution) / 2, fitting / 3));
  const auto end = std::ranges::find_if(vertices, [&](const Diagram::Vertex& vertex) {
    return !vertex.on_solution && vertex.cut_by != detail::repeat_cut && room-- == 0;
  });
  return end - vertices.begin();
}

std::string advice_for(const ExportContext& context) {
  const Diagram& graph = context.graph;
  if (graph.kind == GraphKind::map || graph.vertices.empty()) return "";
  const bool crowded = is_crowded(context);
  const bool has_board = context.space.board() != nullptr && context.space.abilities().position;
  std::vector<std::string> others;
  if (graph.kind == GraphKind::states && (crowded || graph.truncated)) {
    others.emplace_back("--graph map draws thousands of states");
  }
  if (graph.kind == GraphKind::search && (crowded || graph.truncated)) {
    others.emplace_back("--format html explores a large tree");
  }
  if (crowded && has_board && graph.kind != GraphKind::board) {
    others.emplace_back("--graph board draws the path on one board");
  } else if (crowded) {
    others.emplace_back(graph.kind == GraphKind::solution
                            ? "--animate plays it"
                            : "--graph solution draws the solution alone");
  }
  std::string text = crowded ? "this is too much to read on a slide" : "";
  for (const std::string& other : others) text.append(text.empty() ? "" : "; ").append(other);
  return text;
}

std::string abridged(const std::string& text, std::size_t width) {
  if (detail::width_of(text) <= width) return text;
  const auto boundary = [&](std::size_t at) {
    while (at != 0 && detail::continues_character(text[at])) --at;
    return at;
  };
  return text.substr(0, boundary(width / 2)) + "…" + text.substr(boundary(text.size() - width / 2));
}

}  // namespace statewalk::driver
