#include "export/dot_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver::dot {
namespace {

constexpr double slide_shape = 16.0 / 9;
/// The most columns that a loop may take as a ring of two rows.
constexpr std::size_t widest_ring = 10;
/// Routing edges around fixed nodes takes GraphViz too long beyond this.
constexpr std::size_t longest_routed_chain = 60;
/// With more edges than this, GraphViz is told to settle for a rougher layout.
constexpr std::size_t most_edges_polished = 400;

struct Size {
  double width = 0;
  double height = 0;
};

/// A generous guess, in points, at the largest node with the room for an edge beside it.
Size pitch_of(const ExportContext& context) {
  Size largest{60, 0};
  for (const Diagram::Vertex& vertex : context.graph.vertices) {
    const Scene scene = context.scene(vertex);
    const std::vector<std::string> lines = detail::lines_of(scene.caption);
    std::size_t tile = tile_side;
    for (const Tile& each : scene.tiles) tile = std::max(tile, 9 * detail::width_of(each.label));
    std::size_t width = tile * scene.tiles.cols();
    for (const std::string& line : lines) width = std::max(width, 8 * detail::width_of(line));
    const std::size_t height = tile_side * (scene.tiles.rows() + lines.size() + 1);
    largest = {std::max(largest.width, static_cast<double>(width)),
               std::max(largest.height, static_cast<double>(height))};
  }
  std::size_t move = 0;
  for (const Diagram::Edge& edge : context.graph.edges) {
    move = std::max(move, detail::width_of(context.move(edge)));
  }
  return {largest.width + 56 + 8 * static_cast<double>(move), largest.height + 64};
}

/// Whether each vertex leads to the next and, but for the last, nowhere else.
bool is_chain(const Diagram& graph) {
  const std::size_t size = graph.vertices.size();
  if (size < 2 || (graph.edges.size() != size && graph.edges.size() + 1 != size)) return false;
  for (std::size_t i = 0; i != graph.edges.size(); ++i) {
    if (graph.edges[i].from != i || (i + 1 != size && graph.edges[i].to != i + 1)) return false;
  }
  return true;
}

/// Lays a chain out in rows that run alternately right and left. A short chain that ends in a loop
/// gets two rows, so that the loop forms a ring.
Layout wind(const Diagram& graph, Size pitch) {
  const std::size_t size = graph.vertices.size();
  auto cols = static_cast<std::size_t>(
      std::ceil(std::sqrt(static_cast<double>(size) * slide_shape * pitch.height / pitch.width)));
  if (graph.edges.size() == size) {
    const std::size_t prefix = graph.edges.back().to;
    const std::size_t ring = prefix + (size - prefix + 1) / 2;
    if (ring <= widest_ring) cols = ring;
  }
  Layout layout{size <= longest_routed_chain ? "layout=nop splines=true"
                                             : "layout=nop splines=line"};
  for (std::size_t i = 0; i != size; ++i) {
    const std::size_t row = i / cols;
    const std::size_t col = row % 2 == 0 ? i % cols : cols - 1 - i % cols;
    layout.positions.push_back(std::to_string(std::lround(pitch.width) * col) + ",-" +
                               std::to_string(std::lround(pitch.height) * row));
  }
  return layout;
}

}  // namespace

Layout choose_layout(const ExportContext& context) {
  const Diagram& graph = context.graph;
  const Size pitch = pitch_of(context);
  if (is_chain(graph)) return wind(graph, pitch);

  std::map<Depth, double> at_depth;
  double across = 1;
  for (const Diagram::Vertex& vertex : graph.vertices) {
    across = std::max(across, ++at_depth[vertex.depth]);
  }
  const auto along = static_cast<double>(at_depth.size());
  const auto misfit = [&](double cols, double rows) {
    return std::abs(std::log(cols * pitch.width / (rows * pitch.height) / slide_shape));
  };
  Layout layout{"nodesep=0.2 ranksep=0.2"};
  if (misfit(along, across) < misfit(across, along)) layout.attributes += " rankdir=LR";
  if (graph.kind == GraphKind::search) layout.attributes += " ordering=out";
  if (graph.edges.size() > most_edges_polished) {
    layout.attributes += " nslimit=2 mclimit=0.2 splines=line";
  }
  return layout;
}

}  // namespace statewalk::driver::dot
