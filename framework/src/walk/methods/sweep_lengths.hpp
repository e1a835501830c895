#pragma once

#include <optional>

#include "walk/methods/lengths.hpp"
#include "walk/methods/plan.hpp"

namespace statewalk::detail::methods {

struct SweptLengths {
  Lengths found;          ///< Lengths in the window that some walk has.
  Depth lost_up_to = -1;  ///< No length in the window that is above this is missing.
  Steps walk;             ///< If one was wanted, and any length was found.
};

/// Sweeps a block with a bit set of lengths for each state, and so finds all in `window` at once.
/// The walk has the `wanted` length or, if that was not found, the greatest. Nothing if stopped.
std::optional<SweptLengths> sweep_lengths(const Plan& plan, Span window, std::size_t beam,
                                          std::optional<Depth> wanted, Budget& budget);

}  // namespace statewalk::detail::methods
