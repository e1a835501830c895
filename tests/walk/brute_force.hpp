#pragma once

// Walks of every kind, and their answers by trying every path.

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "walk/mazes.hpp"

namespace statewalk::test {

using Spelled = std::pair<std::size_t, std::vector<grid::Direction>>;

/// A walk whose visited cells are walls of its board.
class Marked final : public grid::WalkView {
 public:
  Marked(const grid::Walk& walk, grid::Cell head, Depth steps)
      : walk_(walk), head_(head), steps_(steps) {}

  [[nodiscard]] grid::Cell head() const override { return head_; }
  [[nodiscard]] Depth steps_taken() const override { return steps_; }
  [[nodiscard]] bool is_free(grid::Cell at) const override { return walk_.is_open(at); }

 private:
  const grid::Walk& walk_;
  grid::Cell head_;
  Depth steps_;
};

/// Every walk of any length, in the order of the starts and the neighbourhood.
inline std::vector<Spelled> brute_force(grid::Walk walk) {
  std::vector<Spelled> found;
  Spelled path;
  const auto extend = [&](const auto& self, grid::Cell at) -> void {
    if (!walk.target || at == walk.target) found.push_back(path);
    const char cell = std::exchange(walk.board[at], 'X');
    const std::size_t step = path.second.size();
    for (std::size_t w = 0; w < walk.neighbourhood.size(); ++w) {
      if (step < walk.pattern.size() && (walk.pattern[step] >> w & 1U) == 0) continue;
      if (!may_step(walk, at, walk.neighbourhood[w])) continue;
      const Marked so_far(walk, at, std::ssize(path.second));
      if (walk.allows && !walk.allows(so_far, at + walk.neighbourhood[w])) continue;
      path.second.push_back(walk.neighbourhood[w]);
      self(self, at + walk.neighbourhood[w]);
      path.second.pop_back();
    }
    walk.board[at] = cell;
  };
  for (; path.first < walk.starts.size(); ++path.first) extend(extend, walk.starts[path.first]);
  return found;
}

/// Walls the board in, at its lower right, so that it needs a wider bitboard.
inline grid::Walk widened(grid::Walk walk, int side) {
  const grid::Direction shift{static_cast<std::int8_t>(side - walk.board.rows()),
                              static_cast<std::int8_t>(side - walk.board.cols())};
  grid::Grid<char> board(side, side, 'X');
  grid::Grid<grid::Ways> exits(side, side, grid::all_ways);
  for (std::size_t i = 0; i < walk.board.size(); ++i) {
    const grid::Cell at = walk.board.cell(i);
    board[at + shift] = walk.board[at];
    if (walk.exits.size() != 0) exits[at + shift] = walk.exits[at];
  }
  walk.board = board;
  if (walk.exits.size() != 0) walk.exits = exits;
  for (grid::Cell& start : walk.starts) start += shift;
  if (walk.target) *walk.target += shift;
  return walk;
}

/// Any neighbourhood, with or without a target, a pattern, one-way cells and a second start.
inline grid::Walk unusual_walk(unsigned seed) {
  std::mt19937 random(seed);
  const auto one_in = [&](unsigned n) { return random() % n == 0; };
  const auto some_ways = [&] {
    const auto half = random();
    return static_cast<grid::Ways>(half | random());
  };
  const bool kings = seed % 4 == 1;
  grid::Walk walk = random_walk(random, kings ? 2 : 3, 3 + static_cast<int>(random() % 2), 15);
  if (kings) walk.neighbourhood.assign(grid::eight_ways.begin(), grid::eight_ways.end());
  if (seed % 4 == 2) walk.neighbourhood.assign(grid::knight_ways.begin(), grid::knight_ways.end());
  if (seed % 8 == 3) walk.neighbourhood = {{0, 2}, {1, -1}, grid::north, grid::west};
  if (one_in(3)) walk.starts.push_back(*walk.target);
  if (one_in(3)) walk.target.reset();
  if (one_in(3)) walk.pattern = {grid::all_ways, some_ways(), some_ways()};
  if (one_in(3)) {
    std::vector<grid::Ways> exits(walk.board.size());
    std::ranges::generate(exits, some_ways);
    walk.exits = {walk.board.rows(), walk.board.cols(), exits};
  }
  walk.ordered = one_in(4);
  return walk;
}

inline void compare(const grid::Walk& walk, std::vector<Spelled> walks, const Question& question,
                    const Options& options) {
  Depth least = question.ask == Ask::exactly ? question.bound : 0;
  Depth most = question.bound;
  for (const Spelled& one : walks) {
    if (question.ask == Ask::longest) least = std::max(least, std::ssize(one.second));
    if (question.ask == Ask::shortest) most = std::min(most, std::ssize(one.second));
  }
  std::erase_if(walks, [&](const Spelled& one) {
    return std::ssize(one.second) < least || std::ssize(one.second) > most;
  });
  CHECK(solve(walk, question.counted(), options).count == walks.size());
  const auto result = solve(walk, question, options);
  REQUIRE(result.status == (walks.empty() ? Status::unsolvable : Status::solved));
  if (walks.empty()) return;
  const auto place = std::ranges::find(walks, Spelled{result.path.start, result.path.moves});
  CHECK((walk.ordered ? place == walks.begin() : place != walks.end()));
}

}  // namespace statewalk::test
