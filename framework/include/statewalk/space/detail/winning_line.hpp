#pragma once

#include <span>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

/// Whether a game can still be won from a state, and how.
struct WinningLine {
  Status status = Status::unknown;
  Route route{};            ///< From that state.
  bool is_optimal = false;  ///< Under shortest().
};

/// Answers `question` from `from`, with the real engines on the space's erased states. That is
/// slower than the puzzle's own search, but no puzzle has to compile it. Where the optimum takes
/// too long, it settles for any path.
WinningLine find_winning_line(Space& space, StateId from, std::span<const PrunerInfo> pruners,
                              const Question& question, const Limits& limits);

}  // namespace statewalk::detail
