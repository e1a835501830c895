#include "play/styled_board.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {
namespace {

/// Terminals give two columns to East Asian characters and to emoji, and none to a variation
/// selector.
std::size_t terminal_columns(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const auto [code, bytes, valid] = detail::first_character(text);
    if (code < 0xfe00 || code > 0xfe0f) columns += code >= 0x2e80 && code != 0xfffd ? 2 : 1;
    text.remove_prefix(bytes);
  }
  return columns;
}

/// Sets the colour of the text, with `layer` 38, or of what is behind it, with 48.
std::string colour_escape(int layer, std::string_view hex) {
  std::string escape = "\033[" + std::to_string(layer) + ";2";
  for (const int channel : colour::channels(hex)) escape += ';' + std::to_string(channel);
  return escape + 'm';
}

}  // namespace

std::string styled_text(const Scene& scene, const Painter& painter, const detail::Space& space,
                        bool in_colour) {
  const auto glyph_of = [&](const Tile& tile) {
    const Paint paint = painter.paint(tile, scene.is_drawn);
    const bool is_enough = in_colour || !paint.glyph.empty();
    return detail::printable(is_enough ? paint.glyph : text_of(tile, space));
  };
  std::size_t width = 2;  // That makes a cell about square.
  for (const Tile& tile : scene.tiles) {
    const std::size_t blank = tile.label.size() > 1 ? 1 : 0;
    width = std::max(width, terminal_columns(glyph_of(tile)) + blank);
  }
  const auto cell = [&](const Tile& tile) {
    std::string glyph = glyph_of(tile);
    glyph.append(width - std::min(width, terminal_columns(glyph)), ' ');
    if (!in_colour || tile.look == Tile::Look::gap) return glyph;
    const Paint paint = painter.paint(tile, scene.is_drawn);
    return colour_escape(48, paint.fill) + colour_escape(38, paint.ink) + glyph + "\033[0m";
  };

  std::string text;
  for (int row = 0; row != scene.tiles.rows(); ++row) {
    for (int col = 0; col != scene.tiles.cols(); ++col) text += cell(scene.tiles[{row, col}]);
    text += '\n';
  }
  if (!scene.caption.empty()) text += detail::printable(scene.caption) + '\n';
  std::string keys;
  for (const Key& key : painter.keys({scene.tiles.begin(), scene.tiles.end()}, scene.is_drawn))
    keys += (keys.empty() ? "\n" : "   ") + cell(key.tile) + ' ' + detail::printable(key.name);
  return text + keys;
}

}  // namespace statewalk::driver
