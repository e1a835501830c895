#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

#include <statewalk/grid/bitboard.hpp>

namespace statewalk::detail {

/// The steps of a neighbourhood, taken from a whole set of cells at once. `Cells` is a Bitboard or
/// a machine word, with cells numbered as by Grid::index.
template <class Cells, std::size_t MostWays>
class BitSteps {
 public:
  /// Adds a way: a step from each cell of `from` to the cell whose number is `offset` greater.
  void add(int offset, const Cells& from) { ways_[count_++] = {offset, from}; }

  /// Where one step in the `way`-th way leads from `cells`.
  [[nodiscard]] Cells step(std::size_t way, const Cells& cells) const {
    const Cells leaving = cells & ways_[way].from;
    if constexpr (std::is_integral_v<Cells>) {
      return std::rotl(leaving, static_cast<int>(static_cast<unsigned>(ways_[way].offset) % 64));
    } else {
      return leaving.rotated(ways_[way].offset);
    }
  }

  /// The cells that are one step from at least one, two and three of some cells.
  struct Arrivals {
    Cells once{};
    Cells twice{};
    Cells thrice{};
  };
  [[nodiscard, gnu::always_inline]] Arrivals arrivals(const Cells& cells) const {
    Arrivals found;
    const auto arrive = [&](std::size_t way) __attribute__((always_inline)) {
      const Cells next = step(way, cells);
      found = {found.once | next, found.twice | (found.once & next),
               found.thrice | (found.twice & next)};
    };
    // The first four are unrolled. Those that were not added lead nowhere.
#pragma GCC unroll 4
    for (std::size_t way = 0; way < 4; ++way) arrive(way);
    if constexpr (MostWays > 4) {
      for (std::size_t way = 4; way < count_; ++way) arrive(way);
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
