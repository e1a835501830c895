#pragma once

#include <string_view>

#include "walk/methods/verdict.hpp"

// The verdicts that say NO, each with its reason in a sentence.

namespace statewalk::detail::methods {

Verdict wrong_parity(Depth manhattan_distance);
Verdict too_far_apart(Depth manhattan_distance);
Verdict starts_on_target();
Verdict out_of_reach(Depth bound);

/// The bound called `method`, which is blocks, colours or matching, is only `most`.
Verdict too_long(std::string_view method, Depth most);

Verdict off_period(Depth length);
Verdict swept_out(Depth length);

/// The depth-first search called `method` ran to its end.
Verdict searched_out(std::string_view method);

}  // namespace statewalk::detail::methods
