#include "export/dot_scene.hpp"

namespace statewalk::driver::dot {
namespace {

std::string_view greyed(const Paint& paint) {
  if (paint.fill == colour::wall) return "#c9ced6";
  return paint.is_piece ? "#dde1e6" : paint.fill == colour::floor ? colour::floor : "#eef0f3";
}

std::string border_of(const Paint& paint, bool is_ghost) {
  if (paint.outline == 0) return R"( border="0")";
  std::string border;
  if (paint.has_changed) {
    border = R"( border="2")" + attribute("color", colour::changed);
  } else if (!is_ghost && (paint.is_piece || paint.fill == colour::wall)) {
    border = attribute("color", colour::wall);
  }
  if (paint.outline == Paint::all_sides) return border;
  std::string sides;
  for (unsigned side = 0; side != 4; ++side) {
    if ((paint.outline >> side & 1U) != 0) sides += "TRBL"[side];
  }
  return border + attribute("sides", sides);
}

std::string little_board(const Scene& scene, const grid::Grid<Paint>& paints, const Crop& crop,
                         bool is_ghost) {
  const Metrics metrics(scene, crop);
  const std::string size = attribute("point-size", std::to_string(metrics.font));
  std::string table = R"(<table border="0" cellborder="1" cellspacing="0" cellpadding="0")" +
                      attribute("color", is_ghost ? "#e5e7eb" : colour::grid) + '>';
  if (!metrics.headings.empty()) {
    table += "<tr>";
    for (const auto& [name, cols] : metrics.headings) {
      table += R"(<td border="0")" + attribute("colspan", std::to_string(cols)) + '>' +
               font(R"( point-size="11")", name) + "</td>";
    }
    table += "</tr>";
  }
  for (int row = 0; row != paints.rows(); ++row) {
    table += "\n<tr>";
    for (int col = 0; col != paints.cols(); ++col) {
      const Paint& paint = paints[{row, col}];
      table += "<td";
      // A row is as high as its highest cell, and a column as wide as its widest.
      if (row == 0) table += attribute("width", std::to_string(metrics.widths[col]));
      if (col == 0) table += attribute("height", std::to_string(metrics.heights[row]));
      const bool is_thin = crop.has_thin_walls && (row % 2 == 0 || col % 2 == 0);
      const std::string_view fill = is_ghost ? greyed(paint) : paint.fill;
      if (is_thin && fill == colour::floor) {
        table += R"( border="0" bgcolor="white")";
      } else {
        table += (paint.look == Tile::Look::gap ? "" : attribute("bgcolor", fill)) +
                 border_of(paint, is_ghost);
      }
      const std::string ink =
          is_ghost || paint.ink == colour::text ? "" : attribute("color", paint.ink);
      table += '>' + font(size + ink, paint.glyph, paint.is_bold) + "</td>";
    }
    table += "</tr>";
  }
  return table + "</table>";
}

}  // namespace

std::string scene_label(const Scene& scene, const grid::Grid<Paint>& paints, const Crop& crop,
                        const Trimmings& trimmings) {
  std::string rows;
  const auto add_line = [&](const std::string& markup) {
    rows += R"(<tr><td colspan="3" cellpadding="2">)" + markup + "</td></tr>";
  };
  if (!trimmings.above.empty()) add_line(trimmings.above);
  // Words wider than the board stretch the empty cells beside it, and leave its tiles square.
  if (paints.size() != 0) {
    rows += "<tr><td></td><td>" + little_board(scene, paints, crop, trimmings.is_ghost) +
            "</td><td></td></tr>";
  }
  if (scene.caption.find('\n') != std::string::npos) {
    add_line(
        font(R"( face="Courier")", scene.caption + (scene.caption.ends_with('\n') ? "" : "\n")));
  } else if (!scene.caption.empty() || rows.empty()) {
    add_line(html(scene.caption));
  }
  if (!trimmings.values.empty()) add_line(trimmings.values);
  if (!trimmings.below.empty()) add_line(trimmings.below);
  return R"(<<table border="0" cellspacing="0" cellpadding="0">)" + rows + "</table>>";
}

}  // namespace statewalk::driver::dot
