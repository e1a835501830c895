#pragma once

#include <optional>
#include <vector>

#include <statewalk/search/options.hpp>

#include "command.hpp"

namespace statewalk::driver {

inline constexpr Flag best_so_far_flag{
    "best-so-far", "", "at a limit or Ctrl-C, give the best solution found in place of UNKNOWN"};

/// The flags of every command that searches.
std::vector<Flag> search_flags();

/// The question of --ask; empty for each case's own.
std::optional<Question> asked_question(const Arguments& arguments);
/// What stands for --ask where that is not given: `any`, under the engine greedy.
std::optional<Question> implied_question(const Options& options, const Invocation& invocation,
                                         const detail::Case& value);

/// The question whose solutions are the best of those to `question`. Where that takes any path,
/// they are the shortest; under `exactly`, all are equally good.
Question best_of(const Question& question, const detail::Puzzle& puzzle);

/// The value of --max-solutions, for the commands that have it.
std::uint64_t max_solutions(const Arguments& arguments);

/// The engine, pruners, limits and threads that the flags ask for. Ctrl-C cancels.
Options search_options(const Invocation& invocation);

}  // namespace statewalk::driver
