#include "export/slide.hpp"

#include <cmath>
#include <map>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {
namespace {

/// Shrunk further than this, a picture's labels cannot be read on a slide.
constexpr double least_scale = 0.45;
/// Scenes are much alike, so a large graph's are not all measured.
constexpr std::size_t most_scenes_measured = 2000;
/// For its border, its words and its edges, and for the room that layers leave empty.
constexpr Size around_node{100, 90};
constexpr std::ptrdiff_t most_beside_solution = 80;
/// Part of a space says less than the whole, and is not worth as long a wait.
constexpr std::size_t points_of_truncated_map = 3000;

/// How many scenes, each with this much around it, fill a slide at the least scale.
double scenes_on_slide(const ExportContext& context, Size around) {
  const Size scene = largest_scene(context, context.crop());
  return slide.width * slide.height / (least_scale * least_scale) /
         ((scene.width + around.width) * (scene.height + around.height));
}

/// Repeats are folded into their parents.
std::ptrdiff_t count_shown(const Diagram& graph) {
  return std::ranges::count_if(
      graph.vertices, [](const auto& vertex) { return vertex.cut_by != detail::repeat_cut; });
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
  const auto shown = count_shown(graph);
  return static_cast<std::size_t>(shown) > most_scenes_measured ||
         static_cast<double>(shown) > scenes_on_slide(context, graph.kind == GraphKind::solution
                                                                   ? Size{24, 36}
                                                                   : around_node);
}

}  // namespace

double Size::scale_on_slide() const {
  return std::min(slide.width / std::max(width, 1.0), slide.height / std::max(height, 1.0));
}

Rows::Rows(std::size_t count, Size each) {
  for (std::size_t tried = 1; tried <= count; ++tried) {
    const std::size_t rows = (count + tried - 1) / tried;
    const Size whole{static_cast<double>(tried) * each.width,
                     static_cast<double>(rows) * each.height};
    if (tried != 1 && whole.scale_on_slide() <= size.scale_on_slide()) continue;
    length = tried;
    size = whole;
  }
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

std::vector<bool> vertices_for_slide(const ExportContext& context) {
  const Diagram& graph = context.graph;
  std::vector<bool> kept(graph.vertices.size(), true);
  if (graph.kind == GraphKind::map && graph.truncated) {
    for (const VertexId id : context.ids()) {
      kept[id] = id < points_of_truncated_map || graph.vertices[id].on_solution;
    }
  }
  if (graph.kind != GraphKind::states && graph.kind != GraphKind::search) return kept;
  const auto solution = std::ranges::count_if(graph.vertices, &Diagram::Vertex::on_solution);
  const bool is_tangled = count_shown(graph) - solution > most_beside_solution;
  if (!graph.truncated && !is_tangled && !is_crowded(context)) return kept;

  const double fitting = scenes_on_slide(context, around_node);
  auto room = std::max(std::lround(std::min(fitting / 2, 48.0)) - solution / 2, 10L);
  // Narrow layers and few children a node leave room to show that the graph goes deeper.
  const int widest_layer = solution > 12 || fitting < 40 ? 4 : 8;
  constexpr int most_children = 3;
  std::map<Depth, int> in_layer;
  std::map<VertexId, int> children;
  for (const VertexId id : context.ids()) {
    const Diagram::Vertex& vertex = graph.vertices[id];
    const VertexId parent = context.parents[id];
    if (vertex.on_solution) continue;
    kept[id] = parent == detail::no_vertex || (parent < id && kept[parent]);
    if (!kept[id] || vertex.cut_by == detail::repeat_cut) continue;
    const bool is_spare = !vertex.entered && children[parent] >= most_children;
    kept[id] = room != 0 && !is_spare && in_layer[vertex.depth] < widest_layer;
    if (!kept[id]) continue;
    --room;
    ++in_layer[vertex.depth];
    ++children[parent];
  }
  return kept;
}

std::string advice_for(const ExportContext& context) {
  const Diagram& graph = context.graph;
  if (graph.kind == GraphKind::map && graph.truncated && context.space.abilities().canonical) {
    return std::string(symmetry_note);
  }
  if (graph.kind == GraphKind::map || graph.vertices.empty()) return "";
  const bool crowded = is_crowded(context);
  const bool has_board = context.space.board() != nullptr && context.space.abilities().position;
  std::vector<std::string> others;
  if (graph.kind == GraphKind::states && (crowded || graph.truncated)) {
    others.emplace_back("--graph map draws thousands of states");
  }
  if (graph.kind == GraphKind::search && (crowded || graph.truncated)) {
    others.emplace_back("--format html explores a large tree");
    const std::string_view solver = context.answer.statistics.engine;
    if (solver != graph.search->statistics.engine &&
        (solver == "bfs" || solver == "ucs" || solver == "astar")) {
      others.push_back("--engine " + std::string(solver) + " draws the search that solve runs");
    }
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
