#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include <statewalk/grid/cell.hpp>

#include "squares.hpp"

namespace statewalk::sokoban {

/// An index into grid::four_ways.
using Way = int;

constexpr Way opposite(Way way) { return way ^ 2; }

/// What never moves: the squares inside the walls, and the goals among them. Each row ends with a
/// square that is not floor, so no step wraps round.
struct Floor {
  grid::Cell origin;  ///< Of square 0.
  int stride = 0;
  int size = 0;
  Squares squares;
  Squares goals;

  [[nodiscard]] int step(Way way) const { return std::array{-stride, 1, stride, -1}[way]; }

  [[nodiscard]] Square square(grid::Cell at) const {
    return (at.row - origin.row) * stride + at.col - origin.col;
  }
  [[nodiscard]] grid::Cell cell(Square at) const {
    return {origin.row + at / stride, origin.col + at % stride};
  }

  /// Where the player can walk.
  [[nodiscard]] Squares reach(Square player, const Squares& boxes) const {
    return (squares - boxes).region_of(player, stride);
  }
};

/// The boxes and the player. Walking is free, so positions are equal if the player can walk from
/// one to the other; where it really stands matters only for spelling the moves.
struct Position {
  Squares boxes;
  Square player = 0;
  Square region = 0;  ///< The first square that the player can reach.

  Position(const Floor& floor, Squares placed, Square at)
      : boxes(std::move(placed)), player(at), region(floor.reach(at, boxes).first()) {}

  friend bool operator==(const Position& a, const Position& b) {
    return a.region == b.region && a.boxes == b.boxes;
  }
  friend std::size_t hash_value(const Position& at) { return hash_value(at.boxes) + at.region; }
};

struct Push {
  Square box = 0;
  Way way = 0;
};

/// Calls `offer(push)` for each push that the player can walk up to and that ends in `allowed`.
void for_each_push(const Floor& floor, const Position& at, const Squares& allowed, auto&& offer) {
  const Squares reach = floor.reach(at.player, at.boxes);
  const Squares free = allowed - at.boxes;
  for (Way way = 0; way < 4; ++way) {
    const int step = floor.step(way);
    (at.boxes & reach.before(-step) & free.before(step)).for_each([&](Square box) {
      offer(Push{box, way});
    });
  }
}

}  // namespace statewalk::sokoban
