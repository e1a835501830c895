#include "export/dot_writer.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver::dot {
namespace {

constexpr std::size_t keys_in_a_row = 7;
constexpr std::size_t tiles_in_a_row = 5;

/// A cell stretches its table, and the spare width is shared out evenly among a row's cells. So
/// many empty ones on either side take nearly all of it.
std::string centred(const std::string& table) {
  std::string empty;
  for (int cell = 0; cell != 12; ++cell) empty += "<td></td>";
  return R"(<table border="0" cellspacing="0" cellpadding="0"><tr>)" + empty + "<td>" + table +
         "</td>" + empty + "</tr></table>";
}

/// The keys of the marks that any kind of picture may have.
std::vector<std::string> common_keys(const ExportContext& context) {
  using Vertex = Diagram::Vertex;
  const Diagram& graph = context.graph;
  const auto any = [&](auto has) { return std::ranges::any_of(graph.vertices, has); };
  std::vector<std::string> keys;
  if (graph.kind != GraphKind::solution &&
      any([](const Vertex& v) { return v.on_solution && !v.in_loop; })) {
    keys.push_back(key(colour::solution, "━━", context.route_name()));
  }
  if (any(&Vertex::in_loop)) keys.push_back(key(colour::loop, "══", "the loop"));
  if (context.answer.verdict && graph.kind != GraphKind::solution) {
    using enum two_player::Verdict;
    for (const two_player::Verdict verdict : {won, lost, drawn}) {
      keys.push_back(key(Accent(verdict).ink, "■",
                         std::string(detail::name_of(verdict)) +
                             (verdict == won ? " for the player to move" : "")));
    }
  }
  if (any(&Vertex::ghost)) keys.push_back(key(colour::ghost, "╍╍", "saved by the pruners"));
  if (graph.kind != GraphKind::map && any(&Vertex::unfinished)) {
    keys.push_back(key(colour::text, "…", "successors left out"));
  }
  return keys;
}

/// A row of little tiles of the given side, each with its name.
std::string tile_legend(std::span<const Key> tiles, const std::string& side) {
  std::string cells;
  for (const Key& tile : tiles) {
    const Paint& paint = tile.paint;
    const std::string_view border = paint.is_piece ? colour::wall : colour::grid;
    cells += "<td" + attribute("width", side) + attribute("height", side) +
             attribute("border", paint.has_changed() ? "2" : "1") +
             attribute("bgcolor", paint.fill) +
             attribute("color", paint.has_changed() ? paint.change_mark : border) + '>' +
             font(attribute("color", paint.ink), paint.glyph, paint.is_bold) + "</td><td> " +
             html(tile.name) + "    </td>";
  }
  return centred(R"(<table border="0" cellspacing="0" cellpadding="1"><tr>)" + cells +
                 "</tr></table>");
}

std::string cut_legend(const ExportContext& context) {
  std::string rows;
  for (const CutKind& cut : context.cuts()) {
    if (cut.nodes == 0) continue;
    const bool is_folded = cut.pruner == detail::repeat_cut;
    rows += "<tr><td" +
            (is_folded ? ""
                       : attribute("bgcolor", cut.tint) + attribute("color", cut.ink) +
                             R"( border="1")") +
            R"( align="left">)" +
            font(attribute("color", is_folded ? colour::line : cut.ink),
                 (is_folded ? "↺ " : "✕ ") + std::string(cut.pruner), true) +
            R"(</td><td align="right">)" + detail::counted(cut.nodes, "node") +
            (cut.reason.empty() ? "" : ":") + R"(</td><td align="left">)" + html(cut.reason) +
            "</td></tr>\n";
  }
  if (rows.empty()) return rows;
  return centred(R"(<table border="0" cellspacing="3" cellpadding="3">)" + rows + "</table>");
}

/// Opens the graph, with its title and legend. Being its label, they add no nodes to it. They grow
/// with the drawing, which gets margins if it is long and narrow.
void write_opening(std::ostream& out, const ExportContext& context, const Page& page) {
  const Size drawing = page.size;
  const double zoom = std::max(1.0, 0.85 / drawing.scale_on_slide());
  const auto points = [&](double size) { return std::to_string(std::lround(size * zoom)); };
  const std::string title = context.title();
  const std::string summary = context.summary();
  std::vector<std::string> rows{font(attribute("point-size", points(22)), title, true),
                                font(attribute("point-size", points(16)), summary),
                                font(attribute("color", colour::warning), context.caveat(), true)};
  std::vector<std::string> keys = common_keys(context);
  keys.insert(keys.end(), page.keys.begin(), page.keys.end());
  for (std::size_t place = 0; place != keys.size(); ++place) {
    if (place % keys_in_a_row == 0) rows.emplace_back();
    rows.back().append(rows.back().empty() ? "" : "     ").append(keys[place]);
  }
  for (std::span<const Key> rest = page.tiles; !rest.empty();) {
    const std::size_t count = std::min(rest.size(), tiles_in_a_row);
    rows.push_back(tile_legend(rest.first(count), points(23)));
    rest = rest.subspan(count);
  }
  rows.insert(rows.end(), {page.scale, cut_legend(context)});
  std::erase(rows, "");

  const double words =
      std::max({13.0 * static_cast<double>(detail::width_of(title)),
                8.5 * static_cast<double>(detail::width_of(summary)),
                130.0 * static_cast<double>(std::min(keys.size(), keys_in_a_row))});
  const Size margin = Size{std::max(drawing.width, words * zoom),
                           drawing.height + 24 * zoom * static_cast<double>(rows.size())}
                          .margins(18 * zoom);

  const std::string lettering =
      attribute("fontname", "Helvetica") + attribute("fontcolor", colour::text);
  out << "digraph " << name_of(context.graph.kind) << " {\n"
      << "graph [labelloc=t fontsize=" << points(14) << lettering
      << attribute("pad", number(margin.width / 72) + ',' + number(margin.height / 72)) << ' '
      << page.graph << " label=<\n"
      << R"(<table border="0" cellspacing="0" cellpadding="3">)" << '\n';
  for (const std::string& content : rows) out << "<tr><td>" << content << "</td></tr>\n";
  out << "<tr><td" << attribute("height", points(12)) << "></td></tr></table>>];\n"
      << R"(node [shape=box style="rounded,filled" fillcolor=white fontsize=12)" << lettering
      << attribute("color", colour::line) << ' ' << page.node << "];\n"
      << "edge [fontsize=13 arrowsize=0.8" << lettering << attribute("color", colour::line) << ' '
      << page.edge << "];\n";
}

void write_edges(std::ostream& out, const ExportContext& context, const Style& style,
                 const Page& page) {
  const Diagram& graph = context.graph;
  std::vector<bool> is_drawn(graph.vertices.size());
  for (const VertexId id : page.order) is_drawn[id] = true;
  // By the ends of the edges to join.
  boost::unordered_flat_map<std::pair<VertexId, VertexId>, bool> on_solution;
  std::string_view arrows;
  if (page.reverses != Page::Reverses::apart) {
    for (const Diagram::Edge& edge : graph.edges) {
      context.look_at_limits();
      on_solution[{edge.from, edge.to}] |= edge.on_solution;
    }
  }
  if (page.reverses == Page::Reverses::joined_with_arrows) {
    const bool is_symmetric = std::ranges::all_of(graph.edges, [&](const Diagram::Edge& edge) {
      return on_solution.contains({edge.to, edge.from});
    });
    arrows = is_symmetric ? " dir=none" : " dir=both";
  }
  for (const Diagram::Edge& edge : graph.edges) {
    context.look_at_limits();
    const auto reverse = on_solution.find({edge.to, edge.from});
    const bool is_shared = reverse != on_solution.end() && !edge.on_solution;
    if (!is_drawn[edge.to] || (is_shared && (reverse->second || edge.from > edge.to))) continue;
    if (const std::optional<std::string> attributes = style.edge(edge)) {
      out << edge.from << " -> " << edge.to << " [" << (is_shared ? arrows : "") << *attributes
          << "];\n";
    }
  }
}

}  // namespace

std::vector<VertexId> Style::vertices_by(const std::function<int(VertexId)>& rank) const {
  std::map<int, std::vector<VertexId>> by_rank;
  for (const VertexId id : context_.ids()) by_rank[rank(id)].push_back(id);
  std::vector<VertexId> order;
  for (const auto& [place, ids] : by_rank) {
    if (place >= 0) order.insert(order.end(), ids.begin(), ids.end());
  }
  return order;
}

Accent::Accent(two_player::Verdict verdict) {
  using enum two_player::Verdict;
  ink = verdict == won ? "#1d4ed8" : verdict == lost ? "#c2410c" : "#78716c";
  tint = verdict == won ? "#dbeafe" : verdict == lost ? "#ffe4d1" : "#eeece9";
}

std::string edge_style(const Diagram::Edge& edge) {
  if (!edge.on_solution) return "";
  if (!edge.in_loop) {
    return attribute("color", colour::solution) + attribute("fontcolor", colour::solution) +
           " penwidth=3.5";
  }
  const std::string ink(colour::loop);
  return attribute("color", ink + ":invis:" + ink) + attribute("fontcolor", ink) +
         " penwidth=2 arrowsize=1.1";
}

std::string key(std::string_view ink, std::string_view sign, std::string_view meaning) {
  return font(attribute("color", ink), sign, true) + html(" ") + html(meaning);
}

std::string Scale::operator()(long value) const {
  const double place = static_cast<double>(value) * static_cast<double>(stops.size() - 1) /
                       static_cast<double>(std::max(last, 1L));
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::string hex = "#";
  for (const unsigned shift : {16U, 8U, 0U}) {
    const long channel =
        std::lround(std::lerp(stops[below] >> shift & 255U, stops[below + 1] >> shift & 255U,
                              place - static_cast<double>(below)));
    constexpr std::string_view digits = "0123456789abcdef";
    hex.append({digits[channel / 16], digits[channel % 16]});
  }
  return hex;
}

std::string Scale::legend(std::string_view low, std::string_view high) const {
  const long swatches = std::min(last, 15L);
  std::string cells = "<td>" + html(low) + " </td>";
  for (long swatch = 0; swatch <= swatches; ++swatch) {
    cells +=
        "<td" + attribute("bgcolor", (*this)(swatch * last / std::max(swatches, 1L))) + ">   </td>";
  }
  return centred(R"(<table border="0" cellspacing="0" cellpadding="2"><tr>)" + cells + "<td> " +
                 html(high) + "</td></tr></table>");
}

}  // namespace statewalk::driver::dot

namespace statewalk::driver {

void write_dot(std::ostream& out, const ExportContext& context) {
  const GraphKind kind = context.graph.kind;
  const std::unique_ptr<dot::Style> style = kind == GraphKind::board ? dot::board_style(context)
                                            : kind == GraphKind::map ? dot::map_style(context)
                                            : kind == GraphKind::solution
                                                ? dot::solution_style(context)
                                                : dot::graph_style(context);
  const dot::Page page = style->page();
  dot::write_opening(out, context, page);
  for (const VertexId id : page.order) {
    context.look_at_limits();
    out << id << " [" << style->node(id) << "];\n";
  }
  dot::write_edges(out, context, *style, page);
  style->write_extras(out);
  out << "}\n";
}

}  // namespace statewalk::driver
