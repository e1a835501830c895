#pragma once

// Finds the fields of a state that are MoreIsBetter or LessIsBetter.

#include <bit>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <variant>

#include <statewalk/core/detail/anatomy.hpp>
#include <statewalk/core/hints.hpp>

namespace statewalk::detail {

/// A number as a word that is greater where the number is better.
using Merit = std::uint64_t;

template <class Number>
constexpr Merit merit_of(Number number, bool more_is_better) {
  constexpr Merit sign = Merit{1} << 63U;
  Merit merit = 0;
  if constexpr (std::is_floating_point_v<Number>) {
    merit = std::bit_cast<Merit>(static_cast<double>(number) + 0);
    merit ^= merit < sign ? sign : ~Merit{0};
  } else {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): -1 must stay next to 0.
    merit = static_cast<Merit>(number) ^ (std::is_signed_v<Number> ? sign : 0);
  }
  return more_is_better ? merit : ~merit;
}

struct AnyMarked {
  template <class T, bool More>
  operator Marked<T, More>() const;  // NOLINT(google-explicit-constructor)
};

/// Whether a struct with a hash of its own, which is otherwise not looked into, has a marked
/// member or an array of them.
template <class T>
consteval bool is_hashed_with_marks() {
  if constexpr (anatomy<T> == Anatomy::opaque && std::is_aggregate_v<T>) {
    return []<std::size_t... At>(std::index_sequence<At...>) {
      return ((takes_values<T, At, AnyMarked>(std::make_index_sequence<At + 1>{}) &&
               !takes_values<T, At, NoValue>(std::make_index_sequence<At + 1>{})) ||
              ...);
    }(std::make_index_sequence<12>{});
  }
  return false;
}

template <class T, int Levels = most_levels>
consteval bool has_marks() {
  if constexpr (is_marked<T> || is_hashed_with_marks<T>()) {
    return true;
  } else if constexpr (Levels == 0 || anatomy<T> == Anatomy::unordered) {
    return false;
  } else {
    return []<class... Parts>(Types<Parts...>) {
      return (has_marks<Parts, Levels - 1>() || ...);
    }(PartTypes<T>{});
  }
}

/// Calls `visit` with a reference to each marked field. It passes over those that cannot be
/// changed in place, such as the keys of a set, which so count as plain ones.
template <class T, class Visit>
void for_each_mark(T& value, const Visit& visit) {
  const auto enter = [&](auto&&... part) { (detail::for_each_mark(part, visit), ...); };
  if constexpr (std::is_const_v<T> || !has_marks<std::remove_const_t<T>>()) {
    static_cast<void>(enter);
  } else if constexpr (is_marked<T>) {
    visit(value);
  } else if constexpr (anatomy<T> == Anatomy::optional) {
    if (value) enter(*value);
  } else if constexpr (anatomy<T> == Anatomy::variant) {
    std::visit(enter, value);
  } else if constexpr (HasElements<T>) {
    for (auto& element : value) enter(element);
  } else {
    std::apply(enter, detail::members_of(value));
  }
}

/// Sets the marked fields of `state` to zero, which gives the state that stands for its class, and
/// appends their merits.
template <class S, class Merits>
void strip_marks(S& state, Merits& merits) {
  detail::for_each_mark(state, [&]<class T, bool More>(Marked<T, More>& field) {
    merits.push_back(merit_of(static_cast<T>(field), More));
    field = {};
  });
}

}  // namespace statewalk::detail
