#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

#include <statewalk/core/problem.hpp>
#include <statewalk/core/question.hpp>

namespace statewalk {

/// How many more transitions a solution through a state may have. Under exactly(n) the two are
/// equal. `least` is zero or below where any length will do, and `most` is huge without a bound.
struct StepsLeft {
  Depth least = 0;
  Depth most = unbounded;
};

/// A set of kinds of question; join them with `|`.
enum class Questions : std::uint8_t {
  exactly = 1,
  at_most = 2,
  any = 4,
  shortest = 8,
  longest = 16,
  all = 31,
};

constexpr Questions operator|(Questions a, Questions b) {
  return static_cast<Questions>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

/// A pruner whose verdict cannot change along a path need only be asked at the root.
enum class Asked : std::uint8_t { everywhere, at_root };

/// A named reason to give up on a state. `cuts` may return true only if no solution passes through
/// the state with a number of steps in `left` to go; `statewalk check` tests that.
///
///     static constexpr std::string_view name;
///     static constexpr Questions sound_for;
///     static constexpr Asked asked;              // Optional.
///     static constexpr std::string_view reason;  // Optional: what --show says about a cut.
///     bool cuts(const P&, const StateOf<P>&, StepsLeft left);
///
/// Each search and thread has its own copy, so `cuts` may keep scratch space in the pruner.
template <class T, class P>
concept Pruner = std::copy_constructible<T> &&
                 requires(T& pruner, const P& problem, const StateOf<P>& state, StepsLeft left) {
                   { T::name } -> std::convertible_to<std::string_view>;
                   { T::sound_for } -> std::convertible_to<Questions>;
                   { pruner.cuts(problem, state, left) } -> std::convertible_to<bool>;
                 };

}  // namespace statewalk
