#pragma once

#include <string>

#include <statewalk/space/detail/puzzle.hpp>

#include "cases/case_task.hpp"

namespace statewalk::driver {

/// What --show adds to an answer: the picture and, if there is no solution, what ruled one out.
std::string explain(const detail::Case& value, const Question& question,
                    const detail::Answer& answer, bool colour, detail::Budget& budget);

/// The same for an unknown answer: the best solution found or, failing that, the way to the state
/// that seems closest to a goal. Empty if there is neither.
std::string explain_unknown(const CaseTask& task, const Question& question,
                            const detail::Answer& answer, bool colour);

}  // namespace statewalk::driver
