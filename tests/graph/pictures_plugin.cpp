// Puzzles with boards that the bundled ones lack.

#include <statewalk/plugin.hpp>

using namespace statewalk;

namespace {

/// East and south over numbers, paying for each cell entered.
struct Toll {
  using State = grid::Cell;
  using Transition = grid::Direction;
  grid::Grid<int> tolls;

  static State initial() { return {}; }
  [[nodiscard]] bool is_goal(State at) const { return tolls.index(at) + 1 == tolls.size(); }
  void transitions(State at, auto&& offer) const {
    for (const Transition way : {grid::east, grid::south}) offer(way, tolls.contains(at + way));
  }
  static State apply(State at, Transition way) { return at + way; }
  [[nodiscard]] int cost(State at, Transition way) const { return tolls[at + way]; }
  static Toll read(judge::Reader& in) {
    return {in.table(in.size(), [&] { return in.integer<int>("a toll", {0, 999}); })};
  }
  [[nodiscard]] const grid::Grid<int>& board() const { return tolls; }
};

/// A piece of two cells goes three steps east in the last row of a square. The first row has a
/// piece that never moves.
struct Far {
  using State = int;
  using Transition = int;
  int side;

  static State initial() { return 0; }
  static bool is_goal(State steps) { return steps == 3; }
  static void transitions(State steps, auto&& offer) { offer(1, steps < 3); }
  static State apply(State steps, Transition by) { return steps + by; }
  static Far read(judge::Reader& in) { return {in.integer<int>("the side", {5, 1000})}; }
  [[nodiscard]] grid::Grid<char> draw(State steps) const {
    grid::Grid<char> cells(side, side, '.');
    cells[{0, 0}] = 'Q';
    cells[{side - 1, side - 5 + steps}] = cells[{side - 1, side - 4 + steps}] = 'Z';
    return cells;
  }
};

/// A fruit of the colour that the input names goes two steps east, over spikes.
struct Styled {
  using State = int;
  using Transition = int;
  std::string colour;

  static State initial() { return 0; }
  static bool is_goal(State steps) { return steps == 2; }
  static void transitions(State steps, auto&& offer) { offer(1, steps < 2); }
  static State apply(State steps, Transition by) { return steps + by; }
  static Styled read(judge::Reader& in) { return {std::string(in.word("a colour"))}; }
  static grid::Grid<char> draw(State steps) {
    grid::Grid<char> cells(1, 5, std::vector{'.', '^', '.', '=', '='});
    cells[{0, steps}] = '*';
    return cells;
  }
  [[nodiscard]] cell_style::Legend legend() const {
    return {cell_style::piece('*', colour == "twice" ? "red" : colour, "♥", "<fruit>"),
            cell_style::ground(colour == "twice" ? '*' : '^', "#ccc", "▲", "spikes"),
            cell_style::piece('=', "#d9a05b", "", "crate"),
            cell_style::piece('?', "blue", "?", "absent")};
  }
};

/// A ring of cells, whose moves do not say which way they go.
struct Ring {
  using State = grid::Cell;
  using Transition = int;
  grid::Grid<char> map{1, 5, '.'};

  static State initial() { return {}; }
  static bool is_goal(State at) { return at.col == 4; }
  static void transitions(State /*at*/, auto&& offer) {
    for (const Transition by : {1, 4}) offer(by);
  }
  static State apply(State at, Transition by) { return {0, (at.col + by) % 5}; }
  static Ring read(judge::Reader& in) {
    in.word("anything");
    return {};
  }
  [[nodiscard]] const grid::Grid<char>& board() const { return map; }
};

}  // namespace

STATEWALK_PLUGIN(Toll, "toll", "A board of numbers");
STATEWALK_PLUGIN(Far, "far", "A large drawing that changes in one corner");
STATEWALK_PLUGIN(Styled, "styled", "A drawing with a legend");
STATEWALK_PLUGIN(Ring, "ring", "A board that wraps round");
