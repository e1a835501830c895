#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/prune/pruner.hpp>

#include "level.hpp"

namespace statewalk::sokoban {

/// A box that could reach no goal even if it were alone, such as one in a corner, never will.
struct DeadSquare {
  static constexpr std::string_view name = "dead-square";
  static constexpr std::string_view reason = "a box can be pushed to no goal";
  static constexpr auto sound_for = Questions::all;

  static bool cuts(const Level& level, const Position& at, StepsLeft /*left*/) {
    return !at.boxes.is_within(level.lower_bound.live());
  }
};

/// Take a set of boxes, each held along both axes by a wall, by another of the set, or by dead
/// squares on both sides. None can be the first to move, so all must be on goals already.
struct Freeze {
  static constexpr std::string_view name = "freeze";
  static constexpr std::string_view reason = "a box off its goal can never move again";
  static constexpr auto sound_for = Questions::all;

  static bool cuts(const Level& level, const Position& at, StepsLeft left);
};

/// Boxes that are frozen on goals are as good as walls. On the floor that they leave, each other
/// box must still have a way to a goal of its own.
class Blockade {
 public:
  static constexpr std::string_view name = "blockade";
  static constexpr std::string_view reason = "boxes frozen on goals bar the way to another goal";
  static constexpr auto sound_for = Questions::all;

  bool cuts(const Level& level, const Position& at, StepsLeft left);

 private:
  struct Remainder {
    Squares squares;
    LowerBound lower_bound;
  };

  const Remainder& remainder(const Floor& floor, const Position& frozen);

  boost::unordered_flat_map<Position, Remainder> remainders_;
  std::size_t bytes_ = 0;
};

/// A corral is floor that boxes keep the player out of. Taking boxes away never makes a level
/// harder, so keep only the fence. If the player can then neither get in nor put the fence on
/// goals, the position is lost.
class Corral {
 public:
  static constexpr std::string_view name = "corral";
  static constexpr std::string_view reason = "a fence of boxes can be neither opened nor solved";
  static constexpr auto sound_for = Questions::all;

  bool cuts(const Level& level, const Position& at, StepsLeft left);

 private:
  /// By the fence, and the corral's first square.
  boost::unordered_flat_map<std::pair<Position, Square>, bool> is_lost_;
};

}  // namespace statewalk::sokoban
