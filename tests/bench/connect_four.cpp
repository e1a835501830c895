// Prints the number of positions of Connect Four on a board of the given columns and rows, and
// whether it is a draw.

#include "../search/connect_four.hpp"

#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Solved : test::ConnectFour {
  static Solved read(judge::Reader& in) {
    return {{in.integer<int>("columns", {1, 7}), in.integer<int>("rows", {1, 6})}};
  }
  std::string answer(Solver& solver) const {
    const auto table = solver.outcomes(*this);
    const bool is_drawn = table[initial()].verdict == two_player::Verdict::drawn;
    return judge_line(table.size(), is_drawn ? " draw" : " no draw");
  }
};

STATEWALK_PLUGIN(Solved, "connect-four", "Every position of Connect Four");
