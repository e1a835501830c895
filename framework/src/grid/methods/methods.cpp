#include "grid/methods/methods.hpp"

#include <statewalk/core/usage_error.hpp>

#include "grid/methods/chain_search.hpp"
#include "grid/methods/distance.hpp"
#include "grid/methods/portfolio.hpp"
#include "grid/methods/proofs.hpp"
#include "grid/walk/plain_engine.hpp"

namespace statewalk::detail {

namespace {

using namespace methods;

/// What `feasible_lengths` may spend: about a second.
constexpr std::uint64_t modest_nodes = 40'000'000;

/// The question with a bound only where its kind has one.
Question plain(Question question) {
  if (question.ask == Ask::any || question.ask == Ask::longest) question.bound = unbounded;
  question.bound = std::clamp<Depth>(question.bound, -1, unbounded);
  return question;
}

void fill(Result<grid::Direction>& result, Verdict verdict, const Question& question) {
  result.status = verdict.status;
  result.statistics.engine = verdict.method;
  if (question.counts) result.count = std::move(verdict.count);
  if (verdict.status == Status::solved) {
    result.length = result.cost = std::ssize(verdict.walk);
    if (question.counts) return;
    result.path.moves.resize(verdict.walk.size());
    std::ranges::transform(verdict.walk, result.path.moves.begin(),
                           [](Way way) { return grid::four_ways[way]; });
  } else if (verdict.status == Status::unsolvable) {
    result.proof = std::move(verdict.proof);
    const bool searched = verdict.method == names::probe || verdict.method == names::dfs;
    if (!searched) result.statistics.add_cuts(verdict.method, 1);
  } else {
    result.bound = verdict.at_least;
  }
}

/// Gives the depth-first engine a turn. Even an unlimited one gets a slice, whose ration starts
/// small again: its nodes can be thousands of times dearer than those spent so far.
Verdict backtrack(const grid::Walk& walk, const Question& question, Job& job, std::uint64_t nodes,
                  Statistics& statistics) {
  Budget share = job.budget.slice(nodes);
  Job attempt{job.options, share, job.workspace, job.cores};
  const Result<grid::Direction> result = run_walk_dfs(walk, question, attempt);
  job.budget.absorb(share);
  for (const Cuts& cuts : result.statistics.cuts) statistics.add_cuts(cuts.pruner, cuts.nodes);
  if (result.status == Status::unsolvable) return searched_out(names::dfs);
  Verdict verdict{.status = result.status, .method = names::dfs, .count = result.count};
  for (const grid::Direction move : result.path.moves) {
    verdict.walk.push_back(
        static_cast<Way>(std::ranges::find(grid::four_ways, move) - grid::four_ways.begin()));
  }
  return verdict;
}

}  // namespace

bool methods_apply(const grid::Walk& walk, const Question& question) {
  return question.ask != Ask::follow && question.max_solutions != 0 && walk.starts.size() == 1 &&
         walk.target && walk.pattern.empty() && (!walk.ordered || question.counts) &&
         walk.pruners.empty() && takes_four_ways(walk) && walk.is_open(walk.starts.front()) &&
         walk.is_open(*walk.target);
}

Result<grid::Direction> run_methods(const grid::Walk& walk, const Question& question, Job& job) {
  Result<grid::Direction> result;
  const auto search = [&](bool counts, std::uint64_t nodes) {
    const Question part = counts ? question : Question{question.ask, question.bound};
    return backtrack(walk, part, job, nodes, result.statistics);
  };
  // By reference, so that an easy case does not pay for an allocation.
  fill(result, decide(walk, plain(question), std::cref(search), job.budget), question);
  return result;
}

Result<grid::Direction> run_frontier(const grid::Walk& walk, const Question& question, Job& job) {
  if (!methods_apply(walk, question)) {
    throw UsageError(
        "the frontier engine needs a walk by north, east, south and west from one start to a "
        "target, with no pattern, order or pruner of its own; use --engine dfs");
  }
  Result<grid::Direction> result;
  fill(result, decide(walk, plain(question), {}, job.budget), question);
  result.statistics.engine = names::frontier;
  return result;
}

std::optional<std::vector<Depth>> feasible_lengths(const grid::Walk& walk, Budget& budget) {
  if (!methods_apply(walk, any().counted())) return std::nullopt;
  if (walk.starts.front() == *walk.target) return std::vector<Depth>{0};
  Budget share = budget.slice(modest_nodes);
  std::optional<Lengths> lengths;
  if (Maze maze = maze_of(walk, unbounded, share); !share.stopped()) {
    lengths.emplace();
    if (maze.target != nowhere) {
      trim(maze, unbounded);
      const Chain chain = chain_of(maze);
      const Backtracker none;
      lengths = ChainSearch(chain, none, share).all_lengths();
    }
  }
  budget.absorb(share);
  if (!lengths) return std::nullopt;
  std::vector<Depth> all;
  for (const Span span : lengths->spans()) {
    for (Depth length = span.least; length <= span.most; length += 2) all.push_back(length);
  }
  return all;
}

}  // namespace statewalk::detail
