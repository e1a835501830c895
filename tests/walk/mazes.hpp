#pragma once

// Random mazes, and plain brute force to hold the methods against.

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <statewalk/grid/walk.hpp>

#include "walk/methods/maze.hpp"

namespace statewalk::test {

/// A walk from 'S' to 'D' among walls 'X'.
inline grid::Walk walk_on(grid::Grid<char> board) {
  const grid::Cell start = board.find('S');
  const grid::Cell target = board.find('D');
  return {.board = std::move(board), .walls = "X", .starts = {start}, .target = target};
}

inline grid::Walk walk_on(const std::vector<std::string>& rows) {
  std::vector<char> cells;
  for (const std::string& row : rows) cells.insert(cells.end(), row.begin(), row.end());
  return walk_on({static_cast<int>(rows.size()), static_cast<int>(rows[0].size()), cells});
}

/// From corner to corner.
inline grid::Walk open_walk(int rows, int cols) {
  grid::Grid<char> board(rows, cols, '.');
  board[{0, 0}] = 'S';
  board[{rows - 1, cols - 1}] = 'D';
  return walk_on(std::move(board));
}

inline grid::Walk random_walk(std::mt19937& random, int rows, int cols, unsigned wall_percent) {
  const std::size_t size = static_cast<std::size_t>(rows) * cols;
  std::vector<char> cells(size);
  for (char& cell : cells) cell = random() % 100 < wall_percent ? 'X' : '.';
  const std::size_t start = random() % size;
  cells[start] = 'S';
  cells[(start + 1 + random() % (size - 1)) % size] = 'D';
  return walk_on({rows, cols, cells});
}

/// Small enough for brute force. One in three has one-way cells, and some of those list their
/// ways in another order.
inline grid::Walk small_walk(unsigned seed) {
  std::mt19937 random(seed);
  const int rows = 1 + static_cast<int>(random() % 8);
  const int cols = 2 + static_cast<int>(random() % 7);
  const unsigned walls = rows * cols <= 25 ? 0 : rows * cols <= 36 ? 15 : 27;
  grid::Walk walk = random_walk(random, rows, cols, walls + static_cast<unsigned>(random() % 15));
  if (seed % 3 != 0) return walk;
  std::vector<grid::Ways> exits(walk.board.size());
  for (grid::Ways& ways : exits) {
    for (unsigned way = 0; way != 4; ++way)
      ways |= static_cast<grid::Ways>(random() % 8 != 0 ? 1U << way : 0);
  }
  walk.exits = {rows, cols, exits};
  if (seed % 2 == 0) std::swap(walk.neighbourhood[0], walk.neighbourhood[3]);
  return walk;
}

inline std::string text_of(const grid::Walk& walk) {
  std::string text;
  for (std::size_t i = 0; i != walk.board.size(); ++i) {
    if (walk.board.cell(i).col == 0) text += '\n';
    text += walk.board[walk.board.cell(i)];
  }
  return text;
}

inline bool may_step(const grid::Walk& walk, grid::Cell from, grid::Direction way) {
  const auto place = std::ranges::find(walk.neighbourhood, way) - walk.neighbourhood.begin();
  return place != std::ssize(walk.neighbourhood) && from != walk.target &&
         walk.is_open(from + way) &&
         (walk.exits.size() == 0 || (walk.exits[from] >> place & 1U) != 0);
}

/// How many walks have each length.
using Census = std::map<Depth, std::uint64_t>;

inline void take_census(grid::Walk& walk, grid::Cell at, Depth steps, Census& census) {
  if (at == walk.target) ++census[steps];
  const char cell = std::exchange(walk.board[at], 'X');
  for (const grid::Direction way : walk.neighbourhood) {
    if (may_step(walk, at, way)) take_census(walk, at + way, steps + 1, census);
  }
  walk.board[at] = cell;
}

inline Census census_of(grid::Walk walk) {
  Census census;
  take_census(walk, walk.starts.front(), 0, census);
  return census;
}

/// Whether `moves` lead from the start to the target by the rules.
inline bool replays(grid::Walk walk, std::span<const grid::Direction> moves) {
  grid::Cell at = walk.starts.front();
  for (const grid::Direction way : moves) {
    if (!may_step(walk, at, way)) return false;
    walk.board[at] = 'X';
    at += way;
  }
  return at == walk.target;
}

inline bool replays(const grid::Walk& walk, const detail::methods::Steps& steps) {
  std::vector<grid::Direction> moves;
  moves.reserve(steps.size());
  for (const auto way : steps) moves.push_back(grid::four_ways[way]);
  return replays(walk, moves);
}

}  // namespace statewalk::test
