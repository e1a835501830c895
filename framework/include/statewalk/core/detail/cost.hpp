#pragma once

// The arithmetic of costs that every engine shares: the ceiling on sums, and when two sums tie.

#include <concepts>
#include <limits>
#include <type_traits>
#include <variant>

#include <statewalk/core/question.hpp>

namespace statewalk::detail {

/// A cost as plain data.
using Amount = std::variant<std::int64_t, double>;

/// A path must cost less than this. Three such amounts add up without overflow.
template <class Cost>
inline constexpr Cost cost_ceiling = std::numeric_limits<Cost>::max() / 4;

/// The heuristic of a state that reaches no goal.
template <class Cost>
inline constexpr Cost endless_cost =
    std::is_integral_v<Cost> ? cost_ceiling<Cost> : std::numeric_limits<Cost>::infinity();

/// A sum of doubles depends on its order, so two that agree to twelve digits are the same cost.
inline constexpr double cost_tolerance = 1e-12;

/// The same for costs that the author gives as `float`, each of which has been rounded to seven.
inline constexpr double float_tolerance = 2 * std::numeric_limits<float>::epsilon();

/// Whether `a` is above `b`, and does not tie with it.
template <class Cost>
constexpr bool dearer(Cost a, Cost b, double tolerance = cost_tolerance) {
  if constexpr (std::is_integral_v<Cost>) {
    return a > b;
  } else {
    return a - b > tolerance * (b < 0 ? -b : b);
  }
}

// Each throws a UsageError that states the rule.
[[noreturn]] void fail_negative_cost();
[[noreturn]] void fail_promised_cycle();
[[noreturn]] void fail_cost_floor();
[[noreturn]] void fail_cost_ceiling(bool is_whole);

/// `total + step`. Throws UsageError if that is no number, or as far from zero as the ceiling.
template <class Cost>
Cost add_cost(Cost total, Cost step) {
  constexpr Cost ceiling = cost_ceiling<Cost>;
  if (!(step > -ceiling) || total + (step < 0 ? step : 0) <= -ceiling) fail_cost_floor();
  if (step >= ceiling || total + step >= ceiling) fail_cost_ceiling(std::is_integral_v<Cost>);
  return total + step;
}

/// A number of the author's as a Cost. One that is too large for that becomes the ceiling.
template <class Cost, class Value>
constexpr Cost to_cost(const Value& number) {
  constexpr bool may_overflow =
      std::floating_point<Value> || (std::unsigned_integral<Value> && sizeof(Value) >= 8);
  if constexpr (std::is_integral_v<Cost> && may_overflow) {
    constexpr auto ceiling = static_cast<Value>(cost_ceiling<Cost>);
    if (number >= ceiling) return cost_ceiling<Cost>;
    if constexpr (std::floating_point<Value>) {
      if (!(number > -ceiling)) return -cost_ceiling<Cost>;
    }
  }
  return static_cast<Cost>(number);
}

}  // namespace statewalk::detail
