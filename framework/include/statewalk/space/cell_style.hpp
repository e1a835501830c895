#pragma once

// How a puzzle's characters look in pictures, on the page and in `play`:
//
//     static cell_style::Legend legend() {
//       return {cell_style::piece('@', "green", "☻", "snake"),
//               cell_style::ground('^', "#d1d5db", "▲", "spikes")};
//     }

#include <string>
#include <utility>
#include <vector>

namespace statewalk::cell_style {

struct Entry {
  char character;
  std::string colour;  ///< "#rrggbb", "#rgb", or a name that docs/reference.md lists.
  std::string glyph;   ///< Written on the cell; it may be empty.
  std::string name;    ///< For the picture's key, which leaves out an entry that has none.
  bool is_piece;
};

/// The characters of `board()` and `draw` that it does not list keep their default looks. An
/// unknown colour, or a character listed twice, is an error of the command that draws.
using Legend = std::vector<Entry>;

/// Something that stands on the board, drawn with an outline. Equal pieces that touch join into
/// one if they have no glyph, or if that is their own letter.
inline Entry piece(char character, std::string colour, std::string glyph = {},
                   std::string name = {}) {
  return {character, std::move(colour), std::move(glyph), std::move(name), true};
}

/// Part of the board itself, drawn with no outline.
inline Entry ground(char character, std::string colour, std::string glyph = {},
                    std::string name = {}) {
  return {character, std::move(colour), std::move(glyph), std::move(name), false};
}

}  // namespace statewalk::cell_style
