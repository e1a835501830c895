// Grid Paths (CSES 1625). How many walks through every cell of a 7×7 grid, from the upper left to
// the lower left corner, match a pattern of moves?

#include <string>
#include <string_view>

#include <statewalk/plugin.hpp>

namespace {

using namespace statewalk;

struct GridPaths {
  static constexpr int side = 7;
  static constexpr Depth steps = side * side - 1;
  static constexpr std::string_view letters = "URDL";  // In the order of grid::four_ways.

  std::string pattern;

  [[nodiscard]] grid::Walk walk() const {
    grid::Walk walk{.board = {side, side, '.'}, .starts = {{0, 0}}, .target = {{side - 1, 0}}};
    for (const char letter : pattern) {
      walk.pattern.push_back(letter == '?' ? grid::all_ways
                                           : static_cast<grid::Ways>(1U << letters.find(letter)));
    }
    return walk;
  }
  static Question question() { return exactly(steps).counted(); }

  static constexpr judge::Format format{.any_case = true};

  static GridPaths read(judge::Reader& in) {
    return {in.word("a pattern of 48 moves", "URDL?", {steps, steps})};
  }
};

}  // namespace

STATEWALK_PLUGIN(GridPaths, "grid-paths", "Count the tours of a 7x7 grid that match a pattern");
