#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <statewalk/grid/grid.hpp>
#include <statewalk/prune/pruner.hpp>

#include "search/random_digraph.hpp"

namespace statewalk::test {

inline grid::Grid<char> grid_of(std::initializer_list<std::string_view> rows) {
  std::vector<char> cells;
  for (const std::string_view row : rows) cells.insert(cells.end(), row.begin(), row.end());
  return {static_cast<int>(rows.size()), static_cast<int>(rows.begin()->size()), cells};
}

/// A random graph with costs, and an exact pruner.
struct Roads : Digraph {
  struct Hopeless {
    static constexpr std::string_view name = "hopeless";
    static constexpr Questions sound_for = Questions::all;
    static bool cuts(const Roads& roads, int at, StepsLeft /*left*/) {
      return roads.distance_from({at}) == unbounded;
    }
  };

  explicit Roads(unsigned seed) : Digraph(seed, {1, 2, 5}) {}

  [[nodiscard]] Depth cost(int at, int arc) const { return arcs[at][arc].weight; }
  static auto pruners() { return std::tuple<Hopeless>{}; }
};

/// From S to G by the given steps or, if `robot` is set, from there by the letters N, E, S and W
/// until it leaves the map.
struct Map {
  using State = grid::Cell;
  using Transition = grid::Direction;

  grid::Grid<char> cells;
  std::vector<grid::Direction> ways{grid::four_ways.begin(), grid::four_ways.end()};
  std::optional<grid::Cell> robot{};
  bool icy = false;

  [[nodiscard]] bool is_open(State at) const { return cells.contains(at) && cells[at] != '#'; }

  [[nodiscard]] State initial() const { return robot ? *robot : cells.find('S'); }
  [[nodiscard]] bool is_goal(State at) const { return !cells.contains(at) || cells[at] == 'G'; }
  void transitions(State at, auto&& offer) const {
    if (!cells.contains(at)) return;
    for (const grid::Direction way : ways) {
      offer(way, robot ? to_string(way)[0] == cells[at] : is_open(at + way));
    }
  }
  [[nodiscard]] State apply(State at, Transition way) const {
    for (at += way; icy && is_open(at + way);) at += way;
    return at;
  }
  [[nodiscard]] const grid::Grid<char>& board() const { return cells; }
};

inline Map robot_on(grid::Grid<char> cells, int entry) {
  return {.cells = std::move(cells), .robot = grid::Cell{0, entry - 1}};
}

}  // namespace statewalk::test
