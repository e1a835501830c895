#include <algorithm>
#include <string>
#include <vector>

#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

struct Level {
  grid::Grid<char> room;  // Walls, floor and goals, without the outer wall.
  std::vector<grid::Cell> boxes;
  grid::Cell player;

  [[nodiscard]] bool has_box(grid::Cell at) const { return std::ranges::count(boxes, at) > 0; }
  [[nodiscard]] bool is_free(grid::Cell at) const {
    return room.contains(at) && room[at] != '#' && !has_box(at);
  }

  /// A move played backward: the player steps, and drags along any box behind.
  void pull(grid::Direction way) {
    if (!is_free(player + way)) return;
    std::ranges::replace(boxes, player - way, player);
    player += way;
  }

  [[nodiscard]] char letter(grid::Cell at) const {
    if (!room.contains(at)) return '#';
    const bool on_goal = room[at] == '.';
    if (at == player) return on_goal ? '+' : '@';
    if (has_box(at)) return on_goal ? '*' : '$';
    return room[at];
  }
};

/// Most levels are played backward from their goals, and so can be solved. In the rest a box is
/// then moved at random, often to where it is stuck.
void generate(Draft& draft) {
  const int rows = draft.extent(2, 6);
  const int cols = draft.extent(3, 7);
  const int boxes = draft.between(1, std::min(rows * cols / 4, 4));
  Level level{draft.grid(rows, cols, ' ', "# "), {}, {}};
  draft.place(level.room, '@' + std::string(boxes, '.'));
  level.boxes = level.room.find_all('.');
  level.player = level.room.find('@');
  level.room[level.player] = ' ';

  const bool displace = draft.chance(25);
  const grid::Cell stray{draft.between(0, rows - 1), draft.between(0, cols - 1)};
  for (int moves = 10 * draft.between(2, 12); moves > 0; --moves) {
    level.pull(draft.pick(grid::four_ways));
  }
  if (displace && level.is_free(stray) && stray != level.player) level.boxes.front() = stray;

  for (int row = -1; row <= rows; ++row) {
    for (int col = -1; col <= cols; ++col) draft << level.letter({row, col});
    draft << '\n';
  }
}

}  // namespace

STATEWALK_GENERATOR("sokoban", generate);
