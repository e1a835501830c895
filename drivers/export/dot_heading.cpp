#include "export/dot_heading.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver::dot {
namespace {

constexpr std::size_t longest_summary = 120;
constexpr std::size_t keys_in_a_row = 7;

std::string row(const std::string& content) { return "<tr><td>" + content + "</td></tr>\n"; }

/// A cell stretches its table, so the spare width goes to empty cells on either side.
std::string centred(const std::string& table) {
  return R"(<table border="0" cellspacing="0" cellpadding="0"><tr><td></td><td>)" + table +
         "</td><td></td></tr></table>";
}

/// The keys of the marks that any kind of picture may have.
std::vector<std::string> common_keys(const ExportContext& context) {
  using Vertex = Diagram::Vertex;
  const Diagram& graph = context.graph;
  const auto any = [&](auto has) { return std::ranges::any_of(graph.vertices, has); };
  const detail::Abilities can = context.space.abilities();
  const bool has_scenes = graph.kind != GraphKind::board && graph.kind != GraphKind::map;
  std::vector<std::string> keys;
  if (graph.kind != GraphKind::solution &&
      any([](const Vertex& v) { return v.on_solution && !v.in_loop; })) {
    keys.push_back(key(colour::solution, "━━",
                       context.answer.loop                   ? "before the loop"
                       : context.question.ask == Ask::follow ? "the way taken"
                                                             : "solution"));
  }
  if (any(&Vertex::in_loop)) keys.push_back(key(colour::loop, "══", "the loop"));
  if (has_scenes && can.position) keys.push_back(key(colour::head, "■", "position"));
  if (has_scenes && can.visited) keys.push_back(key(colour::visited, "■", "visited"));
  if (any(&Vertex::ghost)) keys.push_back(key(colour::ghost, "╍╍", "saved by the pruners"));
  if (graph.kind != GraphKind::map && any(&Vertex::unfinished)) {
    keys.push_back(key(colour::text, "…", "successors left out"));
  }
  return keys;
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

}  // namespace

std::string key(std::string_view ink, std::string_view sign, std::string_view meaning) {
  return font(attribute("color", ink), sign, true) + html(" ") + html(meaning);
}

std::string scale_legend(const colour::Scale& scale, std::string_view first,
                         std::string_view last) {
  const long swatches = std::min(scale.last, 15L);
  std::string cells = "<td>" + html(first) + " </td>";
  for (long swatch = 0; swatch <= swatches; ++swatch) {
    cells += "<td" + attribute("bgcolor", scale(swatch * scale.last / std::max(swatches, 1L))) +
             ">   </td>";
  }
  return centred(R"(<table border="0" cellspacing="0" cellpadding="2"><tr>)" + cells + "<td> " +
                 html(last) + "</td></tr></table>");
}

void write_opening(std::ostream& out, const ExportContext& context, Size drawing,
                   const Legend& legend) {
  const double zoom = std::max(1.0, 0.85 / drawing.scale_on_slide());
  const auto points = [&](double size) { return std::to_string(std::lround(size * zoom)); };
  const std::string title = context.title();
  const std::string summary = abridged(context.summary(), longest_summary);
  std::vector<std::string> rows{font(attribute("point-size", points(22)), title, true),
                                font(attribute("point-size", points(16)), summary),
                                font(attribute("color", colour::warning), context.warning(), true)};
  std::vector<std::string> keys = common_keys(context);
  keys.insert(keys.end(), legend.keys.begin(), legend.keys.end());
  for (std::size_t place = 0; place != keys.size(); ++place) {
    if (place % keys_in_a_row == 0) rows.emplace_back();
    rows.back().append(rows.back().empty() ? "" : "     ").append(keys[place]);
  }
  rows.insert(rows.end(), {legend.table, cut_legend(context)});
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
      << attribute("pad", number(margin.width / 72) + ',' + number(margin.height / 72))
      << " label=<\n"
      << R"(<table border="0" cellspacing="0" cellpadding="3">)" << '\n';
  for (const std::string& content : rows) out << row(content);
  out << "<tr><td" << attribute("height", points(12)) << "></td></tr></table>>];\n"
      << R"(node [shape=box style="rounded,filled" fillcolor=white fontsize=12)" << lettering
      << attribute("color", colour::line) << "];\n"
      << "edge [fontsize=13 arrowsize=0.8" << lettering << attribute("color", colour::line)
      << "];\n";
}

}  // namespace statewalk::driver::dot
