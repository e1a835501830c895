#include "export/painter.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>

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
/// Under any other character of a drawing, which alone would be a speck.
constexpr std::array<std::string_view, 5> symbol_tints{"#fef3c7", "#ede9fe", "#ffe4e6", "#d1fae5",
                                                       "#e2e8f0"};

constexpr std::array<Paint::Side, 4> sides{Paint::top, Paint::right, Paint::bottom, Paint::left};
static_assert(grid::four_ways[0] == grid::north && grid::four_ways[1] == grid::east);

Paint piece(std::string glyph, std::string_view fill) {
  return {.glyph = std::move(glyph), .fill = fill, .is_piece = true, .is_bold = true};
}

/// The legend of Sokoban's or Rush Hour's notation, if `drawing` is in one of them.
cell_style::Legend guess_legend(const grid::Grid<std::string>& drawing) {
  using cell_style::ground;
  const auto is_among = [](std::string_view letters) {
    return [letters](const std::string& label) {
      return label.size() == 1 && letters.find(label[0]) != std::string_view::npos;
    };
  };
  if (std::ranges::all_of(drawing, is_among("#.$*@+ -_")) &&
      std::ranges::count_if(drawing, is_among("@+")) == 1 &&
      std::ranges::any_of(drawing, is_among("$*"))) {
    return {cell_style::piece('@', "#bfdbfe", "☻", "player"),
            cell_style::piece('+', "#dcfce7", "☻"),
            cell_style::piece('$', "#d9a05b", "✕", "box"),
            cell_style::piece('*', "green", "✕", "box on a goal"),
            ground('.', "#dcfce7", "◎", "goal"),
            ground('-', "white"),
            ground('_', "white")};
  }
  if (std::ranges::none_of(drawing, is_among(". ")) &&
      std::ranges::any_of(drawing, is_among("o")) && std::ranges::any_of(drawing, is_among("A"))) {
    return {ground('x', std::string(colour::wall)), ground('o', "white")};
  }
  return {};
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

}  // namespace

Painter::Painter(cell_style::Legend legend, const grid::Grid<std::string>& drawing)
    : legend_(legend.empty() ? guess_legend(drawing) : std::move(legend)) {
  for (cell_style::Entry& entry : legend_) {
    const std::string label(1, entry.character);
    const std::string subject = "the legend gives '" + detail::printable(label) + "' ";
    if (entry_for(label) != &entry) throw std::runtime_error(subject + "two entries");
    const std::optional<std::string> hex = colour::parse(entry.colour);
    if (!hex) {
      throw std::runtime_error(subject + "the colour '" + detail::printable(entry.colour) +
                               "'; write #rrggbb, #rgb or one of " + colour::names());
    }
    entry.colour = *hex;
  }
  // Black, unless that is near a colour of the legend and another is farther from them all.
  constexpr std::array<std::string_view, 3> marks{"#000000", "#ff00ff", "#00ffff"};
  change_mark_ = std::ranges::max(marks, {}, [&](std::string_view mark) {
    double nearest = 100;
    for (const cell_style::Entry& entry : legend_)
      nearest = std::min(nearest, colour::distance(mark, entry.colour));
    return nearest;
  });
}

const cell_style::Entry* Painter::entry_for(const std::string& label) const {
  if (label.size() != 1) return nullptr;
  const auto found = std::ranges::find(legend_, label[0], &cell_style::Entry::character);
  return found == legend_.end() ? nullptr : &*found;
}

Paint Painter::paint(const Tile& tile, bool is_drawn) const {
  const std::string& label = tile.label;
  if (tile.look == Look::gap) return {.outline = 0};
  const cell_style::Entry* const entry = entry_for(label);
  const bool is_marked = tile.look != Look::floor && tile.look != Look::wall;
  // A piece that the puzzle has drawn keeps its look, also where it is the position.
  if (entry != nullptr && (!is_marked || (is_drawn && entry->is_piece))) {
    return {.glyph = entry->glyph,
            .fill = entry->colour,
            .ink = colour::ink_on(entry->colour),
            .is_piece = entry->is_piece,
            .is_bold = true};
  }
  if (tile.look == Look::wall) return {.fill = colour::wall};
  const bool is_disc = is_drawn && label == "o";
  std::string glyph = entry != nullptr ? entry->glyph : is_disc ? "●" : label;
  if (entry == nullptr && (label == " " || label == ".")) glyph.clear();
  const bool is_bare = glyph.empty();
  if (tile.look == Look::head) {
    Paint position = piece(is_bare ? "●" : glyph, colour::head);
    position.ink = colour::floor;
    return position;
  }
  if (tile.look == Look::visited) return {.glyph = is_bare ? "·" : glyph, .fill = colour::visited};
  if (tile.look == Look::loop) return {.glyph = glyph, .fill = "#f0c4f7"};
  if (is_bare || !is_drawn || is_disc) return {.glyph = glyph};
  if (is_letter(label)) return piece(glyph, letter_colours.at(std::toupper(label[0]) - 'A'));
  if (is_number(label)) return piece(glyph, numbered_tile);
  const std::size_t tint = static_cast<unsigned char>(label.back()) % symbol_tints.size();
  return {.glyph = glyph, .fill = symbol_tints.at(tint), .is_bold = true};
}

std::vector<Key> Painter::keys(const std::set<Tile>& tiles, bool is_drawn) const {
  std::vector<Key> result;
  const auto add = [&](const Tile& sample, const std::string& name, auto is_like) {
    if (!name.empty() && std::ranges::any_of(tiles, is_like))
      result.push_back({paint(sample, is_drawn), name, sample});
  };
  for (const cell_style::Entry& entry : legend_) {
    const std::string label(1, entry.character);
    add({label}, entry.name, [&](const Tile& tile) { return tile.label == label; });
  }
  for (const auto& [look, name] : {std::pair(Look::head, "position"), {Look::visited, "visited"}}) {
    const Tile sample{"", look};
    add(sample, name, [&](const Tile& tile) {
      return tile.look == sample.look && paint(tile, is_drawn).fill == paint(sample).fill;
    });
  }
  return result;
}

void Painter::mark_changes(const Scene& scene, const Scene& before,
                           grid::Grid<Paint>& paints) const {
  for (std::size_t place = 0; place != paints.size(); ++place) {
    const Cell at = paints.cell(place);
    const Cell then{at.row + scene.corner.row - before.corner.row,
                    at.col + scene.corner.col - before.corner.col};
    if (!before.tiles.contains(then) || before.tiles[then] == scene.tiles[at]) continue;
    Paint& now = paints[at];
    // Ground that a piece has left was there all along.
    const bool is_uncovered = paint(before.tiles[then], before.is_drawn).is_piece;
    if (!now.is_piece && now.glyph.empty() && now.fill == colour::floor) {
      now.glyph = vacated_mark;
      now.ink = colour::line;
    } else if (now.is_piece || (!is_uncovered && now.look != Look::visited)) {
      now.change_mark = change_mark_;
    }
  }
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
    const std::string& glyph = paints[at].glyph;
    const bool joins = glyph.empty() || (is_letter(glyph) && glyph == scene.tiles[at].label);
    if (joined[place] || !paints[at].is_piece || !joins) continue;
    const std::vector<Cell> cells = join(at, scene, paints, joined);
    if (std::ranges::none_of(cells, [&](Cell cell) { return paints[cell].has_changed(); }))
      continue;
    for (const Cell cell : cells) paints[cell].change_mark = change_mark_;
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
