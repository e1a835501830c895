#include "deadlocks.hpp"

#include <cstdint>

#include <statewalk/search/detail/dispatch.hpp>

namespace statewalk::sokoban {
namespace {

/// A cache that outgrows its limit here is cleared. That costs time, but changes no verdict.
constexpr std::size_t most_remainder_bytes = std::size_t{32} << 20U;
constexpr std::size_t most_corrals = std::size_t{1} << 18U;
/// The node limit of the search that tests a corral. Nearly all end in a few nodes; if one reaches
/// the limit, the corral is not treated as a deadlock.
constexpr std::uint64_t most_corral_nodes = 300;

/// The boxes that no solution moves.
Squares frozen_boxes(const Level& level, Squares boxes) {
  const Squares& live = level.lower_bound.live();
  Squares free = level.floor.squares - boxes;
  const auto can_move = [&](Square box, int step) {
    return free.has(box - step) && free.has(box + step) &&
           (live.has(box - step) || live.has(box + step));
  };
  for (bool thawed = true; std::exchange(thawed, false);) {
    boxes.for_each([&](Square box) {
      if (!can_move(box, 1) && !can_move(box, level.floor.stride)) return;
      boxes.remove(box);
      free.add(box);
      thawed = true;
    });
  }
  return boxes;
}

/// The subproblem that tests a corral: only the boxes around it (its fence) are on the floor, and
/// the player must get in or put them all on goals. A box is removed when it is pushed to a square
/// that is neither in the corral nor one of the fence's.
struct Breach {
  using State = Position;
  using Transition = Push;

  const Level& level;
  const Position& fence;
  const Squares& corral;

  [[nodiscard]] const State& initial() const { return fence; }
  [[nodiscard]] bool is_goal(const State& at) const {
    return at.boxes.is_within(level.floor.goals) ||
           !(level.floor.reach(at.player, at.boxes) & corral).empty();
  }
  void transitions(const State& at, auto&& offer) const {
    if (!Freeze::cuts(level, at, {}))
      for_each_push(level.floor, at, level.lower_bound.live(), offer);
  }
  [[nodiscard]] State apply(const State& at, Push push) const {
    const Square to = push.box + level.floor.step(push.way);
    Squares boxes = at.boxes;
    boxes.remove(push.box);
    if (corral.has(to) || fence.boxes.has(to)) boxes.add(to);
    return {level.floor, std::move(boxes), push.box};
  }
};

/// Unlike `solve`, this compiles no engine but breadth-first search.
bool is_impossible(const Breach& breach) {
  const auto search = [&](detail::Job& job) {
    return detail::run_stored(breach, any(), job, {}, detail::breadth_first).value();
  };
  return detail::run_in_own_job({.limits = {.nodes = most_corral_nodes}}, search).status ==
         Status::unsolvable;
}

}  // namespace

bool Freeze::cuts(const Level& level, const Position& at, StepsLeft /*left*/) {
  return !frozen_boxes(level, at.boxes).is_within(level.floor.goals);
}

bool Blockade::cuts(const Level& level, const Position& at, StepsLeft /*left*/) {
  const Floor& floor = level.floor;
  Squares frozen = frozen_boxes(level, at.boxes & floor.goals);
  if (frozen.empty()) return false;
  const auto& [squares, lower_bound] = remainder(floor, {floor, std::move(frozen), at.player});
  return at.boxes - squares != floor.goals - squares ||
         lower_bound(at.boxes & squares, at.player) == unbounded;
}

const Blockade::Remainder& Blockade::remainder(const Floor& floor, const Position& frozen) {
  if (const auto known = remainders_.find(frozen); known != remainders_.end()) return known->second;
  if (bytes_ > most_remainder_bytes) *this = {};
  Floor rest = floor;
  rest.squares = floor.reach(frozen.player, frozen.boxes);
  rest.goals = floor.goals & rest.squares;
  Remainder made{rest.squares, LowerBound(rest)};
  bytes_ += made.lower_bound.bytes();
  return remainders_.try_emplace(frozen, std::move(made)).first->second;
}

bool Corral::cuts(const Level& level, const Position& at, StepsLeft /*left*/) {
  const Floor& floor = level.floor;
  if (is_lost_.size() > most_corrals) is_lost_.clear();
  Squares closed = floor.squares - floor.reach(at.player, at.boxes) - at.boxes;
  while (!closed.empty()) {
    const Squares corral = closed.region_of(closed.first(), floor.stride);
    closed = closed - corral;
    // The boxes behind the fence are often what keeps it from moving.
    Squares boxes = (corral.dilated(floor.stride) & at.boxes).dilated(floor.stride) & at.boxes;
    if (boxes.is_within(floor.goals)) continue;
    const Position fence(floor, std::move(boxes), at.player);
    const auto [verdict, is_new] = is_lost_.try_emplace({fence, corral.first()});
    if (is_new) {
      verdict->second = is_impossible({level, fence, corral});
    }
    if (verdict->second) return true;
  }
  return false;
}

}  // namespace statewalk::sokoban
