#pragma once

// Blocks of ragged rows, between lines of any other text: see judge::blocks.

#include <vector>

#include "judge/scanner.hpp"

namespace statewalk::judge {

/// Passes lines up to the first row of a block; false if the file ends first.
bool seek_block(Scanner& in, const Alphabet& cells);

/// Reads the block that `in` stands at, and lists in `rows` where each of its rows begins.
grid::Grid<char> scan_block(Scanner& in, const Alphabet& alphabet, std::vector<Position>& rows);

/// Where column `col` stands of the row that begins at `row`, or the row's end if it is shorter.
Position locate_column(const Window& text, Position row, int col);

}  // namespace statewalk::judge
