// What is made from a Space in compiled code: analysis, ghosts and the drawing of an answer.

#include <algorithm>
#include <bit>
#include <random>
#include <set>

#include <doctest/doctest.h>

#include <statewalk/graph/detail/analysis.hpp>
#include <statewalk/search/solve.hpp>
#include <statewalk/space/detail/drawing.hpp>
#include <statewalk/space/detail/make_space.hpp>
#include <statewalk/space/detail/typed_space.hpp>

#include "graph/fixtures.hpp"

namespace statewalk::test {
namespace {

using detail::Analysis;
using detail::Diagram;
using detail::GraphKind;
using detail::make_space;

std::optional<Analysis> analysis_of(detail::Space& space, GraphKind kind,
                                    std::size_t max_vertices = 1'000'000) {
  OwnJob own;
  return analyze(build_diagram(kind, space, any(), {}, max_vertices, {}), own.budget);
}

std::string shown(detail::Space& space, const Question& question, bool colour = false) {
  return show(space, find_route(space, question, {}), colour);
}

grid::Grid<char> random_grid(unsigned seed, std::string_view alphabet) {
  std::mt19937 random(seed);
  const int rows = static_cast<int>(1 + random() % 6);
  grid::Grid<char> cells(rows, static_cast<int>(1 + random() % 6));
  for (std::size_t i = 0; i != cells.size(); ++i) {
    cells[cells.cell(i)] = alphabet[random() % alphabet.size()];
  }
  return cells;
}

TEST_CASE("Boost.Graph and the cycle detector agree about the robot") {
  for (unsigned seed = 0; seed != 1000; ++seed) {
    CAPTURE(seed);
    const Map robot = robot_on(random_grid(seed, "NESW"), 1);
    const auto result = solve(robot, follow());
    const Analysis found = analysis_of(*make_space(robot), GraphKind::states).value();
    if (result.loop) {
      CHECK(found.cycles.count == 1);
      CHECK(found.cycles.lengths == std::set<std::size_t>{std::size_t(result.loop->cycle)});
      CHECK(found.strong_components == result.loop->prefix + 1);
      CHECK(found.goals == 0);
    } else {
      CHECK(found.cycles.count == 0);
      CHECK(found.goal_distances == std::set{result.length});
      CHECK(analysis_of(*make_space(robot), GraphKind::board)->goal_distances ==
            found.goal_distances);
    }
  }
}

/// Tallies the cycles through `first` that use no smaller vertex.
void list_cycles(const Roads& roads, int first, int at, unsigned used, detail::Cycles& cycles) {
  std::set<int> heads;
  for (const auto& arc : roads.arcs[at]) heads.insert(arc.head);
  for (const int head : heads) {
    if (head == first) {
      ++cycles.count;
      cycles.lengths.insert(std::popcount(used));
    } else if (head > first && (used >> head & 1U) == 0) {
      list_cycles(roads, first, head, used | 1U << head, cycles);
    }
  }
}

TEST_CASE("the cycles of a small graph are those that trying every path finds") {
  for (unsigned seed = 0; seed != 500; ++seed) {
    CAPTURE(seed);
    Roads roads(seed);
    roads.starts.clear();
    detail::Cycles expected;
    for (int at = 0; at != static_cast<int>(roads.arcs.size()); ++at) {
      roads.starts.push_back(at);
      list_cycles(roads, at, at, 1U << at, expected);
    }
    const detail::Cycles found = analysis_of(*make_space(roads), GraphKind::states)->cycles;
    CHECK(found.complete);
    CHECK(found.count == expected.count);
    CHECK(found.lengths == expected.lengths);
  }
}

int components_of(grid::Grid<char> cells) {
  int components = 0;
  for (std::size_t i = 0; i != cells.size(); ++i) {
    components += cells[cells.cell(i)] != '#';
    for (std::vector<grid::Cell> stack{cells.cell(i)}; !stack.empty();) {
      const grid::Cell at = stack.back();
      stack.pop_back();
      if (!cells.contains(at) || std::exchange(cells[at], '#') == '#') continue;
      for (const grid::Direction way : grid::four_ways) stack.push_back(at + way);
    }
  }
  return components;
}

TEST_CASE("an articulation cell is one whose loss splits its component") {
  for (unsigned seed = 0; seed != 100; ++seed) {
    CAPTURE(seed);
    Map map{random_grid(seed, "..#")};
    map.cells[{0, 0}] = 'S';
    std::vector<grid::Cell> expected;
    for (std::size_t i = 0; i != map.cells.size(); ++i) {
      grid::Grid<char> without = map.cells;
      without[without.cell(i)] = '#';
      if (components_of(without) > components_of(map.cells)) expected.push_back(without.cell(i));
    }
    const detail::BoardStructure found =
        analysis_of(*make_space(map), GraphKind::board)->structure.value();
    CHECK(found.components == components_of(map.cells));
    CHECK(found.articulation_cells == expected);
    CHECK(found.bipartite);
  }
  const Map king{grid_of({"S.", ".G"}), {grid::eight_ways.begin(), grid::eight_ways.end()}};
  CHECK_FALSE(analysis_of(*make_space(king), GraphKind::board)->structure->bipartite);
}

TEST_CASE("an analysis does not pass a part off as the whole") {
  Map map{{20, 20, '.'}};
  map.cells[{0, 0}] = 'S';
  CHECK_FALSE(analysis_of(*make_space(map), GraphKind::states, 399));
  CHECK_FALSE(analysis_of(*make_space(map), GraphKind::board, 399));
  CHECK_FALSE(analysis_of(*make_space(map), GraphKind::board, 400)->cycles.complete);
}

TEST_CASE("a search tree with its ghosts is the tree of the search without pruners") {
  std::size_t ghosts = 0;
  for (unsigned seed = 0; seed != 200; ++seed) {
    CAPTURE(seed);
    const Roads roads(seed);
    const auto owner = make_space(roads);
    auto& space = *owner;
    const Diagram tree = build_diagram(GraphKind::search, space, exactly(3), {}, 10'000, {}, true);
    const auto nodes = [&](const std::vector<std::string>& pruners) {
      return solve(roads, exactly(3), {.engine = Engine::dfs, .pruners = pruners}).statistics.nodes;
    };
    const std::size_t saved = std::ranges::count_if(tree.vertices, &Diagram::Vertex::ghost);
    CHECK(tree.vertices.size() - saved == nodes({"hopeless"}));
    CHECK(tree.vertices.size() == nodes({}));
    ghosts += saved;
  }
  CHECK(ghosts > 100);
}

TEST_CASE("a path is drawn on its board, with its order and direction") {
  CHECK(shown(*make_space(Map{grid_of({"S#G", "..."})}), shortest()) ==
        "S0    #   G4\n"
        " ↓         ↑\n"
        " 1 →  2 →  3\n");
  CHECK(shown(*make_space(Map{.cells = grid_of({"S..", "##G"}), .icy = true}), shortest()) ==
        "S0 →  . →  1\n"
        "           ↓\n"
        " #    #   G2\n");
  CHECK(shown(*make_space(Map{grid_of({"S#G"})}), shortest()) == "S#G\n");
}

TEST_CASE("a path that crosses itself is also spelled out") {
  CHECK(shown(*make_space(Map{grid_of({"SG"})}), exactly(3)).ends_with("moves: E W E\n"));
}

TEST_CASE("a jump over a wall has no line") {
  CHECK(shown(*make_space(Map{grid_of({"S#G"}), {{0, 2}}}), shortest()) ==
        "S0    #   G1\nmoves: EE\n");
}

/// Its edges wrap round, and a step onto `a` ends on `b`.
struct Torus : Map {
  void transitions(State at, auto&& offer) const {
    for (const grid::Direction way : ways) offer(way, is_open(apply(at, way)));
  }
  [[nodiscard]] State apply(State at, Transition way) const {
    at += way;
    at = {(at.row + cells.rows()) % cells.rows(), (at.col + cells.cols()) % cells.cols()};
    return cells[at] == 'a' ? cells.find('b') : at;
  }
};

/// The same rules with moves that are not directions, but have their names.
template <class Rules>
struct ByNumber {
  using State = grid::Cell;
  using Transition = std::size_t;
  Rules rules;

  [[nodiscard]] State initial() const { return rules.initial(); }
  [[nodiscard]] bool is_goal(State at) const { return rules.is_goal(at); }
  void transitions(State at, auto&& offer) const {
    for (Transition way = 0; way != rules.ways.size(); ++way)
      offer(way, rules.is_open(apply(at, way)));
  }
  [[nodiscard]] State apply(State at, Transition way) const {
    return rules.apply(at, rules.ways[way]);
  }
  [[nodiscard]] std::string name(Transition way) const { return to_string(rules.ways[way]); }
  [[nodiscard]] const grid::Grid<char>& board() const { return rules.cells; }
};

TEST_CASE("a move that wraps round or teleports has no arrow, and the moves are listed") {
  const auto check = [](const Torus& torus, std::string_view picture) {
    CHECK(shown(*make_space(torus), shortest()) == picture);
    CHECK(shown(*make_space(ByNumber<Torus>{torus}), shortest()) == picture);
  };
  check({{grid_of({"S.G", "..."})}}, "S0    .   G1\n\n .    .    .\nmoves: W\n");
  check({{grid_of({"SG"}), {grid::west}}}, "S0   G1\nmoves: W\n");
  check({{grid_of({"Sa.bG"}), {grid::east}}}, "S0    a    .   b1 → G2\nmoves: E E\n");
  const Torus askew{{grid_of({"S..", "..G"}), {{1, -1}}}};
  CHECK(shown(*make_space(askew), shortest()) == "S0    .    .\n\n .    .   G1\nmoves: SW\n");
}

TEST_CASE("a slide that is named by its direction has its arrows") {
  const ByNumber<Map> ice{{.cells = grid_of({"S.G"}), .ways = {grid::east}, .icy = true}};
  CHECK(shown(*make_space(ice), shortest()) == "S0 →  . → G1\n");
}

TEST_CASE("of two moves between the same cells, a board marks the one that was taken") {
  const Torus torus{{grid_of({"SG"}), {grid::east, grid::west}}};
  const auto owner = make_space(torus);
  auto& space = *owner;
  detail::Answer answer;
  answer.route = {0, {1}};
  std::string marked;
  for (const auto& edge : build_diagram(GraphKind::board, space, any(), answer, 9, {}).edges) {
    if (edge.on_solution) marked += move_name(space, edge);
  }
  CHECK(marked == "W");
}

TEST_CASE("a robot's prefix and loop differ, with colour or without") {
  const Map robot = robot_on(grid_of({"EES", "NNW"}), 1);
  CHECK(shown(*make_space(robot), follow()) ==
        " 0  → [1] ⇒ [2]\n"
        "       ⇑     ⇓\n"
        " N    [4] ⇐ [3]\n"
        "→ 1 step before the loop, ⇒ 4 steps in it\n");
  CHECK(shown(*make_space(robot), follow(), true).find("\033[1;35m[1]") != std::string::npos);
  CHECK(shown(*make_space(robot_on(grid_of({"WW"}), 2)), follow()) == " ←  1 ←  0\n");
}

TEST_CASE("a long corridor is drawn with one arrow a cell, and no state is kept") {
  constexpr int length = 100'000;
  const Map robot = robot_on({1, length, 'E'}, 1);
  const auto owner = make_space(robot);
  auto& space = *owner;
  const std::string text = show(space, find_route(space, follow(), {}), false);
  CHECK(text.size() == length * std::string_view("→").size() + 1);
  CHECK(space.size() == 0);
}

TEST_CASE("a problem that supplies nothing for pictures is shown by its members") {
  CHECK(shown(*make_space(Lattice{1}), shortest()) ==
        "start    1: false   2: true\n"
        "(0, 0)   (0, 1)     (1, 1)\n");
  struct Plain {
    std::vector<bool> flags{true, false};
    std::optional<grid::Direction> way = grid::north;
    std::pair<char, std::uint8_t> mark{'a', 7};
  };
  CHECK(detail::describe(Plain{}) == "([true, false], N, (a, 7))");
}

}  // namespace
}  // namespace statewalk::test
