#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "walk/methods/plan.hpp"

namespace statewalk::detail::methods {

/// Bounds the length that the rest of a sweep can still add, for each set of corridors by which a
/// walk crosses the frontier. It solves a relaxed problem exactly, in which separate loops are
/// allowed and add to the length. The relaxation need not know which corridor is joined to which,
/// so it has one number for each subset of the frontier, and fills its tables with loops over
/// adjacent entries.
class LengthBounds {
 public:
  enum class Aim : std::uint8_t { most, least };

  /// The bounds after one stage.
  struct View {
    const std::int16_t* table = nullptr;  ///< Without one, the bound is `ideal`.
    Depth ideal = 0;                      ///< All the cells that are left, or none.
    int sign = 1;

    Depth operator[](Slots used) const {
      return table == nullptr ? ideal : ideal - sign * Depth{table[used]};
    }
  };

  /// The widest frontier that gets tables.
  static constexpr int widest = 22;

  /// Falls back on counting cells unless tables are `wanted` and affordable.
  LengthBounds(const Plan& plan, Aim aim, bool wanted, Budget& budget);

  /// Valid until the next call, and unless the budget has stopped. Where tables are large, only
  /// some are kept and the others are recomputed, so ask for neighbouring stages in turn.
  View after(std::size_t stage);

 private:
  /// For each subset of the frontier, the "miss": by how many cells the best completion differs
  /// from View::ideal. Entries are capped, and a subset with no completion gets the cap too, which
  /// only loosens the bound.
  using Table = std::unique_ptr<std::int16_t[]>;

  /// Works out the table before `stage` from the one after it.
  void fill(std::size_t stage);
  void drop_segment();
  Table fresh_table(const Stage& stage);

  const Plan& plan_;
  Budget& budget_;
  Aim aim_;
  std::vector<Table> tables_;  ///< Entry i is for the frontier before stage i.
  std::vector<Table> spare_;
  std::size_t stride_ = 1;   ///< Every table at a multiple of this is kept...
  std::size_t segment_ = 0;  ///< ...and those from this multiple to the next.
};

}  // namespace statewalk::detail::methods
