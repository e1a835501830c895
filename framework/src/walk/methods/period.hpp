#pragma once

#include <numeric>
#include <span>

#include "walk/methods/junctions.hpp"

namespace statewalk::detail::methods {

/// Every walk is longer than the shortest by a multiple of this; 0 if none is longer at all. A
/// corridor's detour is its length minus the increase in distance from the start between its two
/// ends. Along a walk those increases add up to the target's distance, so the detours add up to the
/// walk's excess over the shortest, and their gcd divides that excess. On open floor the result is
/// 2, which is parity; in a lattice of equal corridors it is twice their length.
inline Depth period_of(const Maze& block, std::span<const Junction> junctions) {
  Depth period = 0;
  for (const Junction& from : junctions) {
    for (const Corridor& corridor : from.corridors) {
      if (!corridor.out || from.place == block.target) continue;
      const Place to = junctions[corridor.to].place;
      if (to == Maze::start) continue;
      period = std::gcd(period, corridor.cells + 1 - (block[to].depth - block[from.place].depth));
    }
  }
  return period;
}

}  // namespace statewalk::detail::methods
