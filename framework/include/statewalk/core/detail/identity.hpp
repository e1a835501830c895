#pragma once

// When two values are the same, and a hash that agrees. An `==` that a type's author wrote decides;
// without one, every part counts.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <statewalk/core/detail/anatomy.hpp>
#include <statewalk/core/detail/ignored_fields.hpp>

namespace statewalk::detail {

/// Whether `a == b` compiles, and means what Equal means.
template <class T>
consteval bool has_equality() {
  if constexpr (Wrapper<T>) {
    return std::equality_comparable<T> && []<class... Parts>(Types<Parts...>) {
      return (has_equality<Parts>() && ...);
    }(PartTypes<T>{});
  } else {
    return std::is_scalar_v<T> || WideInteger<T> || HasOwnEquality<T>;
  }
}

template <class T>
concept Comparable = has_equality<T>() || anatomy<T> != Anatomy::unknown;

template <class T>
concept Hashable = HasOwnHash<T> || HasStdHash<T> || anatomy<T> != Anatomy::unknown;

/// The anatomy that keeps a hash, an equality, or both from being derived, if it is `unknown` or
/// above.
template <class T, bool Hashed, bool Compared, int Levels = most_levels>
consteval Anatomy obstacle_in() {
  constexpr bool hashed = Hashed && !HasOwnHash<T> && !HasStdHash<T>;
  constexpr bool compared = Compared && !has_equality<T>();
  if constexpr (Levels == 0 || (!hashed && !compared)) {
    return Anatomy::scalar;
  } else {
    return []<class... Parts>(Types<Parts...>) {
      return std::max({anatomy<T>, obstacle_in<Parts, hashed, compared, Levels - 1>()...});
    }(PartTypes<T>{});
  }
}

/// Instantiated only once, however many engines meet the obstacle.
template <Anatomy Obstacle>
struct StateOrTransition {
  static_assert(Obstacle != Anatomy::unknown,
                "a class with a constructor or private data needs its own `==` and "
                "`std::size_t hash_value(const T&)`; a plain struct needs neither");
  static_assert(Obstacle != Anatomy::c_array, "use std::array in place of the C array");
  static_assert(Obstacle != Anatomy::bit_field,
                "use a plain member in place of the bit-field; states are packed anyway");
  static_assert(Obstacle != Anatomy::derived,
                "a derived type's own members cannot be seen: make its base a member, or give it "
                "its own `==` and `std::size_t hash_value(const T&)`");
};

struct Equal {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    if constexpr (has_equality<T>()) {
      return a == b;
    } else {
      return by_parts(a, b);
    }
  }

 private:
  template <class T>
  [[nodiscard]] bool by_parts(const T& a, const T& b) const {
    if constexpr (anatomy<T> == Anatomy::members) {
      const auto left = detail::members_of(a);
      const auto right = detail::members_of(b);
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return ((*this)(std::get<I>(left), std::get<I>(right)) && ...);
      }(std::make_index_sequence<std::tuple_size_v<decltype(left)>>{});
    } else if constexpr (anatomy<T> == Anatomy::optional) {
      return a && b ? (*this)(*a, *b) : !a && !b;
    } else if constexpr (anatomy<T> == Anatomy::variant) {
      return a.index() == b.index() && [&]<std::size_t... I>(std::index_sequence<I...>) {
        return ((a.index() != I || (*this)(std::get<I>(a), std::get<I>(b))) && ...);
      }(std::make_index_sequence<std::variant_size_v<T>>{});
    } else if constexpr (anatomy<T> == Anatomy::unordered) {
      const auto& left = detail::elements_of(a);
      const auto& right = detail::elements_of(b);
      return std::is_permutation(left.begin(), left.end(), right.begin(), right.end(), *this);
    } else if constexpr (HasElements<T>) {
      return std::equal(std::begin(a), std::end(a), std::begin(b), std::end(b), *this);
    } else if constexpr (anatomy<T> == Anatomy::bytes) {
      return std::memcmp(&a, &b, sizeof(T)) == 0;
    } else {
      return sizeof(StateOrTransition<anatomy<T>>) == 0;
    }
  }
};

/// One multiplication a member: Boost's flat tables mix the result once more before they use it.
constexpr std::size_t combine(std::uint64_t seed, std::uint64_t value) {
  return std::rotl((seed ^ value) * 0x9E3779B97F4A7C15U, 29) + 1;
}

struct Hash {
  template <class T>
  std::size_t operator()(const T& value) const {
    if constexpr (HasOwnHash<T>) {
      return hash_value(value);
    } else if constexpr (HasStdHash<T> && !WideInteger<T>) {
      return std::hash<T>{}(value);
    } else if constexpr (may_ignore_fields<T>()) {
      const std::vector<bool>& ignored = detail::ignored_fields(value);
      std::size_t seed = 0;
      auto is_ignored = ignored.begin();
      detail::for_each_field(value, [&](const auto& field) {
        if (!*is_ignored++) seed = combine(seed, (*this)(field));
      });
      return seed;
    } else {
      return by_parts(value);
    }
  }

 private:
  template <class T>
  [[nodiscard]] std::size_t by_parts(const T& value) const {
    if constexpr (anatomy<T> == Anatomy::members) {
      std::size_t seed = 0;
      std::apply([&](const auto&... member) { ((seed = combine(seed, (*this)(member))), ...); },
                 detail::members_of(value));
      return seed;
    } else if constexpr (anatomy<T> == Anatomy::optional) {
      return value ? combine(1, (*this)(*value)) : 0;
    } else if constexpr (anatomy<T> == Anatomy::variant) {
      return combine(value.index(), std::visit(*this, value));
    } else if constexpr (HasElements<T>) {
      constexpr bool is_ordered = anatomy<T> != Anatomy::unordered;
      return of_range<is_ordered>(detail::elements_of(value));
    } else if constexpr (anatomy<T> == Anatomy::number) {
      return of_number(value);
    } else if constexpr (anatomy<T> == Anatomy::bytes) {
      return of_bytes(&value, sizeof(T));
    } else {
      return sizeof(StateOrTransition<anatomy<T>>);
    }
  }

  template <bool Ordered, Range T>
  [[nodiscard]] std::size_t of_range(const T& range) const {
    using Element = ElementOf<T>;
    if constexpr (Ordered && std::integral<Element> && sizeof(Element) < 4 &&
                  requires { std::data(range); }) {
      return of_bytes(std::data(range), std::size(range) * sizeof(Element));
    } else {
      std::size_t seed = 0;
      for (const Element& element : range) {
        seed = Ordered ? combine(seed, (*this)(element)) : seed + combine(0, (*this)(element));
      }
      return seed;
    }
  }

  template <class T>
  [[nodiscard]] std::size_t of_number(const T& value) const {
    if constexpr (WideInteger<T>) {
      return combine(combine(0, static_cast<std::uint64_t>(value >> 64U)),
                     static_cast<std::uint64_t>(value));
    } else if constexpr (is_instance<T, std::chrono::duration>) {
      return (*this)(value.count());
    } else if constexpr (Time<T>) {
      return (*this)(value.time_since_epoch());
    } else {
      return combine(combine(0, (*this)(value.real())), (*this)(value.imag()));
    }
  }

  static std::size_t of_bytes(const void* bytes, std::size_t size) {
    return std::hash<std::string_view>{}({static_cast<const char*>(bytes), size});
  }
};

}  // namespace statewalk::detail
