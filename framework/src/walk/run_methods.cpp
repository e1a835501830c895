#include <statewalk/core/usage_error.hpp>

#include "walk/engines.hpp"
#include "walk/methods/chain_search.hpp"
#include "walk/methods/maze.hpp"
#include "walk/methods/portfolio.hpp"
#include "walk/methods/verdict.hpp"
#include "walk/own_rules.hpp"

namespace statewalk::detail {

namespace {

using methods::Backtracker;
using methods::Verdict;

/// What `feasible_lengths` may spend: about a second.
constexpr std::uint64_t modest_nodes = 40'000'000;

/// The question with a bound only where its kind has one.
Question plain(Question question) {
  if (question.ask == Ask::any || question.ask == Ask::longest) question.bound = unbounded;
  question.bound = std::clamp<Depth>(question.bound, -1, unbounded);
  return question;
}

void add_cuts(const Statistics& from, Statistics& to) {
  for (const Cuts& cuts : from.cuts) to.add_cuts(cuts.pruner, cuts.nodes);
}

Path<grid::Direction> path_along(const methods::Steps& walk) {
  Path<grid::Direction> path{0, std::vector<grid::Direction>(walk.size())};
  std::ranges::transform(walk, path.moves.begin(),
                         [](methods::Way way) { return grid::four_ways[way]; });
  return path;
}

void fill(Result<grid::Direction>& result, Verdict verdict, const Question& question) {
  result.status = verdict.status;
  result.statistics.engine = verdict.method;
  if (question.counts) result.count = std::move(verdict.count);
  if (verdict.status == Status::solved) {
    result.length = result.cost = std::ssize(verdict.walk);
    if (question.counts) return;
    result.path = path_along(verdict.walk);
  } else if (verdict.status == Status::unsolvable) {
    result.proof = std::move(verdict.proof);
    const bool searched =
        verdict.method == methods::names::probe || verdict.method == methods::names::dfs;
    if (!searched) result.statistics.add_cuts(verdict.method, 1);
  } else if (verdict.at_most) {
    result.bound = std::ssize(verdict.walk);
    result.upper_bound = verdict.at_most;
    if (!question.counts) result.best = {path_along(verdict.walk), std::ssize(verdict.walk)};
  }
}

/// Runs depth-first search for at most `nodes` nodes. Even without a limit it gets a slice of the
/// budget, whose ration starts small again, since its nodes can take thousands of times as long as
/// those spent so far.
Result<grid::Direction> run_slice(const grid::Walk& walk, const Question& question, Job& job,
                                  std::uint64_t nodes) {
  Budget share = job.budget.slice(nodes);
  Job attempt = job.with(share);
  Result<grid::Direction> result = run_engines(walk, question, attempt);
  job.budget.absorb(share);
  return result;
}

Verdict backtrack(const grid::Walk& walk, const Question& question, Job& job, std::uint64_t nodes,
                  Statistics& statistics) {
  const Result<grid::Direction> result = run_slice(walk, question, job, nodes);
  add_cuts(result.statistics, statistics);
  if (result.status == Status::unsolvable) return methods::searched_out(methods::names::dfs);
  Verdict verdict{.status = result.status, .method = methods::names::dfs, .count = result.count};
  for (const grid::Direction move : result.path.moves) {
    verdict.walk.push_back(static_cast<methods::Way>(std::ranges::find(grid::four_ways, move) -
                                                     grid::four_ways.begin()));
  }
  return verdict;
}

/// What the methods make of the question. Empty if that does not hold under the walk's own rules.
std::optional<Result<grid::Direction>> ask_methods(const grid::Walk& walk, const Question& question,
                                                   const OwnRules& rules,
                                                   const Backtracker& backtracker, Budget& budget) {
  // A count of the bare walks would say no more than that there are none.
  const Question bare = rules.empty() ? question : Question{question.ask, question.bound};
  Result<grid::Direction> result;
  fill(result, methods::decide(walk, plain(bare), backtracker, budget), bare);
  if (rules.empty()) return result;
  if (result.solved() && (question.counts || !rules.accept(result.path))) return std::nullopt;
  if (result.best && rules.accept(result.best->path)) return result;
  result.bound.reset();
  result.best.reset();
  return result;
}

}  // namespace

bool methods_apply(const grid::Walk& walk, const Question& question) {
  return question.ask != Ask::follow && question.max_solutions != 0 && walk.starts.size() == 1 &&
         walk.target && walk.pattern.empty() && (!walk.ordered || question.counts) &&
         methods::takes_four_ways(walk) && walk.is_open(walk.starts.front()) &&
         walk.is_open(*walk.target);
}

Result<grid::Direction> run_methods(const grid::Walk& walk, const Question& question, Job& job) {
  const OwnRules rules(walk, question, job.options);
  // Only depth-first search sees the rules, which may make an easy case of a hard one. So with
  // rules its turns grow with the board, as those of the methods do.
  const std::uint64_t share = rules.empty() ? 1 : 1 + walk.board.size() / 8;
  Statistics searched;
  const auto search = [&](bool counts, std::uint64_t nodes) {
    const Question part = counts ? question : Question{question.ask, question.bound};
    return backtrack(walk, part, job, nodes > unlimited / share ? unlimited : nodes * share,
                     searched);
  };
  // By reference, so that an easy case does not pay for an allocation.
  std::optional result = ask_methods(walk, question, rules, std::cref(search), job.budget);
  if (!result) result = run_slice(walk, question, job, unlimited);
  add_cuts(searched, result->statistics);
  return *std::move(result);
}

Result<grid::Direction> run_frontier(const grid::Walk& walk, const Question& question, Job& job) {
  if (!methods_apply(walk, question)) {
    throw UsageError(
        "the frontier engine needs a walk by north, east, south and west from one start to a "
        "target, with no pattern or order; use --engine dfs");
  }
  std::optional result =
      ask_methods(walk, question, OwnRules(walk, question, job.options), {}, job.budget);
  if (!result) {
    throw UsageError(
        "the frontier engine cannot see this walk's own rule or pruners, and the answer may depend "
        "on them; use --engine auto");
  }
  result->statistics.engine = methods::names::frontier;
  return *std::move(result);
}

std::optional<std::vector<Depth>> feasible_lengths(const grid::Walk& walk, Budget& budget) {
  if (walk.allows || !walk.pruners.empty() || !methods_apply(walk, any().counted())) {
    return std::nullopt;
  }
  if (walk.starts.front() == *walk.target) return std::vector<Depth>{0};
  Budget share = budget.slice(modest_nodes);
  std::optional<methods::Lengths> lengths;
  if (methods::Maze maze = methods::maze_of(walk, unbounded, share); !share.stopped()) {
    lengths.emplace();
    if (maze.target != methods::nowhere) {
      methods::trim(maze, unbounded);
      const methods::Chain chain = methods::chain_of(maze);
      const Backtracker none;
      lengths = methods::ChainSearch(chain, none, share).all_lengths();
    }
  }
  budget.absorb(share);
  if (!lengths) return std::nullopt;
  std::vector<Depth> all;
  for (const methods::Span span : lengths->spans()) {
    for (Depth length = span.least; length <= span.most; length += 2) all.push_back(length);
  }
  return all;
}

}  // namespace statewalk::detail
