#pragma once

// The XML format of level collections, usually saved as .slc.

#include <deque>
#include <string>
#include <string_view>

#include "drawing.hpp"

namespace statewalk::sokoban {

/// Whether a file that begins with this line is XML.
bool is_slc(std::string_view first_line);

/// Reads the rest of the file after `first_line`, which is the line read last.
std::deque<Drawing> read_slc(judge::Reader& in, const std::string& first_line);

}  // namespace statewalk::sokoban
