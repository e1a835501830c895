// What surrounds the engines: the Solver, ties between costs, and the statistics.

#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/plugin.hpp>

using namespace statewalk;
using grid::Cell;

namespace {

/// From 0 to 2, directly or by way of 1.
struct Triangle {
  using State = int;
  using Transition = char;
  float first;
  float second;
  float direct;

  static int initial() { return 0; }
  static bool is_goal(int at) { return at == 2; }
  static void transitions(int at, auto&& offer) {
    offer('a', at < 2);
    offer('b', at == 0);
  }
  static int apply(int at, char move) { return move == 'a' ? at + 1 : 2; }
  [[nodiscard]] float cost(int at, char move) const {
    return move == 'b' ? direct : at == 0 ? first : second;
  }
};

struct Room {
  using State = Cell;
  using Transition = grid::Direction;
  int side;
  Cell goal;

  static Cell initial() { return {}; }
  [[nodiscard]] bool is_goal(Cell at) const { return at == goal; }
  void transitions(Cell at, auto&& offer) const {
    for (const Transition way : grid::four_ways) {
      const Cell to = at + way;
      offer(way, to.row >= 0 && to.col >= 0 && to.row < side && to.col < side);
    }
  }
  static Cell apply(Cell at, Transition way) { return at + way; }
  [[nodiscard]] Reversible<Cell> backward() const { return goal; }
};

}  // namespace

TEST_CASE("float costs tie as closely as a float can say, in every engine") {
  for (const Triangle triangle :
       {Triangle{0.3F, 0.6F, 0.9F}, Triangle{0.1F, 0.2F, 0.3F}, Triangle{1000.1F, 0.7F, 1000.8F}}) {
    const double best = std::min<double>(double{triangle.first} + triangle.second, triangle.direct);
    for (const Engine engine : {Engine::ucs, Engine::idastar}) {
      CHECK(solve(triangle, shortest().counted(), {.engine = engine}).count == 2);
      CHECK(solve_each(triangle, shortest(), [](const auto&) {}, {.engine = engine}).count == 2);
      CHECK(solve(triangle, shortest(), {.engine = engine}).cost == best);
    }
    CHECK(solve(triangle, longest().counted()).count == 2);
    CHECK(whole_space::explore(triangle).is_on_best_path(1));
  }
  CHECK(solve(Triangle{0.3F, 0.6F, 0.90001F}, shortest().counted()).count == 1);
  CHECK(solve(Triangle{0.4F, 0.6F, 2}, shortest(1)).solved());
}

TEST_CASE("a callback may take any kind of path") {
  std::string moves;
  Solver().solve_each(Triangle{1, 1, 3}, shortest(), [&](const auto& path) {
    for (const char move : path.moves) moves += move;
  });
  CHECK(moves == "aa");
}

TEST_CASE("a solver that has met its limit answers again after a restart") {
  Solver solver({.limits = {.nodes = 60}});
  const Room room{3, {2, 2}};
  while (solver.solve(room, shortest()).solved()) {
  }
  CHECK(solver.solve(room, shortest()).status == Status::unknown);
  solver.restart();
  CHECK(!solver.stopped_by());
  CHECK(solver.solve(room, shortest()).length == 4);
}

TEST_CASE("a state counts as expanded only if an observer sees one of its successors") {
  for (const Engine engine : {Engine::bfs, Engine::bidirectional}) {
    for (int cell = 1; cell != 36; ++cell) {
      const Room room{6, {cell / 6, cell % 6}};
      std::set<NodeId> parents;
      std::uint64_t nodes = 0;
      const ObserverOf<Room> observer{.generate = [&](NodeId, Cell, const auto& via) {
        ++nodes;
        if (via) parents.insert(via->parent);
      }};
      solve(room, shortest(), observer, {.engine = engine});
      const Statistics plain = solve(room, shortest(), {.engine = engine}).statistics;
      CHECK(plain.expanded == parents.size());
      CHECK(plain.nodes == nodes);
    }
  }
}

TEST_CASE("a direction is read from any of the usual letters, and from no other") {
  for (const std::string_view letters : {"NESW", "URDL", "^>v<"}) {
    for (std::size_t i = 0; i != 4; ++i)
      CHECK(grid::Direction::from_letter(letters[i]) == grid::four_ways.at(i));
  }
  CHECK_THROWS_WITH(static_cast<void>(grid::Direction::from_letter('x')),
                    doctest::Contains("'x' is no direction"));
}
