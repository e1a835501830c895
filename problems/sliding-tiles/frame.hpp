#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <statewalk/grid/grid.hpp>

namespace statewalk::tiles {

inline constexpr int most_cells = 25;

/// The way that the blank moves.
enum class Slide : std::uint8_t { north, west, east, south };

inline constexpr std::array slides{Slide::north, Slide::west, Slide::east, Slide::south};

constexpr int index(Slide slide) { return static_cast<int>(slide); }
constexpr Slide opposite(Slide slide) { return static_cast<Slide>(3 - index(slide)); }
constexpr grid::Direction direction(Slide slide) {
  return std::array{grid::north, grid::west, grid::east, grid::south}[index(slide)];
}

/// The tile in each cell, row by row. The blank is tile 0.
using Board = std::vector<int>;

/// A puzzle's rectangle and goal. Cells are numbered row by row.
struct Frame {
  int rows = 0;
  int cols = 0;
  bool blank_last = false;

  [[nodiscard]] int cells() const { return rows * cols; }
  [[nodiscard]] grid::Cell place(int cell) const { return {cell / cols, cell % cols}; }
  [[nodiscard]] int distance(int a, int b) const { return manhattan(place(a), place(b)); }

  /// The cell that `tile` has in the goal, and the tile that `cell` has.
  [[nodiscard]] int home(int tile) const {
    return blank_last ? (tile + cells() - 1) % cells() : tile;
  }
  [[nodiscard]] int owner(int cell) const { return blank_last ? (cell + 1) % cells() : cell; }

  /// The next cell that way or, at the edge, `cell` itself.
  [[nodiscard]] int beside(int cell, Slide slide) const {
    const auto [row, col] = place(cell) + direction(slide);
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : cell;
  }

  [[nodiscard]] Board goal() const;
  [[nodiscard]] bool is_solvable(const Board& board) const;
  [[nodiscard]] grid::Grid<std::string> draw(const Board& board) const;
};

}  // namespace statewalk::tiles
