#pragma once

#include <string>

#include <statewalk/grid/grid.hpp>
#include <statewalk/judge/reader.hpp>
#include <statewalk/space/detail/notation.hpp>

#include "drawing.hpp"
#include "floor.hpp"
#include "lower_bound.hpp"

namespace statewalk::sokoban {

struct Level {
  grid::Grid<char> map;  ///< As read, with blanks for the floor.
  Floor floor;
  Position start;
  LowerBound lower_bound;
  /// Whether a box without a goal, or a goal without a box, is walled off from the player.
  bool stranded = false;
};

/// It must have one player, walled in, and as many goals as boxes; `in` reports it if not.
Level level_of(const Drawing& drawing, judge::Reader& in);

/// The level in XSB notation, with the boxes and the player at `at`.
grid::Grid<char> xsb(const Level& level, const Position& at);

/// A shortest walk to the box in small letters, then the push as a capital: "ulR".
std::string lurd(const Level& level, const Position& at, Push push);

/// Reads any walk from `at` and the push that ends it, and names that push as `lurd` does. The
/// level says which steps are pushes, so the case of a letter does not matter.
detail::NamedMove read_lurd(const Level& level, const Position& at, const detail::NextLetter& next);

}  // namespace statewalk::sokoban
