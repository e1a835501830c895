#include <cstdlib>
#include <stdexcept>
#include <string>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/grid/cell.hpp>
#include <statewalk/grid/detail/checked.hpp>

void statewalk::detail::fail_direction(char letter) {
  const bool is_printable = letter >= ' ' && letter <= '~';
  throw std::invalid_argument(
      (is_printable ? std::string{'\'', letter, '\''}
                    : "the byte " + std::to_string(static_cast<unsigned char>(letter))) +
      " is no direction; those are NESW, UDLR and ^v<>");
}

namespace statewalk::grid {

std::string to_string(Direction way) {
  return std::string(std::abs(way.rows), way.rows < 0 ? 'N' : 'S')
      .append(std::abs(way.cols), way.cols < 0 ? 'W' : 'E');
}

std::string to_string(Cell at) {
  return std::string("(") + std::to_string(at.row + 1) + ", " + std::to_string(at.col + 1) + ")";
}

}  // namespace statewalk::grid

namespace statewalk::detail {

void fail_index(int row, int col, int rows, int cols) {
  throw std::out_of_range("Cell{" + std::to_string(row) + ", " + std::to_string(col) +
                          "} is off the " + std::to_string(rows) + " x " + std::to_string(cols) +
                          " grid" + at_debugged_line() + "; test `contains(cell)` before `[cell]`");
}

void fail_level(int level, int levels) {
  throw std::out_of_range("level " + std::to_string(level) + " is outside the volume, which has " +
                          std::to_string(levels) + at_debugged_line() +
                          "; test `contains(cell)` before `[cell]`");
}

}  // namespace statewalk::detail
