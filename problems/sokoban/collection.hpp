#pragma once

#include <deque>

#include <statewalk/judge/reader.hpp>

#include "drawing.hpp"

namespace statewalk::sokoban {

/// Finds the levels of a file: rows between titles and comments, or the XML of an .slc file.
class Collection {
 public:
  /// Begins a file.
  void read(judge::Reader& /*in*/) { *this = {}; }
  judge::NextCase find_case(judge::Reader& in);
  /// The level that has been found.
  Drawing take();

 private:
  std::deque<Drawing> found_;
  Drawing begun_;
  bool is_first_line_ = true;
  bool follows_outside_ = false;  // Whether the last line was a row without a wall.
};

}  // namespace statewalk::sokoban
