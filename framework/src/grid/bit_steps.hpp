#pragma once

#include <array>
#include <cstddef>

#include <statewalk/grid/bitboard.hpp>

namespace statewalk::detail {

/// A count for every cell at once, as far as three: the cells that at least so many sets hold.
template <class Cells>
struct Arrivals {
  Cells once{};
  Cells twice{};
  Cells thrice{};

  void add(const Cells& cells) {
    thrice |= twice & cells;
    twice |= once & cells;
    once |= cells;
  }
};

/// The steps of a neighbourhood, taken from a whole set of cells at once. `Cells` is a Bitboard.
template <class Cells, std::size_t MostWays>
class BitSteps {
 public:
  /// Adds a way: a step from each cell of `from` to the cell whose number is `offset` greater.
  void add(int offset, const Cells& from) { ways_[count_++] = {offset, from}; }

  /// Where one step in the `way`-th way leads from `cells`.
  [[nodiscard]] Cells step(std::size_t way, const Cells& cells) const {
    return (cells & ways_[way].from).rotated(ways_[way].offset);
  }

  /// Counts the steps from `cells` that lead to each cell.
  [[nodiscard]] Arrivals<Cells> arrivals(const Cells& cells) const {
    Arrivals<Cells> found;
    // The first four need no test, so the compiler unrolls them. Those that were not added lead
    // nowhere.
    for (std::size_t way = 0; way < 4; ++way) found.add(step(way, cells));
    if constexpr (MostWays > 4) {
      for (std::size_t way = 4; way < count_; ++way) found.add(step(way, cells));
    }
    return found;
  }

  [[nodiscard]] Cells around(const Cells& cells) const { return arrivals(cells).once; }

  /// Spreads from `cells` through `free`, until it covers `wanted` or can go no further.
  [[nodiscard]] Cells flood(Cells cells, const Cells& free, const Cells& wanted) const {
    for (Cells before{}; before != cells && (cells & wanted) != wanted;) {
      before = cells;
      cells = cells | (around(cells) & free);
    }
    return cells;
  }

 private:
  struct Way {
    int offset = 0;
    Cells from{};
  };

  std::array<Way, MostWays> ways_{};
  std::size_t count_ = 0;
};

}  // namespace statewalk::detail
