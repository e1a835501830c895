#pragma once

#include <string>

#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk::driver {

/// What --show adds to an answer: the picture and, if there is no solution, what ruled one out.
std::string explain(const detail::Case& value, const Question& question,
                    const detail::Answer& answer, bool colour, detail::Budget& budget);

}  // namespace statewalk::driver
