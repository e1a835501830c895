#pragma once

#include <statewalk/walk/detail/run_walk.hpp>

namespace statewalk::detail {

/// Makes a problem of `walk`, which must be valid, and gives it to the generic engines.
Result<grid::Direction> run_engines(const grid::Walk& walk, const Question& question, Job& job,
                                    const Listeners<grid::Walk>& listeners = {});

}  // namespace statewalk::detail
