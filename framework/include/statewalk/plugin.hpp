#pragma once

// Everything that a puzzle's author needs. docs/reference.md lists a puzzle's members.

// Puzzles lean on these, as on the standard headers that the framework includes.
#include <algorithm>
#include <bitset>
#include <deque>
#include <map>
#include <numeric>
#include <set>

#include <statewalk/core/problem.hpp>
#include <statewalk/core/replay.hpp>
#include <statewalk/core/starting_at.hpp>
#include <statewalk/generator.hpp>
#include <statewalk/grid/grid.hpp>
#include <statewalk/grid/walk.hpp>
#include <statewalk/judge/reader.hpp>
#include <statewalk/plugin/judge_line.hpp>
#include <statewalk/plugin/settings.hpp>
#include <statewalk/prune/pruner.hpp>
#include <statewalk/search/solve.hpp>
#include <statewalk/search/solver.hpp>
#include <statewalk/space/cell_style.hpp>

// Last, since an error about a public name lists every header that led to it.
#include <statewalk/plugin/detail/registration.hpp>
#include <statewalk/plugin/detail/typed_puzzle.hpp>

namespace statewalk::detail::nameless {
/// STATEWALK_PLUGIN hides this with the puzzle's type. If that name is ambiguous, this one is found
/// in its place, and the compiler goes on with no more errors.
struct statewalk_puzzle_type : Nameless {};  // NOLINT(readability-identifier-naming)
}  // namespace statewalk::detail::nameless

// Clang would explain a plain `!=` in a dozen more lines.
#define STATEWALK_DETAIL_NEEDS(Type, lack, member)                                                 \
  static_assert(                                                                                   \
      !(::statewalk::detail::lack_of<statewalk_puzzle_type>() == ::statewalk::detail::Lack::lack), \
      #Type " needs " member)

// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.
/// Offers the puzzle `Type` to the driver under `name`. Use it at namespace scope.
#define STATEWALK_PLUGIN(Type, name, summary)                                                      \
  static const ::statewalk::detail::Registration STATEWALK_DETAIL_UNIQUE(                          \
      statewalk_puzzle_, __LINE__)(+[]() -> const ::statewalk::detail::Puzzle& {                   \
    using namespace ::statewalk::detail::nameless;                                                 \
    using statewalk_puzzle_type = Type; /* If ambiguous, the name is taken: rename it. */          \
    static_assert(!::std::is_base_of_v<::statewalk::detail::Nameless, statewalk_puzzle_type>,      \
                  "the name " #Type " is taken by statewalk, or unknown: rename the puzzle");      \
    STATEWALK_DETAIL_NEEDS(Type, read, "`static " #Type " read(judge::Reader&)`");                 \
    STATEWALK_DETAIL_NEEDS(Type, const_walk, "its `walk` to be `grid::Walk walk() const`");        \
    STATEWALK_DETAIL_NEEDS(Type, text_answer,                                                      \
                           "its `answer` to be `std::string answer(Solver&) const`");              \
    STATEWALK_DETAIL_NEEDS(Type, state, "a type `State` that can be copied, compared and hashed"); \
    STATEWALK_DETAIL_NEEDS(Type, transition, "a type `Transition`, a plain value");                \
    STATEWALK_DETAIL_NEEDS(Type, initial, "`State initial() const`");                              \
    STATEWALK_DETAIL_NEEDS(Type, is_goal, "`bool is_goal(const State&) const`");                   \
    STATEWALK_DETAIL_NEEDS(Type, verdict,                                                          \
                           "`two_player::Verdict verdict(const State&) const`, or `is_goal`");     \
    STATEWALK_DETAIL_NEEDS(Type, transitions,                                                      \
                           "`void transitions(const State&, auto&& offer) const`");                \
    STATEWALK_DETAIL_NEEDS(Type, apply, "`State apply(State, Transition) const`");                 \
    STATEWALK_DETAIL_NEEDS(Type, static_format,                                                    \
                           "its `format` to be `static constexpr judge::Format format`");          \
    STATEWALK_DETAIL_NEEDS(Type, static_settings, "its `settings` to be `static constexpr`");      \
    STATEWALK_DETAIL_NEEDS(Type, text_output, "its `output` to return the text, or a number");     \
    STATEWALK_DETAIL_NEEDS(                                                                        \
        Type, real_output,                                                                         \
        "`output(const Result<Transition, double>&) const`, as its `cost` is floating");           \
    STATEWALK_DETAIL_NEEDS(Type, whole_output,                                                     \
                           "`output(const Result<Transition>&) const`, as its costs are whole");   \
    static_assert(sizeof(::statewalk::detail::RulesOfThePuzzle<                                    \
                         ::statewalk::detail::RulesType<statewalk_puzzle_type>>) != 0);            \
    static const auto puzzle =                                                                     \
        ::statewalk::detail::make_puzzle<statewalk_puzzle_type>(name, summary);                    \
    return puzzle;                                                                                 \
  })
// NOLINTEND(bugprone-macro-parentheses)
