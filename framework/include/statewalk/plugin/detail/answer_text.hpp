#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <statewalk/core/detail/member_use.hpp>
#include <statewalk/space/detail/case.hpp>

namespace statewalk::detail {

std::string to_text(const Amount& amount);

/// The answer to a question that the user put: the count, the optimum, "YES" or "NO".
std::string text_when_asked(const Answer& answer, const Question& question);

/// The answer of a puzzle without `output`: the count, the cost or "unsolvable".
std::string text_by_default(const Answer& answer, const Question& question);

/// What `output` and `answer` may return: text, a character or a number.
template <class T>
concept Textual =
    std::is_arithmetic_v<std::remove_cvref_t<T>> || std::same_as<std::remove_cvref_t<T>, Count> ||
    std::is_assignable_v<std::string&, T>;

template <Textual T>
std::string as_text(T&& value) {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (std::same_as<Plain, Count>) {
    return value.to_string();
  } else if constexpr (std::floating_point<Plain>) {
    return to_text(static_cast<double>(value));
  } else if constexpr (std::integral<Plain> && (sizeof(Plain) > 1 || std::same_as<Plain, bool>)) {
    return std::to_string(+value);
  } else {
    std::string text;
    text = std::forward<T>(value);
    return text;
  }
}

/// `P` may be const.
template <class P, class Typed>
concept HasNumberedOutput = requires(P& puzzle, Typed& result, const std::uint64_t& number) {
  puzzle.output(result, number);
};

template <class P, class Typed>
concept HasOutput =
    HasNumberedOutput<P, Typed> || requires(P& puzzle, Typed& result) { puzzle.output(result); };

template <class P, class Typed>
decltype(auto) call_output(P& puzzle, Typed& result, [[maybe_unused]] const std::uint64_t& number) {
  if constexpr (HasNumberedOutput<P, Typed>) {
    return puzzle.output(result, number);
  } else {
    return puzzle.output(result);
  }
}

STATEWALK_DETAIL_NAME(output)

/// False only if the puzzle has no `output`, or one that takes a plain Outcome.
template <class P>
consteval bool output_sees_path() {
  if constexpr (Problem<P>) {
    return HasOutput<P, ResultOf<P>> && !Takes<Named_output, P, Outcome&> &&
           !Takes<Named_output, P, Outcome&, std::uint64_t>;
  }
  return false;
}

/// The object to call a member on that runs once a case: the puzzle itself or, if the author left
/// out `const`, a copy, since several threads may be using the puzzle.
template <bool IsConst, class P>
using Callee = std::conditional_t<IsConst, const P&, P>;

/// Erases the types of `result`, apart from its path, and words it for `puzzle`.
template <class P, class Transition, class Cost>
Answer answer_of(const P& puzzle, Result<Transition, Cost>&& result, const Question& question,
                 const Request& request) {
  using Typed = Result<Transition, Cost>;
  constexpr bool has_output = HasOutput<P, Typed>;
  Answer answer;
  const bool in_own_words = has_output && !request.question && result.status != Status::unknown;
  if constexpr (has_output) {
    if (in_own_words) {
      Callee<HasOutput<const P, Typed>, P> callee = puzzle;
      answer.text = detail::as_text(detail::call_output(callee, result, request.case_number));
    }
  }
  static_cast<Outcome&>(answer) = std::move(static_cast<Outcome&>(result));
  answer.cost = result.cost;
  if (result.bound) answer.bound = *result.bound;
  if (result.upper_bound) answer.upper_bound = *result.upper_bound;
  if (!in_own_words) {
    answer.text =
        request.question ? text_when_asked(answer, question) : text_by_default(answer, question);
  }
  return answer;
}

}  // namespace statewalk::detail
