#include "grid/methods/chain_search.hpp"

#include <statewalk/core/usage_error.hpp>

#include "grid/methods/matching.hpp"
#include "grid/methods/outlook.hpp"
#include "grid/methods/proofs.hpp"

namespace statewalk::detail::methods {
namespace {

constexpr std::size_t first_effort = 8;
constexpr std::size_t effort_ratio = 4;
constexpr std::size_t last_effort = std::size_t{1} << 31U;

/// In a block this large, growing gets its turn before the matching, which is not linear.
constexpr Place large_block = 20'000;

/// Growing gives up on a narrow block after this effort.
constexpr std::size_t last_effort_to_grow = 128;

/// A sweep waits until its beam costs about as much as its outlook's tables.
bool is_worth_sweeping(const Plans& plans, std::size_t effort) {
  constexpr std::size_t entries_per_state = 256;
  return plans.can_sweep() &&
         std::size_t{1} << std::min(plans.width(), Outlook::widest) <= effort * entries_per_state;
}

}  // namespace

void require_sweepable(const Plans& plans) {
  if (plans.can_sweep()) return;
  throw UsageError("the frontier engine sweeps boards up to about " +
                   std::to_string(widest_sweep - 1) + " cells wide, and this one needs " +
                   std::to_string(plans.width() - 1) + "; use --engine auto");
}

ChainSearch::ChainSearch(const Chain& chain, const Backtracker& backtrack, Budget& budget)
    : chain_(chain), backtrack_(backtrack), budget_(budget) {
  searches_.reserve(chain.blocks.size());
  for (const Chain::Block& block : chain.blocks) searches_.emplace_back(block.maze);
}

Depth ChainSearch::total(auto&& of) const {
  Depth sum = std::ssize(chain_.bridges);
  for (const BlockSearch& search : searches_) sum += of(search);
  return sum;
}

Depth ChainSearch::current_length() const {
  return total([](const BlockSearch& search) { return std::ssize(search.current()); });
}

Span ChainSearch::possible_hull() const {
  return {total([](const BlockSearch& search) { return search.possible().hull().least; }),
          total([](const BlockSearch& search) { return search.possible().hull().most; })};
}

std::vector<Span> ChainSearch::spans() const {
  std::vector<Span> spans;
  spans.reserve(searches_.size());
  for (const BlockSearch& search : searches_) spans.push_back(search.possible().hull());
  return spans;
}

std::optional<Lengths> ChainSearch::all_lengths() {
  for (BlockSearch& search : searches_) {
    if (!search.plans().can_sweep()) return std::nullopt;
    // Narrow beams find most lengths, which leaves the exact sweep a window that prunes well.
    for (std::size_t effort = first_effort; !search.possible().without(search.found()).empty();
         effort *= effort_ratio) {
      if (is_worth_sweeping(search.plans(), effort)) search.sweep(0, unbounded, effort, budget_);
      if (budget_.stopped()) return std::nullopt;
    }
  }
  Lengths sums = partial_sums(&BlockSearch::found).back();
  if (budget_.stopped()) return std::nullopt;
  return sums;
}

Verdict ChainSearch::exactly(Depth length) {
  goal_ = length;
  return run();
}

Verdict ChainSearch::longest() {
  goal_ = unbounded;
  return run();
}

Verdict ChainSearch::run() {
  for (std::size_t effort = first_effort;; effort = std::min(effort * effort_ratio, last_effort)) {
    if (backtrack_) {
      if (effort <= first_effort * effort_ratio) {
        bound_by_matching(effort != first_effort);
        if (Verdict verdict = judge(names::matching); verdict.decided()) return verdict;
      }
      grow(effort);
      Verdict verdict = judge(names::grow);
      if (verdict.decided() || budget_.stopped()) return verdict;
    }
    const bool all_narrow = sweep(effort);
    Verdict verdict = judge(names::frontier);
    if (!verdict.decided() && !all_narrow && backtrack_ && !budget_.stopped()) {
      // Its pruners look at the whole board, so a node costs about as much as a unit of effort.
      verdict = backtrack_(false, effort);
    }
    if (verdict.decided() || budget_.stopped()) return verdict;
  }
}

void ChainSearch::bound_by_matching(bool large_blocks) {
  for (BlockSearch& search : searches_) {
    if ((search.block().size() >= large_block) != large_blocks) continue;
    search.confine(0, matching_bound(search.block(), &budget_));
  }
}

void ChainSearch::grow(std::size_t effort) {
  Depth shortfall = goal_ - current_length();
  for (BlockSearch& search : searches_) {
    if (shortfall == 0 || !budget_.spend()) return;
    if (effort > last_effort_to_grow && search.plans().width() <= narrow_sweep) continue;
    const Depth goal = std::ssize(search.current()) + shortfall;
    search.grow(goal, effort, budget_);
    shortfall = goal - std::ssize(search.current());
  }
}

/// False if a block is left that sweeping alone may never settle.
bool ChainSearch::sweep(std::size_t effort) {
  // While even the longest walks found fall short, only longer ones are of interest.
  const bool falls_short = total([](auto& search) { return search.found().hull().most; }) < goal_;
  Depth shortfall = goal_ - current_length();
  Span hull = possible_hull();
  bool all_narrow = true;
  for (BlockSearch& search : searches_) {
    if (shortfall == 0 || !budget_.spend()) break;
    const Span own = search.possible().hull();
    const Span others{hull.least - own.least, hull.most - own.most};
    if (goal_ != unbounded) search.confine(goal_ - others.most, goal_ - others.least);
    if (!search.possible().without(search.found()).empty()) {
      if (!backtrack_) require_sweepable(search.plans());
      all_narrow = all_narrow && search.plans().width() <= narrow_sweep;
      if (is_worth_sweeping(search.plans(), effort)) {
        const Depth goal = std::ssize(search.current()) + shortfall;
        search.sweep(falls_short ? search.found().hull().most : 0, goal, effort, budget_);
        shortfall = goal - std::ssize(search.current());
      }
    }
    if (search.possible().empty()) break;
    const Span now = search.possible().hull();
    hull = {others.least + now.least, others.most + now.most};
  }
  return all_narrow;
}

std::vector<Lengths> ChainSearch::partial_sums(const Lengths& (BlockSearch::*lengths)() const) {
  const Depth bridges = std::ssize(chain_.bridges);
  std::vector<Lengths> sums{Lengths({bridges, bridges})};
  for (const BlockSearch& search : searches_) {
    sums.push_back(sums.back().plus((search.*lengths)()).within(0, goal_));
    if (!budget_.spend(sums.back().spans().size())) break;
  }
  return sums;
}

Verdict ChainSearch::judge(std::string_view method) {
  const bool is_longest = goal_ == unbounded;
  if (current_length() == (is_longest ? possible_hull().most : goal_)) {
    std::vector<Steps> parts;
    parts.reserve(searches_.size());
    for (const BlockSearch& search : searches_) parts.push_back(search.current());
    return found_by(method, chain_.join(parts));
  }
  if (is_longest || method == names::grow) return {.method = method};
  if (method == names::matching) {
    const Depth most = possible_hull().most;
    return most < goal_ ? too_long(method, most) : Verdict{.method = method};
  }
  const bool is_possible = partial_sums(&BlockSearch::possible).back().contains(goal_);
  if (budget_.stopped()) return {.method = method};
  if (!is_possible) return swept_out(goal_);
  const std::vector<Lengths> sums = partial_sums(&BlockSearch::found);
  if (budget_.stopped() || !sums.back().contains(goal_)) return {.method = method};
  return assemble(method, sums);
}

Verdict ChainSearch::assemble(std::string_view method, const std::vector<Lengths>& sums) {
  std::vector<Steps> parts(searches_.size());
  Depth left = goal_;
  for (std::size_t i = searches_.size(); i-- != 0;) {
    BlockSearch& search = searches_[i];
    Depth share = std::ssize(search.current());
    if (!sums[i].contains(left - share)) share = *search.found().share_of(left, sums[i]);
    parts[i] = search.walk(share, budget_);
    if (budget_.stopped()) return {.method = method};
    left -= share;
  }
  return found_by(method, chain_.join(parts));
}

}  // namespace statewalk::detail::methods
