#pragma once

#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {

/// Answers a question to which the methods apply, trying the cheap ones first. When it counts,
/// the verdict holds one of the walks as well, unless the backtracker decided.
Verdict decide(const grid::Walk& walk, const Question& question, const Backtracker& backtrack,
               Budget& budget);

}  // namespace statewalk::detail::methods
