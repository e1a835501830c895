#pragma once

#include <stdexcept>

namespace statewalk::judge {

/// Input that breaks a puzzle's format. `what()` is ready to print, less the last line break:
///
///     mazes.txt:7:4: case 2: this row has 3 cells, but the header on line 6 says 4
///       7 | S.X
///         |    ^
class __attribute__((visibility("default"))) InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace statewalk::judge
