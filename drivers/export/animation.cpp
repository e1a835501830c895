// A solution as one SVG that plays itself. It has no script, so it also plays as an image.

#include <algorithm>
#include <cmath>
#include <ostream>
#include <sstream>

#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "export/dot_markup.hpp"
#include "export/slide.hpp"

namespace statewalk::driver {
namespace {

using dot::attribute;

constexpr double seconds_a_step = 0.7;
constexpr double longest_play = 60;  // Seconds. A long solution is played faster.
constexpr double seconds_at_the_ends = 1.5;
constexpr int heading_height = 26;
constexpr int title_height = 22;
constexpr int line_height = 15;

std::string attribute(std::string_view name, double value) {
  std::ostringstream text;
  text.precision(9);
  text << value;
  return attribute(name, text.str());
}

std::string text(double x, double y, const std::string& attributes, std::string_view words) {
  if (words.empty()) return "";
  return "<text" + attribute("x", x) + attribute("y", y) + attributes + '>' +
         boost::property_tree::xml_parser::encode_char_entities(printable(words)) + "</text>";
}

std::string rectangle(double x, double y, Size size, const std::string& attributes) {
  return "<rect" + attribute("x", x) + attribute("y", y) + attribute("width", size.width) +
         attribute("height", size.height) + attributes + "/>";
}

/// Covers its own rectangle and no more, so that it can be drawn over another.
std::string tile(const Paint& paint, double x, double y, Size size, int font) {
  const bool is_thin = std::min(size.width, size.height) < 8;
  const std::string_view border = paint.has_changed                       ? colour::changed
                                  : paint.is_piece                        ? colour::wall
                                  : is_thin || paint.fill == colour::wall ? paint.fill
                                                                          : colour::grid;
  const double thickness = paint.has_changed ? 2 : paint.is_piece ? 1 : 0.5;
  const auto inset = [&](Paint::Side side) { return (paint.outline & side) != 0 ? thickness : 0; };
  std::string markup = rectangle(x, y, size, attribute("fill", border));
  if (border != paint.fill) {
    markup += rectangle(x + inset(Paint::left), y + inset(Paint::top),
                        {size.width - inset(Paint::left) - inset(Paint::right),
                         size.height - inset(Paint::top) - inset(Paint::bottom)},
                        attribute("fill", paint.fill));
  }
  return markup + text(x + size.width / 2, y + size.height / 2 + 0.35 * font,
                       attribute("font-size", font) + attribute("fill", paint.ink) +
                           (paint.is_bold ? R"( font-weight="bold")" : ""),
                       paint.glyph);
}

/// The markup of each tile of a frame. The middle of the board's upper edge is at (0, 0).
std::vector<std::string> tiles_of(const Frame& frame, const Metrics& metrics) {
  std::vector<std::string> tiles;
  double y = metrics.headings.empty() ? 0 : Metrics::heading_height;
  for (int row = 0; row != frame.paints.rows(); y += metrics.heights[row++]) {
    double x = -metrics.width / 2.0;
    for (int col = 0; col != frame.paints.cols(); x += metrics.widths[col++]) {
      tiles.push_back(tile(frame.paints[{row, col}], x, y,
                           {1.0 * metrics.widths[col], 1.0 * metrics.heights[row]}, metrics.font));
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
  const std::string title = context.title();
  const std::string warning = context.warning();
  const Size scene = largest_scene(context, crop);
  const Size drawing{
      std::max({scene.width * 1.03,
                5.2 * static_cast<double>(std::max(title.size(), warning.size())), 150.0}),
      scene.height + heading_height + title_height + (warning.empty() ? 0 : line_height) + 12};
  const Size margin = drawing.margins(10);
  const Size whole{std::ceil(drawing.width + 2 * margin.width),
                   std::ceil(drawing.height + 2 * margin.height)};
  constexpr double zoom = 2;  // So that the thinnest line is a pixel.

  out << R"(<svg xmlns="http://www.w3.org/2000/svg")"
      << attribute("width", std::round(whole.width * zoom))
      << attribute("height", std::round(whole.height * zoom))
      << attribute("viewBox", "0 0 " + dot::number(whole.width) + ' ' + dot::number(whole.height))
      << R"( font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle")"
      << R"( shape-rendering="crispEdges")" << attribute("fill", colour::text) << ">\n"
      << rectangle(0, 0, whole, R"( fill="white")") << "\n<g"
      << attribute("transform",
                   "translate(" + dot::number(std::round(whole.width / 2)) + ' ' +
                       dot::number(std::round(margin.height) + title_height + heading_height) + ')')
      << ">\n"
      << text(0, -heading_height - 8, R"( font-size="10")", title)
      << text(0, scene.height + 24, R"( font-size="10")" + attribute("fill", colour::warning),
              warning)
      << rectangle(-scene.width / 2, scene.height + 6, {scene.width, 3},
                   attribute("fill", colour::grid))
      << '\n';

  const auto frames = static_cast<double>(graph.vertices.size());
  const double step = std::min(seconds_a_step, longest_play / frames);
  const double total = frames * step + 2 * seconds_at_the_ends;
  const auto begin_of = [&](VertexId id) {
    return id == 0                       ? 0
           : id == graph.vertices.size() ? 1
                                         : (seconds_at_the_ends + id * step) / total;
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
    out << R"(<g class="frame")" << attribute("visibility", id == 0 ? "visible" : "hidden")
        << R"(><animate attributeName="visibility" calcMode="discrete" repeatCount="indefinite")"
        << R"( values="hidden;visible;hidden" keyTimes="0;)" << begin_of(id) << ';'
        << begin_of(id + 1) << "\" dur=\"" << total << "s\"/>\n";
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
  out << "</g>\n</svg>\n";
}

}  // namespace statewalk::driver
