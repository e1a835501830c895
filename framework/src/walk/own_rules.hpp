#pragma once

#include <vector>

#include <statewalk/walk/walk.hpp>

namespace statewalk::detail {

/// What the special methods cannot see of a walk: `allows`, and those of its own pruners that are
/// switched on, since a pruner may be a rule in disguise.
class OwnRules {
 public:
  /// The arguments must outlive this.
  OwnRules(const grid::Walk& walk, const Question& question, const Options& options);

  [[nodiscard]] bool empty() const { return !walk_.allows && pruners_.empty(); }

  /// Whether depth-first search would let this solution of the bare walk through.
  [[nodiscard]] bool accept(const Path<grid::Direction>& path) const;

 private:
  const grid::Walk& walk_;
  const Question& question_;
  std::vector<const grid::WalkPruner*> pruners_;
};

}  // namespace statewalk::detail
