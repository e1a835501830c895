#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include <statewalk/core/two_player.hpp>

namespace statewalk::test {

/// A column is `rows` bits from the bottom up, and one more that stays empty.
struct ConnectFour {
  struct State {
    std::uint64_t last_movers = 0;  ///< The discs of the player who has just moved.
    std::uint64_t all = 0;
  };
  using Transition = int;
  int columns;
  int rows;

  static State initial() { return {}; }
  [[nodiscard]] two_player::Verdict verdict(State discs) const {
    for (const int step : {1, rows, rows + 1, rows + 2}) {
      const std::uint64_t pairs = discs.last_movers & discs.last_movers >> step;
      if ((pairs & pairs >> 2 * step) != 0) return two_player::Verdict::lost;
    }
    const bool is_full = std::popcount(discs.all) == columns * rows;
    return is_full ? two_player::Verdict::drawn : two_player::Verdict::open;
  }
  void transitions(State discs, auto&& offer) const {
    for (int column = 0; column != columns; ++column)
      offer(column, (discs.all & bottom(column) << (rows - 1)) == 0);
  }
  [[nodiscard]] State apply(State discs, Transition column) const {
    const std::uint64_t all = discs.all | (discs.all + bottom(column));
    return {all ^ discs.last_movers, all};
  }

  [[nodiscard]] std::uint64_t bottom(int column) const {
    return std::uint64_t{1} << column * (rows + 1);
  }
};

}  // namespace statewalk::test
