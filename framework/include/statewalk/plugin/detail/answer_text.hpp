#pragma once

#include <string>

#include <statewalk/space/detail/case.hpp>

namespace statewalk::detail {

std::string to_text(const Amount& amount);

/// The answer to a question that the user put: the count, the optimum, "YES" or "NO".
std::string text_when_asked(const Answer& answer, const Question& question);

/// The answer of a puzzle without `output`: the count, the cost or "unsolvable".
std::string text_by_default(const Answer& answer, const Question& question);

/// Erases the types of `result`, apart from its path, and words it for `puzzle`.
template <class P, class Transition, class Cost>
Answer answer_of(const P& puzzle, Result<Transition, Cost>&& result, const Question& question,
                 const Request& request) {
  constexpr bool has_output = requires { puzzle.output(result); } ||
                              requires { puzzle.output(result, request.case_number); };
  std::string text;
  const bool in_own_words = has_output && !request.question && result.status != Status::unknown;
  if constexpr (requires { puzzle.output(result, request.case_number); }) {
    if (in_own_words) text = puzzle.output(result, request.case_number);
  } else if constexpr (has_output) {
    if (in_own_words) text = puzzle.output(result);
  }
  Answer answer{std::move(static_cast<Outcome&>(result)), std::move(text)};
  answer.cost = result.cost;
  if (result.bound) answer.bound = *result.bound;
  if (!in_own_words) {
    answer.text =
        request.question ? text_when_asked(answer, question) : text_by_default(answer, question);
  }
  return answer;
}

}  // namespace statewalk::detail
