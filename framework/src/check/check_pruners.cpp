#include <algorithm>
#include <string>
#include <vector>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

std::string steps_left_text(StepsLeft left, const Witness& witness) {
  if (witness.question.ask == Ask::exactly) return "with " + counted(left.most, "step") + " left";
  if (witness.question.bound < unbounded) {
    return "with at most " + counted(left.most, "step") + " left";
  }
  if (left.least > 0) return "with at least " + counted(left.least, "step") + " left";
  return "with no bound on the steps left";
}

Fault lost_solution(const PrunerInfo& pruner, const Witness& witness, Route solution) {
  return {pruner_title(pruner.name),
          "is not sound for " + name_of(witness.question) + ": it cuts this solution " +
              (witness.depth == 0 ? "at its start" : "after " + counted(witness.depth, "step")) +
              ", " + steps_left_text(witness.left, witness) + ".",
          std::move(solution), true};
}

/// The case's own question first, since a fault there is the one that matters most.
std::vector<Question> kinds_of_question(const Question& own) {
  std::vector<Question> questions{own};
  for (const Ask ask : {Ask::exactly, Ask::at_most, Ask::shortest, Ask::any, Ask::longest}) {
    if (ask != own.ask) questions.push_back({ask});
  }
  return questions;
}

}  // namespace

std::optional<Fault> check_pruners(const CheckContext& context) {
  const std::vector<PrunerInfo> pruners = context.subject.pruners();
  std::vector<std::uint64_t> verdicts(pruners.size());
  std::optional<Fault> fault;
  const auto judge = [&](const Witness& witness) {
    for (std::size_t i = 0; i < pruners.size() && !fault; ++i) {
      if (!pruners[i].is_sound_for(witness.question.ask)) continue;
      if (pruners[i].asked == Asked::at_root && witness.depth > 0) continue;
      const std::optional<bool> cuts =
          context.space.cuts(i, witness.state, witness.left, context.budget);
      if (!cuts) continue;
      if (!*cuts) {
        ++verdicts[i];
      } else if (std::optional<Route> solution = witness.solution()) {
        fault = lost_solution(pruners[i], witness, std::move(*solution));
      }
    }
    return !fault && context.budget.spend();
  };

  for (const Question& question : kinds_of_question(context.subject.question())) {
    const auto applies = [&](const PrunerInfo& each) { return each.is_sound_for(question.ask); };
    if (!std::ranges::any_of(pruners, applies)) continue;
    for_each_witness(context.region, question, context.space.abilities().cost, judge);
    if (fault) return fault;
  }
  for (std::size_t i = 0; i < pruners.size(); ++i) {
    if (pruners[i].sound_for == Questions{}) continue;  // It does not apply to this case.
    context.coverage.add(pruner_title(pruners[i].name), verdicts[i], "verdict");
  }
  return std::nullopt;
}

}  // namespace statewalk::detail
