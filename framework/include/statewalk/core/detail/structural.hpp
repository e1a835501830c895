#pragma once

// Equality and hashing, derived from a type's members wherever its author wrote none.

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include <boost/pfr/core.hpp>

namespace statewalk::detail {

template <class T>
concept Range = requires(const T& range) { std::begin(range) != std::end(range); };

/// libc++'s std::vector<bool> yields proxies even when it is const.
template <class Iterator>
concept YieldsBools = std::same_as<std::iter_value_t<Iterator>, bool>;

template <Range T, class Iterator = decltype(std::begin(std::declval<const T&>()))>
using ElementOf = std::conditional_t<YieldsBools<Iterator>, bool,
                                     std::remove_cvref_t<decltype(*std::declval<Iterator>())>>;

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept TupleLike = !Range<T> && requires { std::tuple_size<T>::value; };

template <class T>
concept HasOwnHash = requires(const T& value) {
  { hash_value(value) } -> std::convertible_to<std::size_t>;
};

template <class T>
concept HasStdHash = requires(const T& value) { std::hash<T>{}(value); };

template <class T>
concept Composite = Range<T> || Optional<T> || TupleLike<T> || std::is_aggregate_v<T>;

template <class T>
concept Hashable = HasOwnHash<T> || HasStdHash<T> || Composite<T>;

template <class T>
concept Comparable = std::equality_comparable<T> || Composite<T>;

/// Standard containers declare == whether or not their elements have it.
template <class T>
consteval bool has_equality() {
  if constexpr (Range<T> && requires { typename T::value_type; }) {
    return std::equality_comparable<T> && has_equality<ElementOf<T>>();
  } else {
    return !TupleLike<T> && std::equality_comparable<T>;
  }
}

template <class T>
decltype(auto) members_of(const T& value) {
  if constexpr (TupleLike<T>) {
    return (value);
  } else {
    return boost::pfr::structure_tie(value);
  }
}

struct Equal {
  template <class T>
  bool operator()(const T& a, const T& b) const {
    if constexpr (has_equality<T>()) {
      return a == b;
    } else if constexpr (Range<T>) {
      return std::equal(std::begin(a), std::end(a), std::begin(b), std::end(b), *this);
    } else if constexpr (Optional<T>) {
      return a && b ? (*this)(*a, *b) : !a && !b;
    } else {
      const auto& left = members_of(a);
      const auto& right = members_of(b);
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return ((*this)(std::get<I>(left), std::get<I>(right)) && ...);
      }(std::make_index_sequence<std::tuple_size_v<std::remove_cvref_t<decltype(left)>>>{});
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
    } else if constexpr (HasStdHash<T>) {
      return std::hash<T>{}(value);
    } else if constexpr (Range<T>) {
      return of_range(value);
    } else if constexpr (Optional<T>) {
      return value ? combine(1, (*this)(*value)) : 0;
    } else {
      std::size_t seed = 0;
      std::apply([&](const auto&... member) { ((seed = combine(seed, (*this)(member))), ...); },
                 members_of(value));
      return seed;
    }
  }

 private:
  template <Range T>
  [[nodiscard]] std::size_t of_range(const T& range) const {
    using Element = ElementOf<T>;
    if constexpr (std::integral<Element> && sizeof(Element) < 4 && requires { std::data(range); }) {
      return std::hash<std::string_view>{}(
          {reinterpret_cast<const char*>(std::data(range)), std::size(range) * sizeof(Element)});
    } else {
      std::size_t seed = 0;
      for (const Element& element : range) {
        // Equal unordered containers may list their elements in different orders.
        if constexpr (requires { typename T::hasher; }) {
          seed += combine(0, (*this)(element));
        } else {
          seed = combine(seed, (*this)(element));
        }
      }
      return seed;
    }
  }
};

}  // namespace statewalk::detail
