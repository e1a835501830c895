#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <statewalk/core/detail/budget.hpp>

#include "walk/methods/junctions.hpp"

namespace statewalk::detail::methods {

/// A set of slots. Each corridor holds a slot while one of its ends is swept and the other is not.
using Slots = std::uint32_t;

/// The most corridors that a sweep can have on its frontier.
inline constexpr int widest_sweep = 32;
/// A sweep this narrow ends in reasonable time whatever it meets.
inline constexpr int narrow_sweep = 16;

/// An order in which to sweep the junctions of a block.
struct Order {
  std::vector<int> junctions;
  int width = 0;      ///< The most corridors on the frontier at once.
  double states = 0;  ///< A rough measure of the work, to compare orders by.
};

/// Orders worth trying, the cheapest first: across the board from each side and corner, room by
/// room, and by distance. There is at least one, though it may be too wide.
/// If the budget stops, the choice is among those met so far.
std::vector<Order> orders_of(const Maze& block, std::span<const Junction> junctions,
                             Budget& budget);

/// What a sweep does at one junction.
struct Stage {
  enum class Role : std::uint8_t { passage, start, target };

  /// A corridor to a junction that is not yet swept.
  struct Opening {
    Corridor corridor;
    Place far_end = nowhere;
    Way way = 0;
    std::uint8_t slot = 0;
  };

  Place place = nowhere;
  Role role = Role::passage;
  bool ends_swept = false;  ///< Whether the start and the target both came earlier.
  Slots closing = 0;        ///< The corridors from swept junctions.
  Slots passing = 0;        ///< The rest of the frontier.
  std::array<Opening, 4> opening{};
  std::uint8_t openings = 0;
  Depth cells_later = 0;  ///< The cells that later stages decide on.

  /// The length gained by visiting the junction: a walk's length is its cells without the start.
  [[nodiscard]] int own_cells() const { return role == Role::start ? 0 : 1; }
};

struct Plan {
  const Maze* block = nullptr;
  std::vector<Stage> stages;
  int width = 0;
};

/// `order` must be no wider than `widest_sweep`, and `block` must outlive the plan.
Plan plan_of(const Maze& block, std::span<const Junction> junctions, const Order& order);

/// The plans for sweeping one block.
class Plans {
 public:
  /// `block` must outlive this.
  Plans(const Maze& block, Budget& budget)
      : block_(&block),
        junctions_(junctions_of(block)),
        orders_(orders_of(block, junctions_, budget)) {}

  [[nodiscard]] std::span<const Junction> junctions() const { return junctions_; }

  /// Of the cheapest order.
  [[nodiscard]] int width() const { return orders_.front().width; }
  [[nodiscard]] bool can_sweep() const { return width() <= widest_sweep; }

  /// Plan 0 is the cheapest; later ones go round all that are worth trying.
  [[nodiscard]] Plan operator[](std::size_t turn) const {
    return plan_of(*block_, junctions_, orders_[turn % orders_.size()]);
  }

 private:
  const Maze* block_;
  std::vector<Junction> junctions_;
  std::vector<Order> orders_;
};

}  // namespace statewalk::detail::methods
