#include "walk/own_rules.hpp"

#include <algorithm>

#include <statewalk/walk/detail/run_walk.hpp>

#include "walk/wide_walk.hpp"

namespace statewalk::detail {

OwnRules::OwnRules(const grid::Walk& walk, const Question& question, const Options& options)
    : walk_(walk), question_(question) {
  if (walk.pruners.empty()) return;
  const PrunerMask own =
      choose_pruners(list_pruners(walk), options.pruners, question.ask) >> toolkit_pruners().size();
  for (std::size_t i = 0; i != walk.pruners.size(); ++i) {
    if ((own >> i & 1U) != 0) pruners_.push_back(&walk.pruners[i]);
  }
}

bool OwnRules::accept(const Path<grid::Direction>& path) const {
  if (empty()) return true;
  const Depth length = std::ssize(path.moves);
  const Depth least = question_.ask == Ask::exactly || question_.ask == Ask::longest ? length : 0;
  const Depth most = question_.ask == Ask::shortest ? length : question_.bound;
  const WideWalk rules(walk_);
  WideWalk::State state = rules.initials()[path.start];
  const ViewOf<WideWalk> replay(rules, state);
  const auto is_cut = [&] {
    const StepsLeft left{least - replay.steps_taken(), most - replay.steps_taken()};
    return std::ranges::any_of(
        pruners_, [&](const grid::WalkPruner* pruner) { return pruner->cuts(replay, left); });
  };
  for (const grid::Direction way : path.moves) {
    if (is_cut() || (walk_.allows && !walk_.allows(replay, replay.head() + way))) return false;
    rules.apply(state, rules.transition(state, way));
  }
  return !is_cut();
}

}  // namespace statewalk::detail
