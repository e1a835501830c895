#pragma once

// What only a puzzle's author can know: that more of something never hurts, a bound on the score to
// come, and a guess at the cost to come. docs/too-large.md has examples.

#include <concepts>
#include <limits>
#include <tuple>
#include <type_traits>

#include <statewalk/core/detail/parts.hpp>

namespace statewalk {
namespace detail {

/// A number in a state, of which either more or less is better.
template <class T, bool MoreIsBetter>
class Marked {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8,
                "only a whole or floating number of up to 64 bits can be marked");

 public:
  static constexpr bool more_is_better = MoreIsBetter;

  // NOLINTBEGIN(google-explicit-constructor): it is made from its number, and used as one.
  /// Adding zero turns -0.0 into 0.0, so that equal values are packed alike.
  constexpr Marked(T value = {}) : value_(static_cast<T>(value + T{})) {}
  template <class Other, bool More>
  constexpr Marked(Marked<Other, More> other) : Marked(static_cast<T>(+other)) {}
  constexpr operator T() const { return value_; }
  // NOLINTEND(google-explicit-constructor)

  constexpr Marked& operator+=(const auto& more) { return *this = static_cast<T>(value_ + more); }
  constexpr Marked& operator-=(const auto& less) { return *this = static_cast<T>(value_ - less); }
  constexpr Marked& operator*=(const auto& by) { return *this = static_cast<T>(value_ * by); }
  constexpr Marked& operator/=(const auto& by) { return *this = static_cast<T>(value_ / by); }
  constexpr Marked& operator++() { return *this += T{1}; }
  constexpr Marked& operator--() { return *this -= T{1}; }
  constexpr T operator++(int) { return before_becoming(static_cast<T>(value_ + T{1})); }
  constexpr T operator--(int) { return before_becoming(static_cast<T>(value_ - T{1})); }

  friend constexpr auto parts(PartsOf<Marked> /*tag*/, Marked& marked) {
    return std::tie(marked.value_);
  }

 private:
  constexpr T before_becoming(T next) {
    const T before = value_;
    *this = next;
    return before;
  }

  T value_;
};

template <class T>
inline constexpr bool is_marked = false;
template <class T, bool More>
inline constexpr bool is_marked<Marked<T, More>> = true;

/// `number` as a `T`. If that is whole, a fraction is rounded up, and a number that it cannot hold
/// becomes the nearest that it can.
template <class T, class Number>
constexpr T rounded_up(const Number& number) {
  if constexpr (std::is_integral_v<T> && !std::same_as<T, Number> &&
                std::is_convertible_v<Number, long double>) {
    using Range = std::numeric_limits<T>;
    const auto exact = static_cast<long double>(number);
    if (!(exact < static_cast<long double>(Range::max()))) return Range::max();
    if (exact <= static_cast<long double>(Range::min())) return Range::min();
    const auto whole = static_cast<T>(number);
    return static_cast<long double>(whole) < exact ? static_cast<T>(whole + 1) : whole;
  } else {
    return static_cast<T>(number);
  }
}

/// A number that a member returns. Its type says what the member means.
template <class T>
struct Returned {
  // NOLINTBEGIN(google-explicit-constructor): so that the member can return a plain number.
  constexpr Returned(const std::convertible_to<T> auto& number) : value(rounded_up<T>(number)) {}
  constexpr operator T() const { return value; }
  // NOLINTEND(google-explicit-constructor)

  T value;
};

}  // namespace detail

/// Fields of a state. Take two states that differ only in such fields. If one is at least as good
/// in each, and was reached at no worse cost, then it must be able to finish with no worse a total,
/// in no more steps. The other is then dominated, and a search for one solution cuts it; under
/// at_most(), only if the better was reached in no more steps. Under longest(), they also promise
/// that the space has no cycle. `statewalk check` tests both.
template <class T>
using MoreIsBetter = detail::Marked<T, true>;
template <class T>
using LessIsBetter = detail::Marked<T, false>;

/// What `upper_bound(state)` returns: no way from the state to a goal costs more than this. The
/// greatest `T`, or anything above it, means that no bound is known. It serves longest(), and also
/// promises that the space has no cycle.
template <class T>
struct AtMost : detail::Returned<T> {
  using detail::Returned<T>::Returned;
};

/// What `estimate(state)` returns: a guess at what the rest will cost. It orders states, and never
/// proves anything.
template <class T>
struct Roughly : detail::Returned<T> {
  using detail::Returned<T>::Returned;
};

}  // namespace statewalk
