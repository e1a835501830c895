#include <statewalk/plugin.hpp>
using namespace statewalk;

// Noughts and crosses, from any position. The squares are 0 to 8, and X begins.
struct Noughts {
  using State = std::string;
  using Transition = int;
  State start;

  static char to_move(const State& squares) {
    return std::ranges::count(squares, '.') % 2 == 1 ? 'X' : 'O';
  }

  State initial() const { return start; }
  two_player::Verdict verdict(const State& squares) const {
    for (const auto& [at, step] :
         {std::pair{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}}) {
      const char mark = squares[at];
      if (mark != '.' && mark == squares[at + step] && mark == squares[at + 2 * step])
        return mark == to_move(squares) ? two_player::Verdict::won : two_player::Verdict::lost;
    }
    const bool is_full = squares.find('.') == State::npos;
    return is_full ? two_player::Verdict::drawn : two_player::Verdict::open;
  }
  void transitions(const State& squares, auto&& offer) const {
    for (int at = 0; at != 9; ++at) offer(at, squares[at] == '.');
  }
  void apply(State& squares, Transition at) const { squares[at] = to_move(squares); }

  static Noughts read(judge::Reader& in) {
    const auto board = in.grid({3, 3}, ".XO");
    return {{board.begin(), board.end()}};
  }
  grid::Grid<char> draw(const State& squares) const {
    return {3, 3, std::vector(squares.begin(), squares.end())};
  }
  static cell_style::Legend legend() {
    return {cell_style::ground('X', "#fde68a", "X", "cross"),
            cell_style::ground('O', "#ddd6fe", "O", "nought")};
  }
};

STATEWALK_PLUGIN(Noughts, "noughts", "Noughts and crosses");
