// A Knight's Journey (POJ 2488): the alphabetically first tour of every square, from any of them.

#include <cstdint>
#include <string>

#include <statewalk/plugin.hpp>

namespace {

using namespace statewalk;

struct KnightsJourney {
  judge::Size size;  // Rows are numbered and columns lettered.

  /// The squares in alphabetical order: A1, A2, ..., B1, ...
  [[nodiscard]] grid::Cell square(std::size_t place) const {
    return {static_cast<int>(place) % size.rows, static_cast<int>(place) / size.rows};
  }

  [[nodiscard]] grid::Walk walk() const {
    grid::Walk walk{.board = {size.rows, size.cols, '.'},
                    .neighbourhood = {grid::knight_ways.begin(), grid::knight_ways.end()},
                    .ordered = true};
    for (std::size_t place = 0; place < walk.board.size(); ++place) {
      walk.starts.push_back(square(place));
    }
    return walk;
  }
  [[nodiscard]] Question question() const { return exactly(size.rows * size.cols - 1); }

  static constexpr judge::Format format{.framing = judge::leading_count};

  static KnightsJourney read(judge::Reader& in) {
    const int rows = in.integer<int>("the number of rows", {1, 1000}, {1, 26});
    const int cols = in.integer<int>("the number of letters", {1, 26}, {1, 26 / rows});
    return {{rows, cols}};
  }

  static std::string spell(grid::Cell at) {
    return static_cast<char>('A' + at.col) + std::to_string(at.row + 1);
  }

  [[nodiscard]] std::string output(const Result<grid::Direction>& tour,
                                   std::uint64_t number) const {
    std::string text = "Scenario #" + std::to_string(number) + ":\n";
    if (!tour.solved()) return text + "impossible\n";
    grid::Cell at = square(tour.path.start);
    text += spell(at);
    for (const grid::Direction jump : tour.path.moves) text += spell(at += jump);
    return text + "\n";
  }
};

}  // namespace

STATEWALK_PLUGIN(KnightsJourney, "knights-journey", "The alphabetically first knight's tour");
