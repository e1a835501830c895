#include "walk/methods/block_search.hpp"

#include <cstdlib>

#include "walk/methods/bounds.hpp"
#include "walk/methods/grow.hpp"
#include "walk/methods/maze.hpp"
#include "walk/methods/sweep.hpp"

namespace statewalk::detail::methods {

namespace {

constexpr std::size_t effort_per_try = 8;
constexpr std::size_t effort_per_restart = 64;

}  // namespace

BlockSearch::BlockSearch(const Maze& block)
    : block_(&block),
      found_({block.distance(), block.distance()}),
      possible_({block.distance(), colour_bound(block)}),
      current_(shortest_walk(block)) {}

const Plans& BlockSearch::plans(Budget& budget) {
  if (!plans_) plans_.emplace(*block_, budget);
  return *plans_;
}

void BlockSearch::confine_to_period(Budget& budget) {
  const Depth period = period_of(*block_, plans(budget).junctions());
  if (period == 2) return;
  Lengths allowed;
  for (Depth length = block_->distance(); length <= possible_.hull().most;
       length += period == 0 ? unbounded : period) {
    if (possible_.contains(length)) allowed.append({length, length});
  }
  possible_ = std::move(allowed);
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
  const auto is_done = [&] { return std::ssize(current_) == goal || budget.stopped(); };
  const auto grow_from = [&](const Steps& walk, std::size_t tries_per_cell) {
    Grower grower(*block_, walk);
    grower.bulge(goal);
    if (grower.length() != goal) {
      grower.reroute(goal, block_->spots.size() * tries_per_cell, ++seed_, budget);
    }
    keep(grower.walk(), goal);
  };
  if (is_done()) return;
  grow_from(current_, effort / effort_per_try);
  if (is_done() || effort < effort_per_restart || plans(budget).width() <= narrow_sweep) return;

  // Restart from random walks, because local changes seldom move a walk to the other side of a
  // large obstacle.
  for (std::size_t left = effort / effort_per_restart; left != 0 && !is_done(); --left) {
    grow_from(random_steps(*block_, ++seed_), 1);
  }
  if (std::ssize(current_) >= goal) return;
  Steps walk = current_;
  rework_windows(*block_, walk, goal, effort, budget);
  keep(std::move(walk), goal);
}

void BlockSearch::sweep(Depth floor, Depth goal, std::size_t effort, Budget& budget) {
  const Span window = possible_.within(floor, unbounded).without(found_).hull();
  if (window.empty()) return;
  const std::size_t turn = records_.size();
  const Depth wanted = std::clamp(goal, window.least, window.most);
  auto swept = sweep_lengths(plans(budget)[turn], window, effort, wanted, budget);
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
  auto swept =
      sweep_lengths(plans(budget)[record.turn], record.window, record.beam, length, budget);
  if (swept && swept->found.contains(length)) return std::move(swept->walk);
  // A repeated sweep can miss the length only if it no longer has the memory for the LengthBounds
  // tables that it had the first time.
  budget.stop(Stop::memory);
  return {};
}

}  // namespace statewalk::detail::methods
