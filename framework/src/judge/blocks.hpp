#pragma once

// Blocks of ragged rows, for Reader::block and Reader::ragged_grid.

#include <cstdint>
#include <deque>

#include "judge/scanner.hpp"

namespace statewalk::judge {

/// Passes lines up to the first row of a block; false if the file ends first.
bool seek_block(Scanner& in, const Alphabet& cells);

/// What ends a block: any line that is no row by judge::blocks, or only an empty one.
enum class BlockEnd : std::uint8_t { other_line, empty_line };

/// Reads the block that `in` stands at, and lists in `rows` where each of its rows begins.
grid::Grid<char> scan_block(Scanner& in, const Alphabet& alphabet, BlockEnd end,
                            std::deque<Position>& rows);

/// Where column `col` stands of the row that begins at `row`, or the row's end if it is shorter.
Position locate_column(const Window& text, Position row, int col);

}  // namespace statewalk::judge
