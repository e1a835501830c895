#include <statewalk/plugin.hpp>
using namespace statewalk;

// Tilt a board north and turn it clockwise, a billion times. Round rocks, O, roll; # stays.
struct Tilts {
  using State = grid::Grid<char>;
  State start;

  State initial() const { return start; }
  static State next(State board) {
    for (grid::Cell at : board.find_all('O'))
      for (; at.row > 0 && board[at + grid::north] == '.'; at += grid::north)
        std::swap(board[at], board[at + grid::north]);
    State turned(board.cols(), board.rows(), '.');
    for (std::size_t i = 0; i != board.size(); ++i) {
      const grid::Cell at = board.cell(i);
      turned[{at.col, board.rows() - 1 - at.row}] = board[at];
    }
    return turned;
  }

  std::string answer(Solver& solver) const {
    const State last = solver.state_after(*this, 1'000'000'000).state;
    std::string rocks = "rocks at";
    for (const grid::Cell at : last.find_all('O')) rocks += ' ' + to_string(at);
    return rocks;
  }
  static Tilts read(judge::Reader& in) { return {in.grid("O#.")}; }
};

STATEWALK_PLUGIN(Tilts, "tilts", "A board after a billion tilts");
