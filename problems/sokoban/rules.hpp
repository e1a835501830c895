#pragma once

#include <string>
#include <tuple>
#include <utility>

#include <statewalk/grid/grid.hpp>
#include <statewalk/judge/reader.hpp>

#include "collection.hpp"
#include "deadlocks.hpp"
#include "level.hpp"

namespace statewalk::sokoban {

/// Push every box onto a goal. A transition is one push, with whatever walk leads up to it.
struct Sokoban : Level {
  using State = Position;
  using Transition = Push;

  [[nodiscard]] const State& initial() const { return start; }
  [[nodiscard]] bool is_goal(const State& at) const { return !stranded && at.boxes == floor.goals; }
  void transitions(const State& at, auto&& offer) const {
    for_each_push(floor, at, floor.squares, offer);
  }
  [[nodiscard]] State apply(const State& at, Push push) const {
    Squares boxes = at.boxes;
    boxes.remove(push.box);
    boxes.add(push.box + floor.step(push.way));
    return {floor, std::move(boxes), push.box};
  }
  [[nodiscard]] Depth heuristic(const State& at) const {
    return stranded ? unbounded : lower_bound(at.boxes, at.player);
  }
  static std::tuple<DeadSquare, Freeze, Blockade, Corral> pruners() { return {}; }

  using Context = Collection;
  /// The collection finds the levels. Of the framing, only the empty line between generated cases
  /// is used.
  static constexpr judge::Format format{.framing = judge::blocks("#.$*@+-_", '#')};
  static Sokoban read(judge::Reader& in, Collection& levels) {
    return {level_of(levels.take(), in)};
  }
  [[nodiscard]] std::string name(const State& at, Push push) const { return lurd(*this, at, push); }
  [[nodiscard]] detail::NamedMove read_move(const State& at, const detail::NextLetter& next) const {
    return read_lurd(*this, at, next);
  }
  [[nodiscard]] const grid::Grid<char>& board() const { return map; }
  [[nodiscard]] grid::Grid<char> draw(const State& at) const { return xsb(*this, at); }
};

}  // namespace statewalk::sokoban
