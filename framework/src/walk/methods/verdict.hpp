#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <statewalk/core/result.hpp>

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// What the methods made of a question.
struct Verdict {
  Status status = Status::unknown;
  std::string_view method{};  ///< The one that decided, or was at work when the budget stopped.
  Steps walk{};
  Count count{};
  std::string proof{};
  /// When the longest is unknown: no walk is longer, and `walk` is the best one found.
  std::optional<Depth> at_most{};

  [[nodiscard]] bool decided() const { return status != Status::unknown; }
};

inline Verdict found_by(std::string_view method, Steps walk) {
  return {Status::solved, method, std::move(walk)};
}

inline Verdict ruled_out_by(std::string_view method, std::string proof) {
  return {.status = Status::unsolvable, .method = method, .proof = std::move(proof)};
}

/// Depth-first search of the whole question for about so many nodes, for blocks too wide to sweep.
/// Where there is none, sweeps do all the work and throw UsageError for such a block.
using Backtracker = std::function<Verdict(bool counts, std::uint64_t nodes)>;

/// The names of the methods. Those that are also pruners have the pruner's name.
namespace names {
inline constexpr std::string_view parity = "parity";
inline constexpr std::string_view manhattan = "manhattan";
inline constexpr std::string_view distance = "distance";
inline constexpr std::string_view blocks = "blocks";
inline constexpr std::string_view colours = "colours";
inline constexpr std::string_view matching = "matching";
inline constexpr std::string_view period = "period";
inline constexpr std::string_view probe = "probe";
inline constexpr std::string_view grow = "grow";
inline constexpr std::string_view frontier = "frontier";
inline constexpr std::string_view dfs = "dfs";
}  // namespace names

// The verdicts that say NO, each with its reason in a sentence.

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
