#include "walk/methods/chain_search.hpp"

#include <statewalk/core/usage_error.hpp>

#include "walk/methods/bounds.hpp"
#include "walk/methods/length_bounds.hpp"
#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {
namespace {

constexpr std::size_t first_effort = 8;
constexpr std::size_t effort_ratio = 4;
constexpr std::size_t second_effort = first_effort * effort_ratio;
constexpr std::size_t last_effort = std::size_t{1} << 31U;

/// For a block with this many cells or more, the matching bound waits until growing has been tried
/// once, because the matching takes more than linear time.
constexpr Place large_block = 20'000;

/// Growing gives up on a narrow block after this effort.
constexpr std::size_t last_effort_to_grow = 128;

/// Whether `effort` is high enough for a sweep. Each sweep first fills LengthBounds tables of
/// 2^width entries, which pays only once the beam search itself costs about as much.
bool is_worth_sweeping(const Plans& plans, std::size_t effort) {
  constexpr std::size_t entries_per_state = 256;
  return plans.can_sweep() && std::size_t{1} << std::min(plans.width(), LengthBounds::widest) <=
                                  effort * entries_per_state;
}

}  // namespace

void require_sweepable(const Plans& plans, const Budget& budget) {
  if (plans.can_sweep() || budget.stopped()) return;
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
    if (!search.plans(budget_).can_sweep()) return std::nullopt;
    // Widen the beam step by step. Narrow beams find most lengths cheaply, so the final, exact
    // sweep has only a small range of lengths left to decide, and can drop many states.
    for (std::size_t effort = first_effort; search.is_open(); effort *= effort_ratio) {
      if (is_worth_sweeping(search.plans(budget_), effort))
        search.sweep(0, unbounded, effort, budget_);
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

Verdict ChainSearch::longest(bool publishes) {
  goal_ = unbounded;
  publishes_ = publishes;
  Verdict verdict;
  budget_.completes([&] { verdict = run(); });
  if (!verdict.decided()) {
    verdict.walk = current_walk();
    verdict.at_most = possible_hull().most;
  }
  return verdict;
}

Verdict ChainSearch::run() {
  for (std::size_t effort = first_effort;; effort = std::min(effort * effort_ratio, last_effort)) {
    Verdict verdict;
    const auto is_over = [&](Verdict latest) {
      verdict = std::move(latest);
      if (publishes_) budget_.publish_longest(current_length());
      return verdict.decided() || budget_.stopped();
    };
    if (backtrack_) {
      if (effort <= second_effort && is_over(bound_by_matching(effort == second_effort)))
        return verdict;
      if (effort == second_effort && is_over(bound_by_period())) return verdict;
      if (is_over(grow(effort))) return verdict;
    }
    if (is_over(sweep(effort))) return verdict;
    // The backtracker gets `effort` nodes. Its pruners scan the whole board, so one node costs
    // about as much as a unit of effort, which is one sweep state at every junction.
    if (backtrack_ && has_wide_block_open() && is_over(backtrack_(false, effort))) return verdict;
  }
}

bool ChainSearch::has_wide_block_open() {
  return std::ranges::any_of(searches_, [this](BlockSearch& search) {
    return search.is_open() && search.plans(budget_).width() > narrow_sweep;
  });
}

Verdict ChainSearch::bound_by_matching(bool large_blocks) {
  for (BlockSearch& search : searches_) {
    if ((search.block().size() >= large_block) != large_blocks) continue;
    search.confine(0, matching_bound(search.block(), {.charged = &budget_}));
  }
  const Depth most = possible_hull().most;
  if (goal_ != unbounded && most < goal_) return too_long(names::matching, most);
  return judge_current(names::matching);
}

Verdict ChainSearch::bound_by_period() {
  for (BlockSearch& search : searches_) search.confine_to_period(budget_);
  return is_ruled_out() ? off_period(goal_) : judge_current(names::period);
}

Verdict ChainSearch::grow(std::size_t effort) {
  Depth shortfall = goal_ - current_length();
  for (BlockSearch& search : searches_) {
    if (shortfall == 0 || !budget_.spend()) break;
    if (effort > last_effort_to_grow && search.plans(budget_).width() <= narrow_sweep) continue;
    const Depth goal = std::ssize(search.current()) + shortfall;
    search.grow(goal, effort, budget_);
    shortfall = goal - std::ssize(search.current());
  }
  return judge_current(names::grow);
}

Verdict ChainSearch::sweep(std::size_t effort) {
  // While even the longest walks found fall short, only longer ones are of interest.
  const bool falls_short = total([](auto& search) { return search.found().hull().most; }) < goal_;
  Depth shortfall = goal_ - current_length();
  Span hull = possible_hull();
  for (BlockSearch& search : searches_) {
    if (shortfall == 0 || !budget_.spend()) break;
    const Span own = search.possible().hull();
    const Span others{hull.least - own.least, hull.most - own.most};
    if (goal_ != unbounded) search.confine(goal_ - others.most, goal_ - others.least);
    if (search.is_open() && !backtrack_) require_sweepable(search.plans(budget_), budget_);
    if (search.is_open() && is_worth_sweeping(search.plans(budget_), effort)) {
      const Depth goal = std::ssize(search.current()) + shortfall;
      search.sweep(falls_short ? search.found().hull().most : 0, goal, effort, budget_);
      shortfall = goal - std::ssize(search.current());
    }
    if (search.possible().empty()) return swept_out(goal_);
    const Span now = search.possible().hull();
    hull = {others.least + now.least, others.most + now.most};
  }
  Verdict verdict = judge_current(names::frontier);
  if (verdict.decided() || goal_ == unbounded) return verdict;
  return is_ruled_out() ? swept_out(goal_) : assemble();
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

bool ChainSearch::is_ruled_out() {
  return goal_ != unbounded && !partial_sums(&BlockSearch::possible).back().contains(goal_) &&
         !budget_.stopped();
}

/// Solved if the blocks' current walks together are what was asked for.
Verdict ChainSearch::judge_current(std::string_view method) const {
  if (current_length() != (goal_ == unbounded ? possible_hull().most : goal_)) {
    return {.method = method};
  }
  return found_by(method, current_walk());
}

Steps ChainSearch::current_walk() const {
  std::vector<Steps> parts;
  parts.reserve(searches_.size());
  for (const BlockSearch& search : searches_) parts.push_back(search.current());
  return chain_.join(parts);
}

/// Solved if any lengths found, one from each block, add up to the goal.
Verdict ChainSearch::assemble() {
  constexpr std::string_view method = names::frontier;
  const std::vector<Lengths> sums = partial_sums(&BlockSearch::found);
  if (budget_.stopped() || !sums.back().contains(goal_)) return {.method = method};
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
