#include "walk/pruner_list.hpp"

#include <algorithm>

#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

#include "walk/walk_rules.hpp"

namespace statewalk::detail {
namespace {

bool assumptions_hold(std::string_view pruner, const grid::Walk& walk) {
  const auto& ways = walk.neighbourhood;
  if (pruner == grid::Manhattan::name) return walk.target.has_value();
  if (pruner == grid::Parity::name) {
    return walk.target && std::ranges::all_of(ways, [](grid::Direction way) {
             return (way.rows + way.cols) % 2 != 0;
           });
  }
  if (pruner == grid::DeadEnds::name) return is_symmetric(ways);
  if (pruner == methods::Distance::name || pruner == methods::Blocks::name ||
      pruner == methods::Colours::name || pruner == methods::Matching::name) {
    // They would hold under a pattern too, but there they cost more than they save.
    return walk.target && walk.pattern.empty() && methods::takes_four_ways(walk);
  }
  return true;
}

}  // namespace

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
