#include <stdexcept>
#include <string>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/grid/detail/checked.hpp>

namespace statewalk::detail {

using std::to_string;

void fail_index(int row, int col, int rows, int cols) {
  throw std::out_of_range("Cell{" + to_string(row) + ", " + to_string(col) + "} is off the " +
                          to_string(rows) + " x " + to_string(cols) + " grid" + at_debugged_line() +
                          "; test `contains(cell)` before `[cell]`");
}

void fail_level(int level, int levels) {
  throw std::out_of_range("level " + to_string(level) + " is outside the volume, which has " +
                          to_string(levels) + at_debugged_line() +
                          "; test `contains(cell)` before `[cell]`");
}

}  // namespace statewalk::detail
