// Rescue (HDU 1242, ZOJ 1649). Friends at 'r' set out for the prisoner at 'a'. A step takes one
// unit of time, and one more if a guard 'x' has to be overcome. How soon can the first arrive?

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <statewalk/plugin.hpp>

namespace {

using namespace statewalk;

struct Rescue {
  using State = grid::Cell;
  using Transition = grid::Direction;

  grid::Grid<char> map;
  grid::Cell prisoner;

  [[nodiscard]] std::vector<State> initials() const { return map.find_all('r'); }
  [[nodiscard]] bool is_goal(State at) const { return at == prisoner; }
  void transitions(State at, auto&& offer) const {
    for (const Transition way : grid::four_ways) {
      if (map.contains(at + way) && map[at + way] != '#') offer(way);
    }
  }
  static State apply(State at, Transition way) { return at + way; }

  [[nodiscard]] int cost(State at, Transition way) const { return map[at + way] == 'x' ? 2 : 1; }
  [[nodiscard]] int heuristic(State at) const { return grid::manhattan(at, prisoner); }
  [[nodiscard]] std::size_t rank(State at) const { return map.index(at); }
  [[nodiscard]] std::size_t rank_count() const { return map.size(); }

  static constexpr judge::Format format{.any_case = true};

  static Rescue read(judge::Reader& in) {
    auto cells = in.grid(in.size({1, 200}, {1, 200}), ".#x", {.once = "a", .at_least_once = "r"});
    const grid::Cell target = cells.find('a');
    return {std::move(cells), target};
  }

  static std::string output(const Result<Transition>& result) {
    return result.solved() ? std::to_string(result.cost)
                           : "Poor ANGEL has to stay in the prison all his life.";
  }

  [[nodiscard]] const auto& board() const { return map; }
};

}  // namespace

STATEWALK_PLUGIN(Rescue, "rescue", "Least time for one of several friends to reach a prisoner");
