// A graph of states or search nodes in DOT, each drawn as its little board.

#include <algorithm>
#include <ostream>

#include <statewalk/plugin/detail/answer_text.hpp>

#include "export/dot_layout.hpp"
#include "export/dot_style.hpp"

namespace statewalk::driver {
namespace dot {
namespace {

using Look = Tile::Look;

/// Graphs with more vertices than this show each board as text, not as a table. Nobody looks at
/// single nodes at that size, and text makes the file a tenth as large.
constexpr std::size_t most_little_boards = 2000;

std::string_view fill_of(Look look, bool ghost) {
  switch (look) {
    case Look::wall:
      return ghost ? "#c9ced6" : colour::wall;
    case Look::visited:
      return ghost ? "#eef0f3" : colour::visited;
    case Look::head:
      return ghost ? "#dde1e6" : colour::head;
    case Look::floor:
    case Look::loop:
      break;
  }
  return "white";
}

std::string little_board(const Scene& scene, const detail::Space& space, bool ghost) {
  const std::string side = std::to_string(tile_side);
  const std::string size = attribute("width", side) + attribute("height", side);
  std::string table = R"(<table border="0" cellborder="1" cellspacing="0" cellpadding="0")" +
                      attribute("color", ghost ? "#e5e7eb" : "#cbd0d8") + '>';
  for (int row = 0; row != scene.tiles.rows(); ++row) {
    table += "\n<tr>";
    for (int col = 0; col != scene.tiles.cols(); ++col) {
      const Tile& tile = scene.tiles[{row, col}];
      table += "<td" + size + attribute("bgcolor", fill_of(tile.look, ghost)) + '>' +
               font(R"( point-size="11")", glyph_of(tile, space), tile.look == Look::head) +
               "</td>";
    }
    table += "</tr>";
  }
  return table + "</table>";
}

/// How a vertex stands out, and the words under its board that say why.
struct Emphasis {
  std::string words;
  std::string_view ink = colour::text;
  std::string attributes;
};

Emphasis emphasis_of(const Diagram::Vertex& vertex, const std::vector<CutKind>& cuts,
                     GraphKind kind) {
  Emphasis result;
  const auto say = [&](std::string_view word) {
    result.words.append(result.words.empty() ? "" : " ").append(word);
  };
  const auto paint = [&](std::string_view ink, std::string_view tint, std::string_view width) {
    result.ink = ink;
    result.attributes =
        attribute("color", ink) + attribute("fillcolor", tint) + attribute("penwidth", width);
  };
  if (vertex.start) say("start");
  if (vertex.goal) say("goal");
  const auto cut = std::ranges::find(cuts, vertex.cut_by, &CutKind::pruner);
  if (!vertex.cut_by.empty()) say("✕ " + std::string(vertex.cut_by));
  if (vertex.unfinished) say("…");

  if (vertex.ghost) {
    result.ink = colour::ghost;
    result.attributes = attribute("color", colour::ghost) + attribute("fontcolor", colour::ghost) +
                        R"( style="rounded,dashed")";
  } else if (cut != cuts.end()) {
    paint(cut->ink, cut->tint, "1.5");
    result.attributes += " style=filled";
  } else if (vertex.in_loop) {
    paint(colour::loop, colour::loop_tint, "3");
  } else if (vertex.on_solution) {
    paint(colour::solution, colour::solution_tint, "3");
  } else {
    if (vertex.start || vertex.goal) paint(colour::text, "white", "2");
    if (kind == GraphKind::search && !vertex.entered) {
      result.attributes += R"( style="rounded,dotted")";
    }
  }
  if (vertex.goal) result.attributes += " peripheries=2";
  return result;
}

std::string picture_label(const ExportContext& context, const Diagram::Vertex& vertex,
                          const Emphasis& emphasis) {
  const Scene scene = context.scene(vertex);
  std::string rows;
  const auto add = [&](const std::string& cells) { rows += "<tr>" + cells + "</tr>"; };
  // Words wider than the board stretch the empty cells beside it, and leave its tiles square.
  if (scene.tiles.size() != 0) {
    add("<td></td><td>" + little_board(scene, context.space, vertex.ghost) + "</td><td></td>");
  }
  const std::string wide = R"(<td colspan="3" cellpadding="2">)";
  if (scene.caption.find('\n') != std::string::npos) {
    add(wide +
        font(R"( face="Courier")", scene.caption + (scene.caption.ends_with('\n') ? "" : "\n")) +
        "</td>");
  } else if (!scene.caption.empty() || rows.empty()) {
    add(wide + html(scene.caption) + "</td>");
  }
  if (!emphasis.words.empty()) {
    add(wide + font(attribute("color", emphasis.ink), emphasis.words, true) + "</td>");
  }
  return R"(<<table border="0" cellspacing="0" cellpadding="0">)" + rows + "</table>>";
}

void write_edge(std::ostream& out, const ExportContext& context, const Diagram::Edge& edge,
                bool padded) {
  const Diagram& graph = context.graph;
  std::string label = context.move(edge);
  if (edge.cost != 1) label += " (" + detail::to_text(edge.cost) + ')';
  // The label is wrapped in a padded table, the only way to keep it clear of a thick edge.
  label = padded ? R"(<<table border="0" cellspacing="0" cellpadding="4"><tr><td>)" + html(label) +
                       "</td></tr></table>>"
                 : quote(label);
  out << edge.from << " -> " << edge.to << " [label=" << label << edge_style(edge);
  if (graph.vertices[edge.to].ghost) {
    out << " style=dashed" << attribute("color", colour::ghost)
        << attribute("fontcolor", colour::ghost);
  }
  // Edges that lead no deeper are left out of GraphViz's ranking, so that a node's rank is its
  // distance from the start. The extra weight keeps the solution's edges straight.
  if (graph.vertices[edge.to].depth <= graph.vertices[edge.from].depth) out << " constraint=false";
  if (edge.on_solution) out << " weight=8";
  out << "];\n";
}

}  // namespace
}  // namespace dot

void write_dot(std::ostream& out, const ExportContext& context) {
  using namespace dot;
  const Diagram& graph = context.graph;
  if (graph.kind == GraphKind::board) return write_board(out, context);

  const bool pictures = graph.vertices.size() <= most_little_boards;
  const Layout layout = pictures ? choose_layout(context) : Layout{};
  const std::vector<CutKind> cuts = context.cuts();
  write_opening(out, context);
  out << "graph [" << layout.attributes << "];\n"
      << (pictures ? "node [margin=0.08];\n" : "node [fontname=Courier];\n");
  for (VertexId id = 0; id != graph.vertices.size(); ++id) {
    const Diagram::Vertex& vertex = graph.vertices[id];
    const Emphasis emphasis = emphasis_of(vertex, cuts, graph.kind);
    out << id << " [label="
        << (pictures ? picture_label(context, vertex, emphasis)
                     : quote(context.label(vertex) + '\n' + emphasis.words, true))
        << emphasis.attributes;
    if (!layout.positions.empty()) out << attribute("pos", layout.positions[id]);
    out << "];\n";
  }
  for (const Diagram::Edge& edge : graph.edges) write_edge(out, context, edge, pictures);
  out << "}\n";
}

}  // namespace statewalk::driver
