#include "lower_bound.hpp"

#include <algorithm>
#include <utility>

#include "assignment.hpp"

namespace statewalk::sokoban {
namespace {

/// Past this many distances, building the table would take a noticeable time, and a box counts its
/// pushes to the nearest goal instead.
constexpr std::size_t largest_table = std::size_t{1} << 22U;

std::size_t slot(Square box, Way side) { return std::size_t{4} * box + side; }

}  // namespace

// Hopcroft and Tarjan's search for cut vertices.
Sides::Sides(const Floor& floor)
    : steps_{floor.step(0), floor.step(1), floor.step(2), floor.step(3)}, tree_(floor.size) {
  int clock = 0;
  std::vector<std::pair<Square, Way>> path;
  const auto enter = [&](Square square, Way to_parent) {
    tree_[square] = {.entered = clock, .highest = clock, .to_parent = to_parent};
    ++clock;
    path.emplace_back(square, 0);
  };
  enter(floor.squares.first(), 0);
  while (!path.empty()) {
    const Square square = path.back().first;
    const Way way = path.back().second++;
    Vertex& here = tree_[square];
    if (way == 4) {
      here.left = clock;
      path.pop_back();
      if (path.empty()) break;
      Vertex& parent = tree_[path.back().first];
      parent.highest = std::min(parent.highest, here.highest);
      if (here.highest >= parent.entered) parent.cut_off |= 1U << opposite(here.to_parent);
    } else if (const Square next = square + steps_[way]; floor.squares.has(next)) {
      if (tree_[next].entered < 0) {
        enter(next, opposite(way));
      } else {
        here.highest = std::min(here.highest, tree_[next].entered);
      }
    }
  }
}

Way Sides::of(Square box, Square player) const {
  const int entered = tree_[player].entered;
  for (unsigned ways = tree_[box].cut_off; ways != 0; ways &= ways - 1) {
    const Way way = std::countr_zero(ways);
    const Vertex& child = tree_[box + steps_[way]];
    if (child.entered <= entered && entered < child.left) return way;
  }
  return tree_[box].to_parent;
}

LowerBound::LowerBound(const Floor& floor)
    : sides_(floor), live_(floor.size), to_nearest_(pushes_to(floor, floor.goals)) {
  for (std::size_t i = 0; i < to_nearest_.size(); ++i) {
    if (to_nearest_[i] != forbidden) live_.add(static_cast<Square>(i / 4));
  }
  live_ = live_ | floor.goals;

  floor.goals.for_each([&](Square /*goal*/) { ++goal_count_; });
  if (to_nearest_.size() * goal_count_ > largest_table) return;
  to_each_.resize(to_nearest_.size() * goal_count_);
  nearest_.resize(to_nearest_.size());
  int column = 0;
  floor.goals.for_each([&](Square goal) {
    Squares only(floor.size);
    only.add(goal);
    const std::vector<int> pushes = pushes_to(floor, only);
    for (std::size_t i = 0; i < pushes.size(); ++i) {
      to_each_[i * goal_count_ + column] = pushes[i];
      if (pushes[i] == to_nearest_[i]) nearest_[i] = column;
    }
    ++column;
  });
}

// The fewest pushes to one of `goals`, by square and side. It searches breadth first backward from
// the goals, pulling a single box.
std::vector<int> LowerBound::pushes_to(const Floor& floor, const Squares& goals) const {
  std::vector<int> pushes(slot(floor.size, 0), forbidden);
  std::vector<std::pair<Square, Way>> reached;
  const auto reach = [&](Square box, Square player, int count) {
    const Way side = sides_.of(box, player);
    if (pushes[slot(box, side)] != forbidden) return;
    pushes[slot(box, side)] = count;
    reached.emplace_back(box, side);
  };
  goals.for_each([&](Square goal) {
    for (Way way = 0; way < 4; ++way) {
      if (floor.squares.has(goal + floor.step(way))) reach(goal, goal + floor.step(way), 0);
    }
  });
  for (std::size_t i = 0; i < reached.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
    const auto [box, side] = reached[i];
    for (Way way = 0; way < 4; ++way) {
      const Square from = box + floor.step(way);
      const Square behind = from + floor.step(way);
      if (floor.squares.has(from) && floor.squares.has(behind) && sides_.of(box, from) == side) {
        reach(from, behind, pushes[slot(box, side)] + 1);
      }
    }
  }
  return pushes;
}

Depth LowerBound::operator()(const Squares& boxes, Square player) const {
  Depth total = 0;
  bool stuck = false;
  Scratch<Row> rows;
  boxes.for_each([&](Square box) {
    const std::size_t i = slot(box, sides_.of(box, player));
    total += to_nearest_[i];
    stuck |= to_nearest_[i] == forbidden;
    if (!to_each_.empty()) rows.push_back({&to_each_[i * goal_count_], nearest_[i]});
  });
  if (stuck) return unbounded;
  if (to_each_.empty()) return total;
  if (rows.size() != goal_count_) return unbounded;
  return Assignment::least_cost({rows.data(), rows.size()}).value_or(unbounded);
}

}  // namespace statewalk::sokoban
