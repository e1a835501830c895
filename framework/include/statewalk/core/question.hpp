#pragma once

#include <concepts>
#include <cstdint>
#include <limits>

#include <statewalk/core/detail/modulus.hpp>

namespace statewalk {

/// A number of transitions.
using Depth = std::int64_t;

/// No bound at all. Far enough from the type's limits that adding a depth cannot overflow.
inline constexpr Depth unbounded = std::numeric_limits<Depth>::max() / 4;

/// No maximum on a number of solutions or nodes.
inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// Which paths to a goal are solutions. The functions below say what each one means.
enum class Ask : std::uint8_t { exactly, at_most, any, shortest, longest, follow };

/// What to find out about a problem. The rules stay the same whatever is asked.
struct Question {
  Ask ask = Ask::shortest;
  Depth bound = unbounded;
  bool counts = false;                      ///< The number of solutions, rather than one of them.
  std::uint64_t max_solutions = unlimited;  ///< Where counting and listing stop.
  std::uint64_t modulus = 0;                ///< Of the count; 0 for none.

  /// The same question, answered by its number of solutions. `counted(2)` tests uniqueness.
  [[nodiscard]] constexpr Question counted(std::uint64_t up_to = unlimited) const {
    return {ask, bound, true, up_to, modulus};
  }
  /// The same question, answered by its number of solutions modulo `p`, where 1 <= p < 2^63.
  /// After `counted(up_to)`, it is the remainder of the capped count.
  [[nodiscard]] constexpr Question modulo(detail::Modulus p) const {
    return {ask, bound, true, max_solutions, p.value};
  }

  friend bool operator==(const Question&, const Question&) = default;
};

/// Paths of exactly `steps` transitions. States may repeat.
constexpr Question exactly(Depth steps) { return {Ask::exactly, steps}; }

/// Paths of at most `steps` transitions. States may repeat.
constexpr Question at_most(Depth steps) { return {Ask::at_most, steps}; }

/// Paths of any length that repeat no state.
constexpr Question any() { return {Ask::any}; }

/// The cheapest paths, if they cost at most `bound`. Without `cost`, a transition costs 1.
constexpr Question shortest(Depth bound = unbounded) { return {Ask::shortest, bound}; }
/// The bound is whole: dropping a fraction could lose a solution. Round up, and compare the cost.
Question shortest(std::floating_point auto bound) = delete;

/// The dearest paths that repeat no state. Costs may be negative.
constexpr Question longest() { return {Ask::longest}; }

/// For a system with one move a state: follow it to a goal, a dead end or a loop.
constexpr Question follow() { return {Ask::follow}; }

}  // namespace statewalk
