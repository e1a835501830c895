#include "walk/own_rules.hpp"

#include <algorithm>

#include <statewalk/walk/detail/run_walk.hpp>

namespace statewalk::detail {
namespace {

/// A walk that is taken one step at a time.
class Replay final : public grid::WalkView {
 public:
  Replay(const grid::Walk& walk, grid::Cell start)
      : walk_(walk), visited_(walk.board.rows(), walk.board.cols()), head_(start) {
    visited_[head_] = true;
  }

  void step(grid::Direction way) {
    visited_[head_ += way] = true;
    ++steps_;
  }

  [[nodiscard]] grid::Cell head() const override { return head_; }
  [[nodiscard]] Depth steps_taken() const override { return steps_; }
  [[nodiscard]] bool is_free(grid::Cell at) const override {
    return walk_.is_open(at) && !visited_[at];
  }

 private:
  const grid::Walk& walk_;
  grid::Grid<bool> visited_;
  grid::Cell head_;
  Depth steps_ = 0;
};

}  // namespace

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
  Replay replay(walk_, walk_.starts[path.start]);
  const auto is_cut = [&] {
    const StepsLeft left{least - replay.steps_taken(), most - replay.steps_taken()};
    return std::ranges::any_of(
        pruners_, [&](const grid::WalkPruner* pruner) { return pruner->cuts(replay, left); });
  };
  for (const grid::Direction way : path.moves) {
    if (is_cut() || (walk_.allows && !walk_.allows(replay, replay.head() + way))) return false;
    replay.step(way);
  }
  return !is_cut();
}

}  // namespace statewalk::detail
