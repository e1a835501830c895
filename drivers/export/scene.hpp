#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::driver {

struct Tile {
  enum class Look : std::uint8_t { floor, wall, visited, head, loop };

  std::string label{};
  Look look = Look::floor;

  friend auto operator<=>(const Tile&, const Tile&) = default;
};

/// The picture of one state: a small board, and a caption for what the board does not show.
struct Scene {
  grid::Grid<Tile> tiles{};  ///< Of a large board, only the part around the position.
  std::string caption{};
  grid::Cell corner{};  ///< The board's cell under the first tile.
};

Scene scene_of(const detail::Space& space, detail::StateId state);
/// The board, seen from one of its cells.
Scene scene_of(const detail::Space& space, grid::Cell at);

/// With '@' for the position and 'o' for visited cells, unless the problem draws its own states.
std::string text_of(const Scene& scene, const detail::Space& space);

/// What a picture writes on a tile: nothing on plain floor and walls, a dot for the position.
std::string glyph_of(const Tile& tile, const detail::Space& space);

}  // namespace statewalk::driver
