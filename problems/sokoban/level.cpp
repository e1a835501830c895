#include "level.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace statewalk::sokoban {
namespace {

using grid::Cell;
using Map = grid::Grid<char>;

bool is_player(char tile) { return tile == '@' || tile == '+'; }
bool is_box(char tile) { return tile == '$' || tile == '*'; }
bool is_goal(char tile) { return tile == '.' || tile == '*' || tile == '+'; }

Cell find_player(judge::Reader& in, const Drawing& drawing, const Map& map) {
  const auto first = std::ranges::find_if(map, is_player);
  if (first == map.end()) in.fail(drawing.position_of({}), "this level has no player, '@' or '+'");
  if (const auto second = std::find_if(first + 1, map.end(), is_player); second != map.end()) {
    in.fail(drawing.position_of(map.cell(second - map.begin())), "this level has a second player");
  }
  return map.cell(first - map.begin());
}

/// The cells that the player could walk to if there were no boxes.
std::vector<Cell> find_inside(judge::Reader& in, const Drawing& drawing, Map map, Cell player) {
  std::vector<Cell> inside{player};
  map[player] = '#';
  for (std::size_t i = 0; i < inside.size(); ++i) {
    for (const grid::Direction way : grid::four_ways) {
      const Cell next = inside[i] + way;
      if (!map.contains(next)) {
        in.fail(drawing.position_of(inside[i]),
                "the walls have a gap: the player can walk out of the level here");
      }
      if (std::exchange(map[next], '#') != '#') inside.push_back(next);
    }
  }
  return inside;
}

Floor floor_of(const Map& map, const std::vector<Cell>& inside) {
  const auto [top, bottom] = std::ranges::minmax(inside, {}, &Cell::row);
  const auto [left, right] = std::ranges::minmax(inside, {}, &Cell::col);
  const int stride = right.col - left.col + 2;
  const int size = (bottom.row - top.row + 1) * stride;
  Floor floor{{top.row, left.col}, stride, size, Squares(size), Squares(size)};
  for (const Cell at : inside) {
    floor.squares.add(floor.square(at));
    if (is_goal(map[at])) floor.goals.add(floor.square(at));
  }
  return floor;
}

}  // namespace

Level level_of(const Drawing& drawing, judge::Reader& in) {
  Map map = drawing.map();
  const Cell player = find_player(in, drawing, map);
  const auto box_count = std::ranges::count_if(map, is_box);
  if (const auto goal_count = std::ranges::count_if(map, is_goal); goal_count != box_count) {
    in.fail(drawing.position_of({}), "this level has " + std::to_string(box_count) +
                                         " box(es) but " + std::to_string(goal_count) + " goal(s)");
  }
  const std::vector<Cell> inside = find_inside(in, drawing, map, player);
  Floor floor = floor_of(map, inside);

  Squares boxes(floor.size);
  const auto is_unmatched = [](char tile) { return is_box(tile) != is_goal(tile); };
  auto unmatched_outside = std::ranges::count_if(map, is_unmatched);
  for (const Cell at : inside) {
    if (is_box(map[at])) boxes.add(floor.square(at));
    if (is_unmatched(map[at])) --unmatched_outside;
  }
  Position start(floor, std::move(boxes), floor.square(player));
  LowerBound lower_bound(floor);
  return {std::move(map), std::move(floor), std::move(start), std::move(lower_bound),
          unmatched_outside != 0};
}

Map xsb(const Level& level, const Position& at) {
  Map map = level.map;
  level.floor.squares.for_each([&](Square square) {
    const std::string_view tiles = level.floor.goals.has(square) ? ".*+" : " $@";
    map[level.floor.cell(square)] = tiles[square == at.player ? 2 : at.boxes.has(square) ? 1 : 0];
  });
  return map;
}

std::string lurd(const Level& level, const Position& at, Push push) {
  const Floor& floor = level.floor;
  // Spreads from the square behind the box, so that each square learns its way there.
  const Square behind = push.box - floor.step(push.way);
  Squares unseen = floor.squares - at.boxes;
  unseen.remove(behind);
  std::vector<Way> onward(floor.size);
  std::vector<Square> seen{behind};
  for (std::size_t i = 0; unseen.has(at.player); ++i) {
    for (Way way = 0; way < 4; ++way) {
      const Square from = seen.at(i) - floor.step(way);
      if (!unseen.has(from)) continue;
      unseen.remove(from);
      onward[from] = way;
      seen.push_back(from);
    }
  }
  std::string letters;
  for (Square square = at.player; square != behind; square += floor.step(onward[square])) {
    letters += "urdl"[onward[square]];
  }
  return letters + "URDL"[push.way];
}

detail::NamedMove read_lurd(const Level& level, const Position& at,
                            const detail::NextLetter& next) {
  const Floor& floor = level.floor;
  const auto is_floor = [&](Square square) {
    return square >= 0 && square < floor.size && floor.squares.has(square);
  };
  std::string letters;
  Square player = at.player;
  while (const std::optional<char> letter = next()) {
    letters += *letter;
    const std::size_t place = std::string_view("urdlURDL").find(*letter);
    if (place == std::string_view::npos) return {letters};
    const auto way = static_cast<Way>(place % 4);
    player += floor.step(way);
    if (!is_floor(player)) return {letters};
    if (!at.boxes.has(player)) continue;
    const Square beyond = player + floor.step(way);
    return {is_floor(beyond) && !at.boxes.has(beyond) ? lurd(level, at, {player, way}) : letters};
  }
  return {};
}

}  // namespace statewalk::sokoban
