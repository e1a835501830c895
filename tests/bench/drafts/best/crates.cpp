// Push every crate, $, onto a mark, ., one step at a time. It has no bound, only a guess.
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Crates {
  struct State {
    grid::Cell at;
    std::set<grid::Cell> crates;
  };
  using Transition = grid::Direction;
  grid::Grid<char> map;
  std::vector<grid::Cell> marks;

  State initial() const {
    auto crates = map.find_all('$');
    return {map.find('@'), {crates.begin(), crates.end()}};
  }
  bool is_goal(const State& s) const {
    return std::ranges::all_of(s.crates, [&](auto crate) { return map[crate] == '.'; });
  }
  void transitions(const State& s, auto&& offer) const {
    for (auto way : grid::four_ways) {
      auto to = s.at + way;
      if (map[to] != '#' && (!s.crates.count(to) || (map[to + way] != '#' && !s.crates.count(to + way)))) offer(way);
    }
  }
  State apply(State s, Transition way) const {
    s.at += way;
    if (s.crates.erase(s.at)) s.crates.insert(s.at + way);
    return s;
  }
  Roughly<double> estimate(const State& s) const {
    double sum = 0;
    int nearest = 1000;
    for (auto crate : s.crates) {
      int least = 1000;
      for (auto mark : marks) least = std::min(least, int(grid::manhattan(crate, mark)));
      sum += 3 * least;
      if (least > 0) nearest = std::min(nearest, int(grid::manhattan(s.at, crate)));
    }
    return sum + (nearest == 1000 ? 0 : nearest);
  }

  static Crates read(judge::Reader& in) {
    auto map = in.grid("#-$.", judge::once("@"));
    return {map, map.find_all('.')};
  }
};
STATEWALK_PLUGIN(Crates, "crates", "The fewest steps to push every crate onto a mark");
