#include "grid/methods/block_search.hpp"

#include <cstdlib>

#include "grid/methods/colours.hpp"
#include "grid/methods/distance.hpp"
#include "grid/methods/grow.hpp"
#include "grid/methods/sweep_lengths.hpp"
#include "grid/methods/windows.hpp"

namespace statewalk::detail::methods {

namespace {

/// Until then, rerouting alone is the better use of the time.
constexpr std::size_t first_effort_for_windows = 128;

}  // namespace

BlockSearch::BlockSearch(const Maze& block)
    : block_(&block),
      found_({block.distance(), block.distance()}),
      possible_({block.distance(), colour_bound(block)}),
      current_(shortest_walk(block)) {}

const Plans& BlockSearch::plans() {
  if (!plans_) plans_.emplace(*block_);
  return *plans_;
}

void BlockSearch::keep(Steps walk, Depth goal) {
  const Depth length = std::ssize(walk);
  found_ = found_.with(Lengths({length, length}));
  if (std::abs(goal - length) <= std::abs(goal - std::ssize(current_))) std::swap(current_, walk);
  const auto is_as_long = [&](const Steps& other) { return other.size() == walk.size(); };
  if (!is_as_long(current_) && std::ranges::none_of(others_, is_as_long)) {
    others_.push_back(std::move(walk));
  }
}

void BlockSearch::grow(Depth goal, std::size_t effort, Budget& budget) {
  goal = std::clamp(goal, possible_.hull().least, possible_.hull().most);
  if (goal == std::ssize(current_)) return;
  Grower grower(*block_, current_);
  grower.bulge(goal);
  if (grower.length() != goal) {
    grower.reroute(goal, block_->spots.size() * effort / 8, static_cast<unsigned>(effort), budget);
  }
  Steps walk = grower.walk();
  if (grower.length() < goal && effort >= first_effort_for_windows &&
      plans().width() > narrow_sweep) {
    rework_windows(*block_, walk, goal, effort, budget);
  }
  keep(std::move(walk), goal);
}

void BlockSearch::sweep(Depth floor, Depth goal, std::size_t effort, Budget& budget) {
  const Span window = possible_.within(floor, unbounded).without(found_).hull();
  if (window.empty()) return;
  const std::size_t turn = records_.size();
  const Depth wanted = std::clamp(goal, window.least, window.most);
  auto swept = sweep_lengths(plans()[turn], window, effort, wanted, budget);
  if (!swept) return;
  const Lengths settled(window.within(swept->lost_up_to + 1, unbounded));
  possible_ = possible_.without(settled.without(swept->found));
  found_ = found_.with(swept->found);
  if (!swept->found.empty()) keep(std::move(swept->walk), goal);
  records_.push_back({turn, window, effort, std::move(swept->found)});
}

Steps BlockSearch::walk(Depth length, Budget& budget) {
  if (std::ssize(current_) == length) return current_;
  for (const Steps& other : others_) {
    if (std::ssize(other) == length) return other;
  }
  const Record& record =
      *std::ranges::find_if(records_, [&](const Record& r) { return r.found.contains(length); });
  auto swept = sweep_lengths(plans()[record.turn], record.window, record.beam, length, budget);
  return swept ? std::move(swept->walk) : Steps{};
}

}  // namespace statewalk::detail::methods
