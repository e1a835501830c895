// Slide blocks one cell at a time until the upper left corner of block A is at the exit. Fewest
// moves. Input: ROWS COLS EXIT_ROW EXIT_COL (from 0), then a board of `.`, `#` and block letters.
#include <map>
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Klotski {
  using State = grid::Grid<char>;
  struct Transition {
    char block;
    grid::Direction way;
  };
  State start;
  grid::Cell exit;

  State initial() const { return start; }
  bool is_goal(const State& now) const { return now.find('A') == exit; }
  void transitions(const State& now, auto&& offer) const {
    for (char block = 'A'; block <= 'Z'; ++block) {
      const auto cells = now.find_all(block);
      if (cells.empty()) continue;
      for (auto way : grid::four_ways) {
        bool fits = true;
        for (auto at : cells)
          fits = fits && now.contains(at + way) && (now[at + way] == '.' || now[at + way] == block);
        if (fits) offer(Transition{block, way});
      }
    }
  }
  State apply(State now, Transition move) const {
    const auto cells = now.find_all(move.block);
    for (auto at : cells) now[at] = '.';
    for (auto at : cells) now[at + move.way] = move.block;
    return now;
  }
  // Blocks of one shape are alike, so letter them in reading order.
  Canonical<State> canonical(State now) const {
    std::map<char, char> letters;
    for (char& c : now)
      if (c > 'A') c = letters.try_emplace(c, 'B' + letters.size()).first->second;
    return now;
  }

  static Klotski read(judge::Reader& in) {
    const auto size = in.size();
    const int row = in.integer<int>("the exit's row"), col = in.integer<int>("the exit's column");
    return {in.grid(size, ".#BCDEFGHIJKLMNOPQRSTUVWXYZ", judge::at_least_once("A")), {row, col}};
  }
  const State& draw(const State& now) const { return now; }
};

STATEWALK_PLUGIN(Klotski, "klotski", "Fewest moves that bring block A to the exit");
