#include <statewalk/plugin.hpp>
using namespace statewalk;

// Slide cars along their length until A is at the right edge. `o` is empty, and `x` is a wall.
struct RushHour {
  using State = grid::Grid<char>;
  struct Transition {
    char car;
    grid::Direction way;
    int cells;
  };
  State lot;

  State initial() const { return lot; }
  bool is_goal(const State& now) const { return now.find_all('A').back().col == now.cols() - 1; }
  void transitions(const State& now, auto&& offer) const {
    const auto holds = [&](grid::Cell at, char what) {
      return now.contains(at) && now[at] == what;
    };
    for (std::size_t place = 0; place != now.size(); ++place) {
      const grid::Cell front = now.cell(place);
      for (const grid::Direction way : grid::four_ways) {
        if (now[front] > 'Z' || !holds(front - way, now[front])) continue;
        for (int n = 1; holds(front + way * n, 'o'); ++n) offer(Transition{now[front], way, n});
      }
    }
  }
  State apply(State now, Transition move) const {
    const auto car = now.find_all(move.car);
    for (const grid::Cell at : car) now[at] = 'o';
    for (const grid::Cell at : car) now[at + move.way * move.cells] = move.car;
    return now;
  }

  static RushHour read(judge::Reader& in) {
    return {in.grid("oxBCDEFGHIJKLMNOPQRSTUVWXYZ", judge::at_least_once("A"))};
  }
  std::string name(Transition move) const {
    return judge_line(std::string(1, move.car), "-", to_string(move.way), move.cells);
  }
  State draw(const State& now) const { return now; }
};

STATEWALK_PLUGIN(RushHour, "rush-hour", "Fewest slides that free car A");
