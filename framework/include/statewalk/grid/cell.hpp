#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <statewalk/grid/detail/number.hpp>

namespace statewalk::detail {
[[noreturn]] void fail_direction(char letter);
}

namespace statewalk::grid {

/// A step on a grid. Rows grow southward and columns eastward.
struct Direction {
  std::int8_t rows = 0;
  std::int8_t cols = 0;

  /// The direction of one of `NESW`, `URDL` or `^>v<`. Throws std::invalid_argument for any other.
  static constexpr Direction from_letter(char letter) {
    switch (letter) {
        // clang-format off
      case 'N': case 'U': case '^': return {-1, 0};
      case 'E': case 'R': case '>': return {0, 1};
      case 'S': case 'D': case 'v': return {1, 0};
      case 'W': case 'L': case '<': return {0, -1};
      default: detail::fail_direction(letter);
        // clang-format on
    }
  }

  friend constexpr bool operator==(Direction, Direction) = default;
  constexpr Direction operator-() const {
    return {static_cast<std::int8_t>(-rows), static_cast<std::int8_t>(-cols)};
  }
};

inline constexpr Direction north{-1, 0};
inline constexpr Direction east{0, 1};
inline constexpr Direction south{1, 0};
inline constexpr Direction west{0, -1};

inline constexpr std::array four_ways{north, east, south, west};

/// Clockwise from north, diagonals included.
inline constexpr std::array<Direction, 8> eight_ways{
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

/// Ordered by column, then by row.
inline constexpr std::array<Direction, 8> knight_ways{
    {{-1, -2}, {1, -2}, {-2, -1}, {2, -1}, {-2, 1}, {2, 1}, {-1, 2}, {1, 2}}};

constexpr Direction turn_right(Direction way) {
  return {way.cols, static_cast<std::int8_t>(-way.rows)};
}
constexpr Direction turn_left(Direction way) { return -turn_right(way); }

/// The direction of 'N', 'E', 'S' or 'W'; of any other character, no step at all.
constexpr Direction compass(char letter) {
  return {static_cast<std::int8_t>(int{letter == 'S'} - int{letter == 'N'}),
          static_cast<std::int8_t>(int{letter == 'E'} - int{letter == 'W'})};
}

/// One compass letter for each row and column crossed: "N", "SE", "NNW".
std::string to_string(Direction way);

/// A place on a grid, counted from 0 at the upper left.
struct Cell {
  int row = 0;
  int col = 0;

  friend constexpr auto operator<=>(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell at, Direction way) {
    return {at.row + way.rows, at.col + way.cols};
  }
  friend constexpr Cell operator-(Cell at, Direction way) { return at + -way; }
  constexpr Cell& operator+=(Direction way) { return *this = *this + way; }
  constexpr Cell& operator-=(Direction way) { return *this = *this - way; }
};

/// "(row, column)", counted from 1 as people do.
std::string to_string(Cell at);

constexpr int manhattan(Cell a, Cell b) {
  return (a.row < b.row ? b.row - a.row : a.row - b.row) +
         (a.col < b.col ? b.col - a.col : a.col - b.col);
}

}  // namespace statewalk::grid

namespace statewalk::detail {

/// A Direction times a number. It moves a cell any distance, which a Direction's bytes could not.
struct Displacement {
  constexpr Displacement(grid::Direction way, Number times)
      : rows(static_cast<int>(way.rows * times.value)),
        cols(static_cast<int>(way.cols * times.value)) {}

  /// Throws std::out_of_range if it is too long for a Direction.
  constexpr operator grid::Direction() const {  // NOLINT(google-explicit-constructor)
    const grid::Direction way{static_cast<std::int8_t>(rows), static_cast<std::int8_t>(cols)};
    if (way.rows != rows || way.cols != cols) {
      throw std::out_of_range("a Direction spans at most 127 rows and columns");
    }
    return way;
  }

  friend constexpr bool operator==(Displacement, Displacement) = default;
  friend constexpr grid::Cell operator+(grid::Cell at, Displacement by) {
    return {at.row + by.rows, at.col + by.cols};
  }
  friend constexpr grid::Cell operator-(grid::Cell at, Displacement by) {
    return {at.row - by.rows, at.col - by.cols};
  }
  friend constexpr grid::Cell& operator+=(grid::Cell& at, Displacement by) { return at = at + by; }
  friend constexpr grid::Cell& operator-=(grid::Cell& at, Displacement by) { return at = at - by; }

  int rows;
  int cols;
};

}  // namespace statewalk::detail

namespace statewalk::grid {

/// So many steps one way: `at + east * 3`. The product converts to a Direction.
constexpr detail::Displacement operator*(Direction way, detail::Number times) {
  return {way, times};
}
constexpr detail::Displacement operator*(detail::Number times, Direction way) {
  return {way, times};
}

}  // namespace statewalk::grid
