#pragma once

// The checks of one case. Each relies on those above it having passed.

#include <optional>

#include <statewalk/check/report.hpp>
#include <statewalk/core/detail/budget.hpp>
#include <statewalk/space/detail/space.hpp>

#include "check/findings.hpp"
#include "check/region.hpp"
#include "check/searcher.hpp"

namespace statewalk::detail {

/// A case under examination.
struct CheckContext {
  const Case& subject;
  Space& space;
  const Region& region;
  Budget& budget;
  Coverage& coverage;
};

/// Equality, hash and determinism, then each optional member's promise, state by state.
std::optional<Fault> check_rules(const CheckContext& context);

/// The promises of marked fields and of `upper_bound`, for the case's own question.
std::optional<Fault> check_hints(const CheckContext& context);

/// Puts the case's question to every engine that takes it, and compares and replays the answers.
std::optional<Fault> check_own_question(const CheckContext& context, const Searcher& searcher);

/// Asks each pruner about states that solutions are known to pass through.
std::optional<Fault> check_pruners(const CheckContext& context);

/// As check_own_question, for questions of every kind.
std::optional<Fault> check_other_questions(const CheckContext& context, const Searcher& searcher);

/// In place of those three: solves a game, and compares each position's value with minimax.
std::optional<Fault> check_game(const CheckContext& context, const Searcher& searcher);

/// Compares one search with a second, with one on several threads, and with several at once.
std::optional<Fault> check_threads(const CheckContext& context, const Searcher& searcher,
                                   unsigned threads);

/// All of the above. Throws UsageError if the case has no rules to look at.
std::optional<Fault> check_case(const Case& subject, const CheckOptions& options,
                                Coverage& coverage);

}  // namespace statewalk::detail
