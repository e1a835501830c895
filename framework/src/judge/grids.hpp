#pragma once

// Rectangular grids. Each function leaves the grid's first cell as the value read last.

#include <cstddef>
#include <functional>
#include <optional>

#include "judge/shape.hpp"

namespace statewalk::judge {

/// All levels of `shape`, one below another.
grid::Grid<char> scan_grid(Scanner& in, const Shape& shape, const Alphabet& alphabet);
grid::Grid<char> scan_bare_grid(Scanner& in, const Alphabet& alphabet);

/// Calls `read_cell` for each cell of a table, which is bare if it has no shape.
Size scan_table(Scanner& in, const std::optional<Shape>& shape,
                const std::function<void()>& read_cell);

/// Where the `index`-th cell stands of the grid that begins at `start`; `start` if that text is
/// gone.
Position locate_cell(const Window& text, Position start, const Alphabet& alphabet,
                     std::size_t index);

}  // namespace statewalk::judge
