#include "export/painter.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <optional>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {
namespace {

using grid::Cell;
using Look = Tile::Look;

/// From A to Z, all light enough for dark text. B, G, O, P, R and Y have the colours that they
/// stand for, and A, which is usually the piece to be freed, is red.
constexpr std::array<std::string_view, 26> letter_colours{
    "#f87171", "#60a5fa", "#67e8f9", "#d6b88a", "#bef264", "#f9a8d4", "#4ade80",
    "#fcd34d", "#a5b4fc", "#5eead4", "#fdba74", "#d8b4fe", "#a3b18a", "#94c5e8",
    "#fb923c", "#c084fc", "#e9c9c9", "#fb6f6f", "#b7e4c7", "#cbd5e1", "#e0aaff",
    "#c9ada7", "#90e0ef", "#f4978e", "#fde047", "#c7d66d"};
constexpr std::string_view numbered_tile = "#fde9c0";
constexpr std::string_view box = "#d9a05b";
constexpr std::string_view box_on_goal = "#4ade80";
constexpr std::string_view goal = "#dcfce7";

constexpr std::array<Paint::Side, 4> sides{Paint::top, Paint::right, Paint::bottom, Paint::left};
static_assert(grid::four_ways[0] == grid::north && grid::four_ways[1] == grid::east);

Paint piece(std::string glyph, std::string_view fill) {
  return {.glyph = std::move(glyph), .fill = fill, .is_piece = true, .is_bold = true};
}

std::optional<Paint> sokoban_paint(const std::string& label) {
  if (label == "$") return piece("✕", box);
  if (label == "*") return piece("✕", box_on_goal);
  if (label == "@") return piece("☻", colour::visited);
  if (label == "+") return piece("☻", goal);
  if (label == ".") return Paint{.glyph = "◎", .fill = goal, .ink = colour::solution};
  if (label == "-" || label == "_") return Paint{};
  return std::nullopt;
}

bool is_letter(const std::string& label) {
  return label.size() == 1 && std::isalpha(static_cast<unsigned char>(label[0])) != 0;
}

bool is_number(const std::string& label) {
  return label.find_first_not_of("0123456789") == std::string::npos;
}

/// Joins the piece that has a cell at `first`, and returns its cells.
std::vector<Cell> join(Cell first, const Scene& scene, grid::Grid<Paint>& paints,
                       std::vector<bool>& joined) {
  std::vector<Cell> cells{first};
  joined[paints.index(first)] = true;
  for (std::size_t next = 0; next != cells.size(); ++next) {
    for (std::size_t side = 0; side != sides.size(); ++side) {
      const Cell to = cells[next] + grid::four_ways[side];
      if (!paints.contains(to) || scene.tiles[to] != scene.tiles[first]) continue;
      paints[cells[next]].outline ^= sides[side];
      if (joined[paints.index(to)]) continue;
      joined[paints.index(to)] = true;
      paints[to].glyph.clear();
      cells.push_back(to);
    }
  }
  return cells;
}

void mark_changes(const Scene& scene, const Scene& before, grid::Grid<Paint>& paints) {
  for (std::size_t place = 0; place != paints.size(); ++place) {
    const Cell at = paints.cell(place);
    const Cell then{at.row + scene.corner.row - before.corner.row,
                    at.col + scene.corner.col - before.corner.col};
    if (!before.tiles.contains(then) || before.tiles[then] == scene.tiles[at]) continue;
    Paint& paint = paints[at];
    if (paint.look == Look::visited && before.tiles[then].look == Look::head) continue;
    if (paint.is_piece || (scene.is_drawn && !paint.glyph.empty() && paint.fill != goal) ||
        paint.look == Look::wall) {
      paint.has_changed = true;
    } else if (paint.fill == colour::floor) {
      paint.fill = colour::vacated;
    }
  }
}

}  // namespace

Painter::Painter(const grid::Grid<std::string>& drawing) {
  const auto is_among = [](std::string_view letters) {
    return [letters](const std::string& label) {
      return label.size() == 1 && letters.find(label[0]) != std::string_view::npos;
    };
  };
  if (std::ranges::all_of(drawing, is_among("#.$*@+ -_")) &&
      std::ranges::count_if(drawing, is_among("@+")) == 1 &&
      std::ranges::any_of(drawing, is_among("$*"))) {
    notation_ = Notation::sokoban;
  } else if (std::ranges::none_of(drawing, is_among(". ")) &&
             std::ranges::any_of(drawing, is_among("o")) &&
             std::ranges::any_of(drawing, is_among("A"))) {
    notation_ = Notation::rush_hour;
  }
}

Paint Painter::paint(const Tile& tile, bool is_drawn) const {
  const std::string& label = tile.label;
  if (tile.look == Look::gap) return {.outline = 0};
  if (tile.look == Look::wall || (notation_ == Notation::rush_hour && label == "x")) {
    return {.fill = colour::wall};
  }
  if (notation_ == Notation::sokoban) {
    if (const std::optional<Paint> paint = sokoban_paint(label)) return *paint;
  }
  const bool is_bare = label.empty() || label == " " || label == "." ||
                       (notation_ == Notation::rush_hour && label == "o");
  const bool is_disc = is_drawn && label == "o";
  const std::string glyph = is_bare ? "" : is_disc ? "●" : label;
  if (tile.look == Look::head) return piece(is_bare ? "●" : glyph, colour::head);
  if (tile.look == Look::visited) return {.glyph = is_bare ? "·" : glyph, .fill = colour::visited};
  if (tile.look == Look::loop) return {.glyph = glyph, .fill = "#f0c4f7"};
  if (is_bare || !is_drawn) return {.glyph = glyph};
  if (is_disc) return {.glyph = glyph, .ink = "#1d4ed8"};
  if (is_letter(label)) return piece(glyph, letter_colours.at(std::toupper(label[0]) - 'A'));
  return is_number(label) ? piece(glyph, numbered_tile) : Paint{.glyph = glyph};
}

grid::Grid<Paint> Painter::operator()(const Scene& scene, const Scene* before) const {
  grid::Grid<Paint> paints(scene.tiles.rows(), scene.tiles.cols());
  std::ranges::transform(scene.tiles, paints.begin(), [&](const Tile& tile) {
    Paint result = paint(tile, scene.is_drawn);
    result.look = tile.look;
    return result;
  });
  if (before != nullptr) mark_changes(scene, *before, paints);
  std::vector<bool> joined(scene.is_drawn ? paints.size() : 0);
  for (std::size_t place = 0; place != joined.size(); ++place) {
    const Cell at = paints.cell(place);
    if (joined[place] || !paints[at].is_piece || !is_letter(scene.tiles[at].label)) continue;
    const std::vector<Cell> cells = join(at, scene, paints, joined);
    const bool has_moved =
        std::ranges::any_of(cells, [&](Cell cell) { return paints[cell].has_changed; });
    for (const Cell cell : cells) paints[cell].has_changed = has_moved;
  }
  return paints;
}

Metrics::Metrics(const Scene& scene, const Crop& crop) {
  constexpr int thin = 3;
  const bool is_large = scene.tiles.size() > 256;
  font = is_large ? 9 : 12;
  const int side = is_large ? 16 : 21;
  int wide = side;
  for (const Tile& tile : scene.tiles) {
    if (tile.label.size() < 2) continue;
    wide = std::max(wide, static_cast<int>(detail::width_of(tile.label)) * font * 7 / 10 + 6);
  }
  for (int row = scene.corner.row; row != scene.corner.row + scene.tiles.rows(); ++row) {
    heights.push_back(crop.has_thin_walls && row % 2 == 0 ? thin : std::min(wide, side + side / 2));
  }
  for (int col = scene.corner.col; col != scene.corner.col + scene.tiles.cols(); ++col) {
    widths.push_back(crop.has_thin_walls && col % 2 == 0 ? thin : wide);
    if (scene.level_pitch == 0) continue;
    const bool is_gap = (col + 1) % scene.level_pitch == 0;
    const std::string name = is_gap ? "" : "level " + std::to_string(col / scene.level_pitch + 1);
    if (headings.empty() || headings.back().name != name) headings.push_back({name, 0});
    ++headings.back().cols;
  }
  // A name would stretch a single column, so there its number must do.
  for (Heading& heading : headings) {
    if (heading.cols * wide < 40) heading.name.erase(0, heading.name.find(' ') + 1);
  }
  width = std::accumulate(widths.begin(), widths.end(), 0);
  height = std::accumulate(heights.begin(), heights.end(), headings.empty() ? 0 : heading_height);
}

}  // namespace statewalk::driver
