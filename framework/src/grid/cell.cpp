#include <cstdlib>

#include <statewalk/grid/cell.hpp>

namespace statewalk::grid {

std::string to_string(Direction way) {
  return std::string(std::abs(way.rows), way.rows < 0 ? 'N' : 'S')
      .append(std::abs(way.cols), way.cols < 0 ? 'W' : 'E');
}

std::string to_string(Cell at) {
  return std::string("(") + std::to_string(at.row + 1) + ", " + std::to_string(at.col + 1) + ")";
}

}  // namespace statewalk::grid
