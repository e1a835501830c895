#include "export/svg.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <sstream>

#include <boost/property_tree/detail/xml_parser_utils.hpp>

namespace statewalk::driver::svg {
namespace {

constexpr double row_height = 17;
constexpr double swatch = 13;

/// A generous guess.
double text_width(std::string_view words, double font) {
  return 0.56 * font * static_cast<double>(detail::width_of(words));
}

/// One line over the drawing, from x = 0 and on the baseline y = 0.
struct Row {
  std::string markup{};
  double width = 0;
};

std::vector<Row> heading_rows(const ExportContext& context, const std::vector<Key>& keys,
                              double widest) {
  std::vector<Row> rows;
  const auto add = [&](const std::string& words, double font, const std::string& attributes) {
    for (const std::string& line : detail::lines_of(words)) {
      const double width = text_width(line, font);
      rows.push_back({text(width / 2, 0, attribute("font-size", font) + attributes, line), width});
    }
  };
  add(context.title(), 13, R"( font-weight="bold")");
  add(context.summary(), 10, "");
  add(context.caveat(), 10, attribute("fill", colour::warning));
  for (const Key& key : keys) {
    const double width = swatch + text_width(key.name, 10) + 12;
    if (&key == keys.data() || rows.back().width + width > widest) rows.emplace_back();
    Row& row = rows.back();
    const double font = key.paint.outline == 0 ? swatch : 8;  // A bare mark has more room.
    row.markup +=
        tile(key.paint, row.width + 4, -10, {swatch, swatch}, font) +
        text(row.width + swatch + 7, 0, R"( font-size="10" text-anchor="start")", key.name);
    row.width += width;
  }
  return rows;
}

}  // namespace

std::string attribute(std::string_view name, double value) {
  std::ostringstream digits;
  digits.precision(9);
  digits << value;
  return attribute(name, digits.str());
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

std::string tile(const Paint& paint, double x, double y, Size size, double font) {
  const bool is_thin = std::min(size.width, size.height) < 8;
  const std::string_view border = paint.has_changed()                     ? paint.change_mark
                                  : paint.is_piece                        ? colour::wall
                                  : is_thin || paint.fill == colour::wall ? paint.fill
                                                                          : colour::grid;
  const double thickness = paint.has_changed() ? (is_thin ? 1 : 2.5) : paint.is_piece ? 1 : 0.5;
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

std::string group(std::string_view name, double begin, double end, double total, bool still) {
  std::ostringstream markup;
  markup << "<g" << attribute("class", name)
         << attribute("visibility", still ? "visible" : "hidden")
         << R"(><animate attributeName="visibility" calcMode="discrete" repeatCount="indefinite")"
         << R"( values="hidden;visible;hidden" keyTimes="0;)" << begin / total << ';' << end / total
         << "\" dur=\"" << total << "s\"/>\n";
  return markup.str();
}

void open(std::ostream& out, const ExportContext& context, Size drawing,
          const std::vector<Key>& keys) {
  const std::vector<Row> rows = heading_rows(context, keys, std::max(drawing.width, 260.0));
  const double heading = row_height * static_cast<double>(rows.size()) + 26;
  Size content{std::max(drawing.width * 1.03, 150.0), heading + drawing.height};
  for (const Row& row : rows) content.width = std::max(content.width, row.width);
  const Size margin = content.margins(10);
  const Size whole{std::ceil(content.width + 2 * margin.width),
                   std::ceil(content.height + 2 * margin.height)};
  constexpr double zoom = 2;  // So that the thinnest line is a pixel.
  const auto moved_to = [](double x, double y) {
    return "<g transform=\"translate(" + dot::number(std::round(x)) + ' ' +
           dot::number(std::round(y)) + ")\">";
  };

  out << R"(<svg xmlns="http://www.w3.org/2000/svg")" << attribute("width", whole.width * zoom)
      << attribute("height", whole.height * zoom)
      << attribute("viewBox", "0 0 " + dot::number(whole.width) + ' ' + dot::number(whole.height))
      << R"( font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle")"
      << R"( shape-rendering="crispEdges")" << attribute("fill", colour::text) << ">\n"
      << rectangle(0, 0, whole, R"( fill="white")") << '\n';
  double y = margin.height - 5;
  for (const Row& row : rows)
    out << moved_to((whole.width - row.width) / 2, y += row_height) << row.markup << "</g>\n";
  out << moved_to(whole.width / 2, margin.height + heading) << '\n';
}

}  // namespace statewalk::driver::svg
