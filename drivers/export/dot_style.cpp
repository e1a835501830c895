#include "export/dot_style.hpp"

#include <algorithm>
#include <ostream>
#include <vector>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver::dot {
namespace {

/// GraphViz 2.43 cannot read a token longer than 16 KiB. So long text gets a line break after this
/// many bytes, which splits the token and does not show in the picture.
constexpr std::size_t longest_run = 2000;

std::string row(const std::string& content, std::string_view align = "center") {
  return "<tr><td" + attribute("align", align) + '>' + content + "</td></tr>\n";
}

std::string key(std::string_view ink, std::string_view sign, std::string_view meaning) {
  return font(attribute("color", ink), sign, true) + html(" ") + html(meaning);
}

/// One line that explains each mark that the picture uses.
std::string marks(const ExportContext& context) {
  using Vertex = Diagram::Vertex;
  const auto any = [&](auto has) { return std::ranges::any_of(context.graph.vertices, has); };
  const detail::Abilities can = context.space.abilities();
  const bool little_boards = context.graph.kind != GraphKind::board;
  std::vector<std::string> keys;
  if (any([](const Vertex& v) { return v.on_solution && !v.in_loop; })) {
    keys.push_back(key(colour::solution, "━━",
                       context.answer.loop                   ? "before the loop"
                       : context.question.ask == Ask::follow ? "the way taken"
                                                             : "solution"));
  }
  if (any(&Vertex::in_loop)) keys.push_back(key(colour::loop, "══", "the loop"));
  if (little_boards && can.position) keys.push_back(key(colour::head, "■", "position"));
  if (little_boards && can.visited) keys.push_back(key(colour::visited, "■", "visited"));
  if (context.graph.kind == GraphKind::search && any([](const Vertex& v) {
        return !v.entered && !v.ghost && !v.on_solution && v.cut_by.empty();
      })) {
    keys.push_back(key(colour::line, "┈┈", "never entered"));
  }
  if (any(&Vertex::ghost)) keys.push_back(key(colour::ghost, "╍╍", "saved by the pruners"));
  if (any(&Vertex::unfinished)) keys.push_back(key(colour::text, "…", "successors left out"));
  std::string line;
  for (const std::string& each : keys) line.append(line.empty() ? "" : "     ").append(each);
  return line;
}

std::string cut_legend(const ExportContext& context) {
  std::string rows;
  for (const CutKind& cut : context.cuts()) {
    if (cut.nodes == 0) continue;
    rows += "<tr><td" + attribute("bgcolor", cut.tint) + attribute("color", cut.ink) +
            R"( border="1" align="left">)" +
            font(attribute("color", cut.ink), "✕ " + std::string(cut.pruner), true) +
            R"(</td><td align="right">)" + detail::counted(cut.nodes, "node") +
            (cut.reason.empty() ? "" : ":") + R"(</td><td align="left">)" + html(cut.reason) +
            "</td></tr>\n";
  }
  if (rows.empty()) return rows;
  // A cell stretches its table, so the spare width goes to empty cells on either side.
  return R"(<table border="0" cellspacing="0" cellpadding="0"><tr><td></td><td>)"
         R"(<table border="0" cellspacing="3" cellpadding="3">)" +
         rows + "</table></td><td></td></tr></table>";
}

}  // namespace

// Boost's escape_dot_string leaves backslashes and entities for GraphViz to interpret.
std::string quote(std::string_view text, bool flush_left) {
  std::string result = "\"";
  std::size_t run = 0;
  for (const char byte : printable(text)) {
    if (++run % longest_run == 0) result += "\\\n";
    if (byte == '\n') {
      result += flush_left ? "\\l" : "\\n";
    } else if (byte == '&') {
      result += "&amp;";
    } else {
      if (byte == '"' || byte == '\\') result += '\\';
      result += byte;
    }
  }
  if (flush_left && !text.ends_with('\n')) result += "\\l";
  return result + '"';
}

std::string html(std::string_view text) {
  std::string result;
  std::size_t run = 0;
  for (const char byte : printable(text)) {
    if (++run >= longest_run && !detail::continues_character(byte)) {
      result += '\n';
      run = 0;
    }
    switch (byte) {
      case '&':
        result += "&amp;";
        break;
      case '<':
        result += "&lt;";
        break;
      case '>':
        result += "&gt;";
        break;
      case ']':  // GraphViz 2.43 takes one at the end of a label for part of its own markup.
        result += "&#93;";
        break;
      case '\\':
        result += "\\\\";
        break;
      case '\t':
        result += ' ';
        break;
      case '\n':
        result += "<br align=\"left\"/>\n";
        break;
      default:
        result += byte;
    }
  }
  return result;
}

std::string font(std::string_view attributes, std::string_view text, bool bold) {
  if (text.empty()) return "";
  return "<font" + std::string(attributes) + (bold ? "><b>" : ">") + html(text) +
         (bold ? "</b></font>" : "</font>");
}

std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value) += '"';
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

void write_opening(std::ostream& out, const ExportContext& context) {
  const std::string lettering =
      attribute("fontname", "Helvetica") + attribute("fontcolor", colour::text);
  out << "digraph " << name_of(context.graph.kind) << " {\n"
      << "graph [pad=0.25 fontsize=14 labelloc=t" << lettering << " label=<\n"
      << R"(<table border="0" cellspacing="0" cellpadding="3">)" << '\n'
      << row(font(R"( point-size="22")", context.title(), true))
      << row(font(R"( point-size="16")", context.summary()));
  for (const std::string& part : {font(R"( color="#b91c1c")", context.warning(), true),
                                  marks(context), cut_legend(context)}) {
    if (!part.empty()) out << row(part);
  }
  out << R"(<tr><td height="12"></td></tr></table>>];)" << '\n'
      << R"(node [shape=box style="rounded,filled" fillcolor=white fontsize=12)" << lettering
      << attribute("color", colour::line) << "];\n"
      << "edge [fontsize=13 arrowsize=0.8" << lettering << attribute("color", colour::line)
      << "];\n";
}

}  // namespace statewalk::driver::dot
