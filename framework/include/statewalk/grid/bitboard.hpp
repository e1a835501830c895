#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <tuple>

#include <statewalk/core/detail/parts.hpp>
#include <statewalk/grid/detail/number.hpp>

namespace statewalk::detail {

/// The set bits of `word`. std::popcount is a library call on plain x86-64.
constexpr int count_bits(std::uint64_t word) {
  word -= word >> 1U & 0x5555555555555555U;
  word = (word & 0x3333333333333333U) + (word >> 2U & 0x3333333333333333U);
  return static_cast<int>(((word + (word >> 4U)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >>
                          56U);
}

}  // namespace statewalk::detail

namespace statewalk::grid {

/// A set of up to 64 × `Words` cells, numbered as by Grid::index. It can be part of a State.
template <std::size_t Words = 1>
class Bitboard {
  /// As detail::Number does, this lets an author's own operators win.
  struct Operand {
    // NOLINTNEXTLINE(google-explicit-constructor)
    constexpr Operand(const Bitboard& cells) : value(cells) {}
    const Bitboard& value;
  };

 public:
  static constexpr std::size_t capacity = 64 * Words;

  [[nodiscard]] constexpr bool test(std::size_t cell) const {
    return (word(cell) & bit(cell)) != 0;
  }
  constexpr void set(std::size_t cell) { word(cell) |= bit(cell); }
  constexpr void flip(std::size_t cell) { word(cell) ^= bit(cell); }
  constexpr void reset(std::size_t cell) { word(cell) &= ~bit(cell); }

  [[nodiscard]] constexpr int count() const {
    int total = 0;
    for (const std::uint64_t each : words_) total += detail::count_bits(each);
    return total;
  }

  /// Calls `visit(cell)` for each cell of the set, in rising order.
  template <class Visit>
  constexpr void for_each(Visit&& visit) const {
    for (std::size_t w = 0; w < Words; ++w) {
      for (std::uint64_t rest = words_[w]; rest != 0; rest &= rest - 1) {
        visit(64 * w + static_cast<std::size_t>(std::countr_zero(rest)));
      }
    }
  }

  /// Moves cell i to (i + `by`) modulo the capacity; `by` may be negative.
  [[nodiscard]] constexpr Bitboard rotated(int by) const {
    Bitboard moved;
    if constexpr (Words == 1) {
      moved.words_[0] = std::rotl(words_[0], static_cast<int>(static_cast<unsigned>(by) % 64));
    } else {
      const unsigned bits = static_cast<unsigned>(by) % 64;
      for (std::size_t w = 0; w < Words; ++w) {
        moved.words_[w] = words_[w] << bits | words_[(w + Words - 1) % Words] >> 1U >> (63 - bits);
      }
      // Whole words move one at a time, which keeps them in registers. A step needs at most one.
      constexpr int size = Words;
      for (int words = (by >> 6) % size; words != 0;) {
        const Bitboard before = moved;
        for (std::size_t w = 0; w < Words; ++w) moved.words_[w] = before.words_[(w + 1) % Words];
        words = (words + 1) % size;
      }
    }
    return moved;
  }

  friend constexpr Bitboard operator&(Bitboard a, const Bitboard& b) {
    for (std::size_t w = 0; w < Words; ++w) a.words_[w] &= b.words_[w];
    return a;
  }
  friend constexpr Bitboard operator|(Bitboard a, const Bitboard& b) {
    for (std::size_t w = 0; w < Words; ++w) a.words_[w] |= b.words_[w];
    return a;
  }
  friend constexpr Bitboard operator^(Operand a, Operand b) {
    Bitboard either = a.value;
    for (std::size_t w = 0; w < Words; ++w) either.words_[w] ^= b.value.words_[w];
    return either;
  }
  /// All the other cells up to the capacity, whether or not the board has them.
  friend constexpr Bitboard operator~(Operand a) {
    Bitboard others = a.value;
    for (std::uint64_t& each : others.words_) each = ~each;
    return others;
  }
  /// Moves cell i to i + `by`, or i - `by`, and drops those that leave the range. `by` may be
  /// negative.
  friend constexpr Bitboard operator<<(Operand a, detail::Number by) {
    return a.value.shifted(by.value);
  }
  friend constexpr Bitboard operator>>(Operand a, detail::Number by) {
    return a.value.shifted(-by.value);
  }

  friend constexpr Bitboard& operator&=(Bitboard& a, Operand b) { return a = a & b.value; }
  friend constexpr Bitboard& operator|=(Bitboard& a, Operand b) { return a = a | b.value; }
  friend constexpr Bitboard& operator^=(Bitboard& a, Operand b) { return a = Operand(a) ^ b; }
  friend constexpr Bitboard& operator<<=(Bitboard& a, detail::Number by) {
    return a = a.shifted(by.value);
  }
  friend constexpr Bitboard& operator>>=(Bitboard& a, detail::Number by) {
    return a = a.shifted(-by.value);
  }

  friend constexpr bool operator==(const Bitboard& a, const Bitboard& b) {
    std::uint64_t differ = 0;
    for (std::size_t w = 0; w < Words; ++w) differ |= a.words_[w] ^ b.words_[w];
    return differ == 0;
  }
  friend auto parts(detail::PartsOf<Bitboard> /*tag*/, Bitboard& board) {
    return std::tie(board.words_);
  }
  friend constexpr std::size_t hash_value(const Bitboard& board) {
    std::uint64_t seed = 0;
    for (const std::uint64_t each : board.words_)
      seed = std::rotl(seed * 0x9E3779B97F4A7C15U, 29) ^ each;
    return seed;
  }

 private:
  [[nodiscard]] constexpr Bitboard shifted(std::int64_t by) const {
    const auto word_or_zero = [&](std::size_t w) { return w < Words ? words_[w] : 0; };
    const auto words = static_cast<std::size_t>(by >> 6);  // Rounded down, and wraps if negative.
    const auto bits = static_cast<unsigned>(by & 63);
    Bitboard moved;
    for (std::size_t w = 0; w < Words; ++w) {
      moved.words_[w] =
          word_or_zero(w - words) << bits | word_or_zero(w - words - 1) >> 1U >> (63 - bits);
    }
    return moved;
  }

  static constexpr std::uint64_t bit(std::size_t cell) { return std::uint64_t{1} << cell % 64; }
  [[nodiscard]] constexpr std::uint64_t word(std::size_t cell) const {
    return words_[Words == 1 ? 0 : cell / 64];
  }
  constexpr std::uint64_t& word(std::size_t cell) { return words_[Words == 1 ? 0 : cell / 64]; }

  std::array<std::uint64_t, Words> words_{};
};

}  // namespace statewalk::grid
