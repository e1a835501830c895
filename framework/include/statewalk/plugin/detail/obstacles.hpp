#pragma once

// The members that keep Boost.PFR from taking a struct apart. It would fail with pages of errors,
// so they are looked for first.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include <statewalk/core/detail/structural.hpp>

namespace statewalk::detail {

enum class Obstacle : std::uint8_t { none, array, bit_field };

template <std::size_t>
struct AnyValue {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor): it stands for any member's value.
};

/// Between braces, which Boost.PFR counts by, an array takes a value for each of its elements.
/// Between parentheses it takes none.
template <class T, std::size_t... I>
consteval bool has_array([[maybe_unused]] std::index_sequence<I...> members) {
#ifdef __cpp_aggregate_paren_init
  return !requires { T(AnyValue<I>{}...); };
#else
  return false;
#endif
}

#define STATEWALK_DETAIL_TIE(count, ...)                               \
  else if constexpr (Members == (count)) {                             \
    [[maybe_unused]] auto& [__VA_ARGS__] = value;                      \
    return std::bool_constant<!requires { std::tie(__VA_ARGS__); }>{}; \
  }

/// No reference binds to a bit-field.
template <std::size_t Members, class T>
auto has_bit_field([[maybe_unused]] T& value) {
  if constexpr (Members == 0 || Members > 12) {
    return std::false_type{};
  }
  STATEWALK_DETAIL_TIE(1, a)
  STATEWALK_DETAIL_TIE(2, a, b)
  STATEWALK_DETAIL_TIE(3, a, b, c)
  STATEWALK_DETAIL_TIE(4, a, b, c, d)
  STATEWALK_DETAIL_TIE(5, a, b, c, d, e)
  STATEWALK_DETAIL_TIE(6, a, b, c, d, e, f)
  STATEWALK_DETAIL_TIE(7, a, b, c, d, e, f, g)
  STATEWALK_DETAIL_TIE(8, a, b, c, d, e, f, g, h)
  STATEWALK_DETAIL_TIE(9, a, b, c, d, e, f, g, h, i)
  STATEWALK_DETAIL_TIE(10, a, b, c, d, e, f, g, h, i, j)
  STATEWALK_DETAIL_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
  STATEWALK_DETAIL_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
}

#undef STATEWALK_DETAIL_TIE

/// What is in the way of deriving a hash, an equality, or both. A type may contain itself, so this
/// looks only a few `Levels` down.
template <class T, bool Hashed, bool Compared, int Levels = 4>
consteval Obstacle obstacle_in() {
  if constexpr (!std::is_class_v<T> || Levels == 0) {
    return Obstacle::none;
  } else {
    constexpr bool hashed = Hashed && !HasOwnHash<T> && !HasStdHash<T>;
    constexpr bool compared = Compared && !has_equality<T>();
    constexpr auto among = []<class... Parts>(std::type_identity<std::tuple<Parts...>>) {
      return std::max({Obstacle::none,
                       obstacle_in<std::remove_cvref_t<Parts>, hashed, compared, Levels - 1>()...});
    };
    if constexpr (!hashed && !compared) {  // NOLINT(bugprone-branch-clone): the order matters.
      return Obstacle::none;
    } else if constexpr (Range<T>) {
      return obstacle_in<ElementOf<T>, hashed, compared, Levels - 1>();
    } else if constexpr (Optional<T>) {
      return obstacle_in<typename T::value_type, hashed, compared, Levels - 1>();
    } else if constexpr (TupleLike<T> || !std::is_aggregate_v<T>) {
      return Obstacle::none;
    } else if constexpr (has_array<T>(std::make_index_sequence<boost::pfr::tuple_size_v<T>>{})) {
      return Obstacle::array;
    } else if constexpr (decltype(has_bit_field<boost::pfr::tuple_size_v<T>>(
                             std::declval<T&>()))::value) {
      return Obstacle::bit_field;
    } else {
      return among(std::type_identity<decltype(members_of(std::declval<const T&>()))>{});
    }
  }
}

}  // namespace statewalk::detail
