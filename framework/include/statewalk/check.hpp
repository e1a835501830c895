#pragma once

// `statewalk check` as functions, for a puzzle's own tests. docs/checking.md says what they test.
//
//     TEST_CASE("the rules keep their promises") { CHECK(statewalk::check<Maze>(generate)); }

#include <concepts>
#include <string>
#include <string_view>
#include <utility>

#include <statewalk/check/detail/check_puzzle.hpp>
#include <statewalk/check/report.hpp>
#include <statewalk/generator.hpp>
#include <statewalk/plugin.hpp>

namespace statewalk {
namespace detail {

template <class P>
concept ValidPuzzle = lack_of<P>() == Lack::nothing;

}  // namespace detail

/// Checks the puzzle `P` on cases that `generator` writes.
template <detail::ValidPuzzle P>
[[nodiscard]] CheckReport check(void (*generator)(Draft&), const CheckOptions& options = {}) {
  return detail::check_generated(detail::make_puzzle<P>({}, {}), generator, options);
}

/// Checks the puzzle `P` on the cases in the `text` of a judge file. Throws judge::InputError if
/// that is bad.
template <detail::ValidPuzzle P>
[[nodiscard]] CheckReport check(std::string_view text, const CheckOptions& options = {}) {
  const detail::JudgeFile file{"input", std::string(text)};
  return detail::check_files(detail::make_puzzle<P>({}, {}), {&file, 1}, options);
}

/// Checks one game, or one Problem or grid::Walk with `question` as its own. Having no text, it is
/// not shrunk.
template <class P>
  requires Problem<P> || detail::GamePuzzle<P> || std::same_as<P, grid::Walk>
[[nodiscard]] CheckReport check(P problem, const Question& question = shortest(),
                                const CheckOptions& options = {}) {
  return detail::check_value(*detail::make_case(std::move(problem), question), options);
}

}  // namespace statewalk
