#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "grid/methods/plan.hpp"

namespace statewalk::detail::methods {

/// How much length the rest of a sweep can still add, for each set of corridors by which a walk
/// crosses the frontier. It is exact for a looser problem in which separate loops count as well,
/// so it bounds the true one. That problem need not know which corridor is joined to which, so it
/// has one number for each subset of the frontier, and fills its tables in straight runs.
class Outlook {
 public:
  enum class Aim : std::uint8_t { most, least };

  /// The outlook after one stage.
  struct View {
    const std::int16_t* table = nullptr;  ///< If null, `otherwise` holds for every set.
    Depth otherwise = 0;
    int base = 0;
    int sign = 1;

    /// Negative if the corridors cannot be joined up at all.
    Depth operator[](Slots used) const {
      if (table == nullptr) return otherwise;
      return table[used] < 0 ? -1 : sign * (table[used] - base);
    }
  };

  /// The widest frontier that gets tables.
  static constexpr int widest = 22;

  /// Falls back on counting cells unless tables are `wanted` and affordable.
  Outlook(const Plan& plan, Aim aim, bool wanted, Budget& budget);

  /// Valid until the next call, and unless the budget has stopped. Large outlooks keep only some
  /// tables and work the others out again, so ask for neighbouring stages in turn.
  View after(std::size_t stage);

 private:
  using Table = std::unique_ptr<std::int16_t[]>;

  /// Works out the table before `stage` from the one after it.
  void fill(std::size_t stage);
  void drop_segment();

  const Plan& plan_;
  Budget& budget_;
  int sign_;
  int base_;                   ///< What the tables hold for "nothing more"; below 0 is "no way".
  std::vector<Table> tables_;  ///< Entry i is for the frontier before stage i.
  std::vector<Table> spare_;
  std::size_t stride_ = 1;   ///< Every table at a multiple of this is kept...
  std::size_t segment_ = 0;  ///< ...and those from this multiple to the next.
};

}  // namespace statewalk::detail::methods
