#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

/// Each throw along the row removes one block, which puts the answer near the limit of ten.
void dig_tunnel(Draft& draft, grid::Grid<char>& map) {
  const int row = draft.between(0, map.rows() - 1);
  const int blocks = draft.between(8, 10);
  for (int col = 0; col < map.cols(); ++col) {
    map[{row, col}] = col >= 2 && col < 2 + blocks ? '1' : '0';
  }
  map[{row, 0}] = '2';
  map[{row, map.cols() - 1}] = '3';
}

void generate(Draft& draft) {
  const int most = draft.chance(30) ? 20 : 7;
  const int cols = draft.extent(2, most);
  const int rows = draft.extent(1, most);
  auto map = draft.grid(rows, cols, '0', "1");
  if (draft.chance(cols > 12 ? 30 : 0)) {
    dig_tunnel(draft, map);
  } else {
    draft.place(map, "23");
  }
  draft << cols << ' ' << rows << '\n';
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) draft << map[{row, col}] << (col + 1 < cols ? ' ' : '\n');
  }
}

}  // namespace

STATEWALK_GENERATOR("curling", generate);
