#include <statewalk/plugin.hpp>
using namespace statewalk;

// From S to G on a world that wraps round both ways. A step into the water ~ costs 4.
struct Torus {
  using State = grid::Cell;
  using Transition = grid::Direction;
  grid::Grid<char> map;

  State initial() const { return map.find('S'); }
  bool is_goal(State at) const { return map[at] == 'G'; }
  void transitions(State at, auto&& offer) const {
    for (const Transition way : grid::four_ways) offer(way, map[apply(at, way)] != '#');
  }
  State apply(State at, Transition way) const {
    at += way;
    return {(at.row + map.rows()) % map.rows(), (at.col + map.cols()) % map.cols()};
  }
  int cost(State at, Transition way) const { return map[apply(at, way)] == '~' ? 4 : 1; }

  static Torus read(judge::Reader& in) { return {in.grid("#.~", judge::once("SG"))}; }
  const auto& board() const { return map; }
  static cell_style::Legend legend() {
    return {cell_style::ground('~', "#bae6fd", "≈", "water"),
            cell_style::ground('#', "#166534", "♣", "forest")};
  }
};

STATEWALK_PLUGIN(Torus, "torus", "Least cost from S to G, on a board that wraps round");
