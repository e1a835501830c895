#include <algorithm>
#include <string>
#include <vector>

#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

constexpr int side = 7;
constexpr int steps = side * side - 1;
constexpr std::string_view letters = "URDL";  // In the order of grid::four_ways.

/// A random walk through every cell, which nearly always ends in the lower left corner. It starts
/// as a row-by-row zigzag and is shuffled by backbite moves: link the last cell to a random
/// neighbour, and reverse the part of the walk after that neighbour.
std::vector<grid::Cell> full_walk(Draft& draft) {
  std::vector<grid::Cell> walk;
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) walk.push_back({row, row % 2 == 0 ? col : side - 1 - col});
  }
  for (int bites = 0; bites < 100 || (bites < 1000 && walk.back() != grid::Cell{side - 1, 0});
       ++bites) {
    const auto joined = std::ranges::find(walk, walk.back() + draft.pick(grid::four_ways));
    if (joined != walk.end()) std::reverse(joined + 1, walk.end());
  }
  return walk;
}

/// Random letters match no walk, so the pattern is a real walk with some of its letters hidden.
void generate(Draft& draft) {
  if (draft.chance(1)) {
    draft << std::string(steps, '?');
    return;
  }
  std::string pattern(steps, ' ');
  for (int hidden = std::min(draft.extent(0, 36), steps); hidden > 0; --hidden) {
    std::size_t at = draft.between(0, steps - 1);
    while (pattern[at] == '?') at = (at + 1) % steps;
    pattern[at] = '?';
  }
  if (draft.chance(15)) {
    const int spoiled = draft.between(0, steps - 1);
    pattern[spoiled] = draft.pick(letters);
  }
  const std::vector<grid::Cell> walk = full_walk(draft);
  for (int step = 0; step < steps; ++step) {
    for (std::size_t way = 0; way < letters.size() && pattern[step] == ' '; ++way) {
      if (walk[step] + grid::four_ways.at(way) == walk[step + 1]) pattern[step] = letters[way];
    }
  }
  draft << pattern;
}

}  // namespace

STATEWALK_GENERATOR("grid-paths", generate);
