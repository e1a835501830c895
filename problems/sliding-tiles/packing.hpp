#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "frame.hpp"

namespace statewalk::tiles {

__extension__ using Word128 = unsigned __int128;

/// A board of at most `Cells` cells in one number, with a field of bits for each cell.
template <int Cells>
struct Packed {
  using Word = std::conditional_t<(Cells <= 16), std::uint64_t, Word128>;
  static constexpr unsigned bits = std::bit_width(unsigned{Cells - 1});

  Word word = 0;

  static Packed of(const Board& board) {
    Packed packed;
    for (std::size_t cell = 0; cell != board.size(); ++cell) {
      packed.word |= static_cast<Word>(board[cell]) << cell * bits;
    }
    return packed;
  }

  [[nodiscard]] Board unpacked(int cells) const {
    Board board(cells);
    for (int cell = 0; cell != cells; ++cell) board[cell] = static_cast<int>(field(cell * bits));
    return board;
  }

  /// The tile whose field begins at bit `shift`.
  [[nodiscard]] unsigned field(unsigned shift) const {
    return static_cast<unsigned>(word >> shift) & ((1U << bits) - 1);
  }

  /// The blank's cell, which is the lowest zero field. When 1 is subtracted from every field, that
  /// is the lowest one whose top bit changes from 0 to 1.
  [[nodiscard]] unsigned blank() const {
    const Word turned_on = (word - ones) & ~word & ones << (bits - 1);
    const auto low = static_cast<std::uint64_t>(turned_on);
    const auto high = static_cast<std::uint64_t>(turned_on >> 32U >> 32U);
    return (Cells <= 16 || low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / bits;
  }

  /// The place of the board among the permutations of its `cells` tiles, in lexicographic order.
  [[nodiscard]] std::uint64_t rank(int cells) const
    requires(Cells <= 16)
  {
    std::uint64_t smaller_left = 0xFEDCBA9876543210;  // For each tile, how many are yet to come.
    std::uint64_t rank = 0;
    std::uint64_t rest = word;
    for (int choices = cells; choices > 1; --choices, rest >>= 4U) {
      const std::uint64_t shift = 4 * (rest & 15U);
      rank = rank * choices + (smaller_left >> shift & 15U);
      smaller_left -= ones << 4U << shift;
    }
    return rank;
  }

  friend bool operator==(Packed, Packed) = default;
  friend std::size_t hash_value(Packed packed) {
    const auto high = static_cast<std::uint64_t>(packed.word >> 32U >> 32U);
    return static_cast<std::uint64_t>(packed.word) + high * 0x9E3779B97F4A7C15U;
  }

 private:
  static constexpr Word ones = [] {
    Word all = 0;
    for (int cell = 0; cell != Cells; ++cell) all |= Word{1} << cell * bits;
    return all;
  }();
};

}  // namespace statewalk::tiles
