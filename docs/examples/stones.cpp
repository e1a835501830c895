#include <statewalk/plugin.hpp>
using namespace statewalk;

// Two players take 1, 3 or 4 stones from a heap in turn. Whoever takes the last one loses.
struct Stones {
  using State = int;
  using Transition = int;
  int heap;

  State initial() const { return heap; }
  two_player::Verdict verdict(State left) const {
    return left == 0 ? two_player::Verdict::won : two_player::Verdict::open;
  }
  void transitions(State left, auto&& offer) const {
    for (const int taken : {1, 3, 4}) offer(taken, taken <= left);
  }
  State apply(State left, Transition taken) const { return left - taken; }

  std::string answer(Solver& solver) const {
    const auto table = solver.outcomes(*this);
    if (table[heap].verdict != two_player::Verdict::won) return "resign";
    return judge_line("take ", *table.best_move(heap), " and win in ", table[heap].moves);
  }
  static Stones read(judge::Reader& in) { return {in.integer<int>("stones", {1})}; }
};

STATEWALK_PLUGIN(Stones, "stones", "Do not take the last stone");
