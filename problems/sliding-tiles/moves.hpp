#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "packing.hpp"

namespace statewalk::tiles {

/// A slide from one cell of the blank.
struct alignas(4) Move {
  std::uint16_t number = 0;  ///< Four times the blank's cell, plus the slide.
  std::uint16_t shift = 0;   ///< Where the field of the tile that moves begins.

  [[nodiscard]] Slide slide() const { return static_cast<Slide>(number % 4); }

  friend bool operator==(Move, Move) = default;
  friend std::string to_string(Move move) { return to_string(direction(move.slide())); }
};

/// A fixed number of moves. Those that would leave the frame are kept but marked as not allowed, so
/// that offering them all needs no branch.
template <std::size_t Count>
struct Choices {
  std::array<Move, Count> moves{};
  std::array<bool, Count> allowed{};

  void offer_each(auto&& offer) const {
#pragma GCC unroll 4
    for (std::size_t i = 0; i != Count; ++i) offer(moves[i], allowed[i]);
  }
};

/// The moves of a frame, and what each does to a packed board.
template <int Cells>
struct MoveTable {
  using Word = typename Packed<Cells>::Word;

  struct alignas(64) Effect {
    Word carry;                             ///< Adding tile * carry to the board moves the tile.
    std::array<std::int8_t, Cells> change;  ///< In each tile's distance from home.
    Choices<3> onward;
  };

  std::array<Effect, 4 * Cells> effects{};  ///< By the move's number.
  std::array<Choices<4>, Cells> choices{};  ///< By the blank's cell.
  /// From each cell to each tile's home; 0 for the blank.
  std::array<std::array<std::int8_t, Cells>, Cells> distances{};

  explicit MoveTable(const Frame& frame) {
    for (int cell = 0; cell != frame.cells(); ++cell) {
      for (int tile = 1; tile != frame.cells(); ++tile) {
        distances[cell][tile] = static_cast<std::int8_t>(frame.distance(cell, frame.home(tile)));
      }
    }
    for (int blank = 0; blank != frame.cells(); ++blank) {
      for (const Slide slide : slides) add(frame, blank, slide);
    }
    for (int blank = 0; blank != frame.cells(); ++blank) {
      for (const Slide slide : slides) link(frame, blank, slide);
    }
  }

 private:
  void add(const Frame& frame, int blank, Slide slide) {
    constexpr unsigned bits = Packed<Cells>::bits;
    const int from = frame.beside(blank, slide);
    const Move move{static_cast<std::uint16_t>(4 * blank + index(slide)),
                    static_cast<std::uint16_t>(from * bits)};
    choices[blank].moves[index(slide)] = move;
    choices[blank].allowed[index(slide)] = from != blank;
    Effect& effect = effects[move.number];
    effect.carry = (Word{1} << blank * bits) - (Word{1} << move.shift);
    for (int tile = 1; tile != frame.cells(); ++tile) {
      effect.change[tile] =
          static_cast<std::int8_t>(distances[blank][tile] - distances[from][tile]);
    }
  }

  void link(const Frame& frame, int blank, Slide slide) {
    const Choices<4>& next = choices[frame.beside(blank, slide)];
    Choices<3>& onward = effects[4 * blank + index(slide)].onward;
    std::size_t count = 0;
    for (const Slide way : slides) {
      if (way == opposite(slide)) continue;
      onward.moves[count] = next.moves[index(way)];
      onward.allowed[count++] = next.allowed[index(way)];
    }
  }
};

}  // namespace statewalk::tiles
