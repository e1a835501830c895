// A board graph in DOT, with every cell at its place on the grid.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ostream>
#include <set>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/space/detail/trail.hpp>

#include "export/dot_style.hpp"

namespace statewalk::driver::dot {
namespace {

using grid::Cell;

/// In points: from one cell to the next, and half the side of a cell.
constexpr long pitch = 84;
constexpr long half_side = 24;
/// Bending edges around cells takes GraphViz too long on boards larger than this.
constexpr std::size_t most_cells_to_avoid = 150;

std::string point(long x, long y) { return std::to_string(x) + ',' + std::to_string(y); }

/// Walls and exits are drawn as empty clusters, so that the graph's nodes are its cells alone.
void write_decoration(std::ostream& out, std::string_view name, long x, long y, long half,
                      const std::string& attributes) {
  out << "subgraph \"cluster_" << name << '_' << point(x, y) << "\" { graph [peripheries=0"
      << attribute("bb", point(x - half, y - half) + ',' + point(x + half, y + half))
      << attribute("lp", point(x, y)) << attributes << "] }\n";
}

void write_walls(std::ostream& out, const ExportContext& context) {
  const grid::Grid<char>& board = *context.space.board();
  std::set<Cell> walls;
  const auto add = [&](Cell at) {
    if (board.contains(at) && context.space.walls().find(board[at]) != std::string_view::npos) {
      walls.insert(at);
    }
  };
  if (context.graph.truncated) {
    for (const Diagram::Vertex& vertex : context.graph.vertices) {
      for (const grid::Direction way : grid::eight_ways) add(vertex.cell + way);
    }
  } else {
    for (std::size_t place = 0; place != board.size(); ++place) add(board.cell(place));
  }
  // A wall that the puzzle can clear away is a cell of the graph.
  for (const Diagram::Vertex& vertex : context.graph.vertices) walls.erase(vertex.cell);
  for (const Cell at : walls) {
    write_decoration(out, "wall", at.col * pitch, -at.row * pitch, pitch / 2 - 6,
                     R"( label="" style="rounded,filled")" + attribute("fillcolor", colour::wall));
  }
}

void write_exit(std::ostream& out, const Diagram::Vertex& vertex) {
  constexpr std::array arrows{"⬉", "⬆", "⬈", "⬅", "", "➡", "⬋", "⬇", "⬊"};
  const int rows = std::clamp<int>(vertex.exit_way.rows, -1, 1);
  const int cols = std::clamp<int>(vertex.exit_way.cols, -1, 1);
  if (rows == 0 && cols == 0) return;
  const long away = half_side + 20;
  write_decoration(
      out, "exit", vertex.cell.col * pitch + cols * away, -vertex.cell.row * pitch - rows * away,
      18,
      attribute("label", arrows.at((rows + 1) * 3 + cols + 1)) +
          attribute("fontsize", vertex.on_solution ? "32" : "18") +
          attribute("fontcolor", vertex.on_solution ? colour::solution : colour::line));
}

std::string note_on(const Diagram::Vertex& vertex, bool as_start) {
  if (vertex.step > 0) return (vertex.goal ? "goal: " : "") + std::to_string(vertex.step);
  if (as_start) return "start";
  if (vertex.goal) return "goal";
  return vertex.unfinished ? "…" : "";
}

/// Where a walk may start anywhere, only the solution's start is marked.
void write_cell(std::ostream& out, const ExportContext& context, VertexId id,
                bool starts_anywhere) {
  const Diagram::Vertex& vertex = context.graph.vertices[id];
  const bool as_start = vertex.step == 0 || (vertex.start && !starts_anywhere);
  std::string letter = context.label(vertex);
  if (letter == "." || letter == " ") letter.clear();
  const std::string note = note_on(vertex, as_start);
  const bool number_alone = letter.empty() && !as_start && !vertex.goal;
  const std::string label = font(R"( point-size="18")", letter, true) +
                            (letter.empty() || note.empty() ? "" : "<br/>") +
                            font(attribute("point-size", number_alone ? "16" : "11"), note);
  out << id << " [label=" << (label.empty() ? "\"\"" : '<' + label + '>')
      << attribute("pos", point(vertex.cell.col * pitch, -vertex.cell.row * pitch));
  if (vertex.on_solution) {
    out << attribute("color", vertex.in_loop ? colour::loop : colour::solution)
        << attribute("fillcolor", vertex.in_loop ? colour::loop_tint : colour::solution_tint);
  }
  if (as_start) out << attribute("fillcolor", colour::head);
  if (vertex.on_solution || as_start || vertex.goal) out << " penwidth=2";
  if (vertex.in_loop) out << " shape=circle";
  if (vertex.goal) out << " peripheries=2";
  out << "];\n";
  if (vertex.exit) write_exit(out, vertex);
}

/// Whether the move slides along a row, column or diagonal, where it would hide behind cells.
bool slides(const Diagram& graph, const Diagram::Edge& edge) {
  const int rows = std::abs(graph.vertices[edge.from].cell.row - graph.vertices[edge.to].cell.row);
  const int cols = std::abs(graph.vertices[edge.from].cell.col - graph.vertices[edge.to].cell.col);
  return std::max(rows, cols) > 1 && (rows == 0 || cols == 0 || rows == cols);
}

/// A move and its reverse share one line, which has no arrows if every move has a reverse.
void write_moves(std::ostream& out, const ExportContext& context) {
  const Diagram& graph = context.graph;
  boost::unordered_flat_map<std::pair<VertexId, VertexId>, bool, detail::Hash> on_solution;
  for (const Diagram::Edge& edge : graph.edges)
    on_solution[{edge.from, edge.to}] |= edge.on_solution;
  const bool symmetric = std::ranges::all_of(graph.edges, [&](const Diagram::Edge& edge) {
    return on_solution.contains({edge.to, edge.from});
  });
  for (const Diagram::Edge& edge : graph.edges) {
    const auto reverse = on_solution.find({edge.to, edge.from});
    const bool shared = reverse != on_solution.end() && !edge.on_solution;
    if (shared && (reverse->second || edge.from > edge.to)) continue;
    const std::string_view arrows = !shared ? "" : symmetric ? " dir=none" : " dir=both";
    const bool jumps = detail::crosses_wall(context.space, graph.vertices[edge.from].cell,
                                            graph.vertices[edge.to].cell);
    out << edge.from << " -> " << edge.to << " [" << arrows << (jumps ? " style=dashed" : "")
        << edge_style(edge) << "];\n";
  }
}

}  // namespace

void write_board(std::ostream& out, const ExportContext& context) {
  const Diagram& graph = context.graph;
  const bool bends =
      graph.vertices.size() <= most_cells_to_avoid &&
      std::ranges::any_of(graph.edges, [&](const auto& edge) { return slides(graph, edge); });
  write_opening(out, context);
  out << "graph [layout=nop outputorder=edgesfirst splines=" << (bends ? "true" : "line") << "];\n"
      << "node [fixedsize=shape margin=0 width=0.667 height=0.667];\n";
  const bool starts_anywhere = std::ranges::all_of(graph.vertices, &Diagram::Vertex::start);
  for (VertexId id = 0; id != graph.vertices.size(); ++id) {
    write_cell(out, context, id, starts_anywhere);
  }
  write_moves(out, context);
  write_walls(out, context);
  out << "}\n";
}

}  // namespace statewalk::driver::dot
