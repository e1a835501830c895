#pragma once

#include <optional>
#include <span>

#include "walk/methods/blocks.hpp"
#include "walk/methods/lengths.hpp"
#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {

/// Counts the walks through a chain, or those with `lengths`: a frontier sweep with counters for
/// each block, and the product of the results. In each of those walks, the part in block i must
/// have a length in `spans[i]`, and at least one such walk must exist. For a wide block, the sweep
/// alternates with `backtrack` until one of them finishes.
Verdict count_walks(const Chain& chain, std::span<const Span> spans, std::optional<Span> lengths,
                    const Backtracker& backtrack, Budget& budget);

}  // namespace statewalk::detail::methods
