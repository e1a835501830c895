#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <statewalk/core/question.hpp>

#include "floor.hpp"

namespace statewalk::sokoban {

/// Which sides of a lone box the player can walk between. A box on a square that cuts the floor in
/// two, as in a corridor, leaves the player on one side of it.
class Sides {
 public:
  explicit Sides(const Floor& floor);

  /// Names the part of the floor that holds `player` when a box stands on `box`: the way from the
  /// box to one neighbour in that part, always the same.
  [[nodiscard]] Way of(Square box, Square player) const;

 private:
  /// A square's place in a depth-first tree of the floor.
  struct Vertex {
    int entered = -1;
    int left = -1;
    int highest = -1;  ///< The earliest entry that one step from its subtree reaches.
    Way to_parent = 0;
    unsigned cut_off = 0;  ///< A bit for each way to a subtree that has no other way out.
  };

  std::array<int, 4> steps_;
  std::vector<Vertex> tree_;
};

/// The fewest pushes that a position could need if its boxes never got in each other's way.
class LowerBound {
 public:
  explicit LowerBound(const Floor& floor);

  /// The cheapest way to give each box a goal of its own; `unbounded` if there is none.
  [[nodiscard]] Depth operator()(const Squares& boxes, Square player) const;

  /// The squares from which a box can be pushed to some goal.
  [[nodiscard]] const Squares& live() const { return live_; }

  /// Roughly the memory that it holds.
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(int) * (4 * to_nearest_.size() + to_each_.size());
  }

 private:
  [[nodiscard]] std::vector<int> pushes_to(const Floor& floor, const Squares& goals) const;

  Sides sides_;
  Squares live_;
  std::size_t goal_count_ = 0;
  std::vector<int> to_nearest_;  // By square and side.
  std::vector<int> nearest_;     // Which goal that is.
  std::vector<int> to_each_;     // By square, side and goal; empty for a vast level.
};

}  // namespace statewalk::sokoban
