#include <statewalk/plugin.hpp>
using namespace statewalk;

// Go east and south across a field. A digit is so many coins, and a toll, T, takes five.
struct Coins {
  using State = grid::Cell;
  using Transition = grid::Direction;
  grid::Grid<char> field;

  static State initial() { return {0, 0}; }
  bool is_goal(State at) const { return at == grid::Cell{field.rows() - 1, field.cols() - 1}; }
  void transitions(State at, auto&& offer) const {
    for (const auto way : {grid::east, grid::south})
      if (field.contains(at + way) && field[at + way] != '#') offer(way);
  }
  static State apply(State at, Transition way) { return at + way; }
  int cost(State at, Transition way) const {
    const char cell = field[at + way];
    return cell == 'T' ? -5 : cell == '.' ? 0 : cell - '0';
  }
  static Question question() { return longest(); }

  static Coins read(judge::Reader& in) { return {in.grid("#.T123456789")}; }
  const auto& board() const { return field; }
};

STATEWALK_PLUGIN(Coins, "coins", "The most coins on a way across a field");
