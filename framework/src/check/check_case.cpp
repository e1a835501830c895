#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <utility>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

/// A solution to the case's own question or, failing that, any path to a goal.
std::optional<Route> find_any_solution(const Question& own, const Searcher& searcher) {
  const Answer answer = searcher.with_more_nodes().solve({Question{own.ask, own.bound}});
  return answer.route ? answer.route : searcher.solve({any()}).route;
}

std::optional<Fault> check_answers(const CheckContext& context, const Searcher& searcher) {
  std::optional<Fault> fault = check_hints(context);
  if (fault) return fault;
  fault = check_own_question(context, searcher.with_more_nodes());
  // A wrong count comes without a path. If a pruner is to blame, check_pruners may find a solution
  // that it cuts, which the report can show.
  if (fault && !fault->route) {
    std::optional<Fault> cut =
        fault->culprit.starts_with("pruner") ? check_pruners(context) : std::nullopt;
    if (cut && cut->culprit == fault->culprit) fault = std::move(cut);
  }
  if (!fault) {
    fault = check_pruners(context);
    if (!fault) fault = check_other_questions(context, searcher);
    if (fault) fault->latent = true;
  }
  return fault;
}

std::optional<Fault> examine(const Case& subject, std::unique_ptr<Space> space,
                             const CheckOptions& options, Coverage& coverage) {
  Limits limits = options.limits;
  limits.nodes = unlimited;
  Budget budget(limits);
  const Searcher searcher(subject, budget, options.limits.nodes);

  const bool is_game = space->abilities().game;
  const Coverage before = coverage;
  // Engines trust the rules, and a bad `rank` or `undo` could crash one, so the rules come first.
  Region region = explore(*space, {}, options.max_states, budget);
  std::optional<Fault> fault = check_rules({subject, *space, region, budget, coverage});
  if (!fault && !region.whole) {
    const std::optional<Route> solution =
        is_game ? searcher.with_more_nodes().solve(*subject.space()).route
                : find_any_solution(subject.question(), searcher);
    if (solution) {
      coverage = before;  // The new region takes the place of the first.
      space = subject.space();
      region = explore(*space, solution, options.max_states, budget);
      fault = check_rules({subject, *space, region, budget, coverage});
    }
  }

  const CheckContext context{subject, *space, region, budget, coverage};
  if (!fault) {
    fault = is_game ? check_game(context, searcher.with_more_nodes())
                    : check_answers(context, searcher);
  }
  if (!fault) fault = check_threads(context, searcher.with_more_nodes(), options.limits.threads);

  coverage.states += region.size();
  if (budget.stopped()) {
    ++coverage.cut_short;
  } else {
    coverage.whole += region.whole ? 1 : 0;
    coverage.with_goal += std::ranges::any_of(region.nodes, &Region::Node::goal) ? 1 : 0;
  }
  return fault;
}

}  // namespace

std::optional<Fault> check_case(const Case& subject, const CheckOptions& options,
                                Coverage& coverage) {
  std::unique_ptr<Space> space = subject.space();
  ++coverage.cases;
  try {
    std::optional<Fault> fault;
    const auto work = [&] { fault = examine(subject, std::move(space), options, coverage); };
    const Limits none;
    if (!Budget(none).completes(work)) ++coverage.cut_short;
    return fault;
  } catch (const std::exception& error) {
    return Fault{"an exception", "was thrown: " + std::string(error.what())};
  }
}

}  // namespace statewalk::detail
