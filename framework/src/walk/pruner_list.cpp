#include "walk/pruner_list.hpp"

#include <algorithm>
#include <string>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/walk/detail/flood.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

#include "walk/walk_rules.hpp"

namespace statewalk::detail {
namespace {

bool assumptions_hold(std::string_view pruner, const grid::Walk& walk) {
  const auto& ways = walk.neighbourhood;
  if (pruner == grid::Manhattan::name || pruner == Distance::name) return walk.target.has_value();
  if (pruner == grid::Parity::name) {
    return walk.target && std::ranges::all_of(ways, [](grid::Direction way) {
             return (way.rows + way.cols) % 2 != 0;
           });
  }
  if (pruner == grid::DeadEnds::name) return is_symmetric(ways);
  if (pruner == Forced::name || pruner == methods::Blocks::name ||
      pruner == methods::Colours::name || pruner == methods::Matching::name) {
    // They would hold under a pattern too, but there they cost more than they save.
    return walk.target && walk.pattern.empty() && methods::takes_four_ways(walk);
  }
  return true;
}

}  // namespace

grid::Grid<int> Distance::steps_to_target(const grid::Walk& walk, Budget* budget) {
  if (budget != nullptr) require_memory(*budget, walk.board.size() * (sizeof(int) + 1));
  std::vector<grid::Direction> backwards = walk.neighbourhood;
  for (grid::Direction& way : backwards) way = -way;
  grid::Grid<int> steps(walk.board.rows(), walk.board.cols(), -1);
  steps[*walk.target] = 0;
  std::size_t done = 0;
  flood(
      steps.rows(), steps.cols(), *walk.target, backwards,
      [&](grid::Cell /*later*/, std::size_t way, grid::Cell at) {
        return walk.is_open(at) && (methods::permitted_exits(walk, at) >> way & 1U) != 0;
      },
      [&](grid::Cell later, grid::Cell at) {
        require_alive_at(done++, budget);
        steps[at] = steps[later] + 1;
        return true;
      });
  return steps;
}

std::span<const PrunerInfo> toolkit_pruners() { return pruner_infos<ToolkitPruners>; }

std::vector<PrunerInfo> list_pruners(const grid::Walk& walk) {
  std::vector<PrunerInfo> infos(toolkit_pruners().begin(), toolkit_pruners().end());
  for (PrunerInfo& info : infos) {
    if (!assumptions_hold(info.name, walk)) info.sound_for = Questions{};
  }
  for (const grid::WalkPruner& own : walk.pruners) infos.push_back({own.name, own.sound_for});
  return infos;
}

void fail_step(std::string_view pruner, std::string_view needs, grid::Cell from, grid::Cell to) {
  throw UsageError("the pruner '" + std::string(pruner) +
                   "' is not sound for this puzzle: " + "a move goes from " + to_string(from) +
                   " to " + to_string(to) + ", but it needs " + std::string(needs));
}

}  // namespace statewalk::detail
