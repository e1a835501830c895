#pragma once

#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {

/// Answers a question to which the methods apply, trying the cheap ones first. When it counts,
/// the verdict holds one of the walks as well, unless the backtracker decided.
Verdict decide(const grid::Walk& walk, const Question& question, const Backtracker& backtrack,
               Budget& budget);

/// A short depth-first search for a walk of `length` steps, with the board in one machine word.
/// It decides most small cases in less time than building their maze would take. Undecided if the
/// board is larger or has one-way steps, or after a few hundred nodes.
/// `length` must have the right parity and be at least the Manhattan distance, which is not 0.
Verdict probe(const grid::Walk& walk, Depth length, Budget& budget);

}  // namespace statewalk::detail::methods
