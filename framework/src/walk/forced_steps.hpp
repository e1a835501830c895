#pragma once

#include <cstddef>

#include "grid/bit_steps.hpp"

namespace statewalk::detail {

/// Constraint propagation for a four-way walk that needs every free cell. Such a walk uses two
/// edges at each cell and one at each of its ends. So a cell that has no more edges than it needs
/// forces them all, and a cell whose forced edges suffice loses its others.
template <class Bits>
class ForcedSteps {
 public:
  /// `steps` has the ways of grid::four_ways. `ends` are two cells, and not among `inner`.
  ForcedSteps(const BitSteps<Bits, 4>& steps, const Bits& inner, const Bits& ends)
      : steps_(steps), inner_(inner), ends_(ends) {}

  /// False only if no walk joins the ends through all the inner cells.
  /// Flattened, which keeps the bitboards in registers.
  [[nodiscard, gnu::flatten]] bool are_consistent() const {
    const Bits cells = inner_ | ends_;
    Edges edges{cells & steps_.step(west, cells), cells & steps_.step(north, cells)};
    while (true) {
      const Arrivals<Bits> degree = degrees(edges);
      if (having_enough(degree) != cells) return false;
      const Edges forced = touching(edges, cells ^ having_too_many(degree));
      const Arrivals<Bits> used = degrees(forced);
      if (having_too_many(used) != Bits{}) return false;
      const Edges spare{edges.across ^ forced.across, edges.down ^ forced.down};
      const Edges lost = touching(spare, having_enough(used));
      if ((lost.across | lost.down) == Bits{}) return true;
      edges = {edges.across ^ lost.across, edges.down ^ lost.down};
    }
  }

 private:
  enum Way : std::size_t { north, east, south, west };

  /// An edge is named by its western or northern cell.
  struct Edges {
    Bits across;
    Bits down;
  };

  [[nodiscard]] Arrivals<Bits> degrees(const Edges& edges) const {
    Arrivals<Bits> degree{edges.across};
    degree.add(edges.down);
    degree.add(steps_.step(east, edges.across));
    degree.add(steps_.step(south, edges.down));
    return degree;
  }

  [[nodiscard]] Bits having_enough(const Arrivals<Bits>& degree) const {
    return (inner_ & degree.twice) | (ends_ & degree.once);
  }
  [[nodiscard]] Bits having_too_many(const Arrivals<Bits>& degree) const {
    return (inner_ & degree.thrice) | (ends_ & degree.twice);
  }

  [[nodiscard]] Edges touching(const Edges& edges, const Bits& cells) const {
    return {edges.across & (cells | steps_.step(west, cells)),
            edges.down & (cells | steps_.step(north, cells))};
  }

  const BitSteps<Bits, 4>& steps_;
  Bits inner_;
  Bits ends_;
};

}  // namespace statewalk::detail
