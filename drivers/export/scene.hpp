#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "export/crop.hpp"

namespace statewalk::driver {

struct Tile {
  enum class Look : std::uint8_t { floor, wall, visited, head, loop, gap };

  std::string label{};
  Look look = Look::floor;

  friend auto operator<=>(const Tile&, const Tile&) = default;
};

/// The picture of one state: a board, and a caption for what the board does not show.
struct Scene {
  grid::Grid<Tile> tiles{};  ///< Of a large board, only a part.
  std::string caption{};
  grid::Cell corner{};    ///< The board's cell under the first tile.
  int level_pitch = 0;    ///< Of a volume: the columns from one level to the next.
  bool is_drawn = false;  ///< By the problem. Otherwise the labels are those of its board.
};

/// Where a large board has no position to centre on, it is cropped to what has changed since the
/// state `before`.
Scene scene_of(const detail::Space& space, detail::StateId state, const Crop& crop = {},
               std::optional<detail::StateId> before = {});
/// The board, seen from one of its cells.
Scene scene_of(const detail::Space& space, grid::Cell at);

/// The label of a tile in text: '@' for the position and 'o' for a visited cell, unless the problem
/// draws its own states.
std::string text_of(const Tile& tile, const detail::Space& space);
std::string text_of(const Scene& scene, const detail::Space& space);

}  // namespace statewalk::driver
