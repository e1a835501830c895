#include "walk/pruner_list.hpp"

#include <algorithm>
#include <queue>

#include <statewalk/prune/detail/pruner_set.hpp>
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
  if (budget != nullptr) require_memory(*budget, walk.board.size() * sizeof(int));
  std::size_t done = 0;
  grid::Grid<int> steps(walk.board.rows(), walk.board.cols(), -1);
  steps[*walk.target] = 0;
  for (std::queue<grid::Cell> queue({*walk.target}); !queue.empty(); queue.pop()) {
    require_alive_at(done++, budget);
    for (std::size_t w = 0; w != walk.neighbourhood.size(); ++w) {
      const grid::Cell from = queue.front() - walk.neighbourhood[w];
      if (!walk.is_open(from) || steps[from] >= 0) continue;
      if (walk.exits.size() != 0 && (walk.exits[from] >> w & 1U) == 0) continue;
      steps[from] = steps[queue.front()] + 1;
      queue.push(from);
    }
  }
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

}  // namespace statewalk::detail
