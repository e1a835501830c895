#pragma once

// Takes an aggregate apart with a structured binding. Boost.PFR does the same, but refuses every
// aggregate that has a base, and its count of the members crashes g++ 12 on an array of vectors.

#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <type_traits>
#include <utility>

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>

namespace statewalk::detail {

// NOLINTBEGIN(google-explicit-constructor): each of these stands for a value of another type.
template <std::size_t>
struct AnyValue {
  // It is never called, but Clang wants a body where `T` is in an unnamed namespace.
  template <class T>
  operator T() const {
    std::abort();
  }
};

struct NoValue {};

/// Converts to the bases of `T` that pass `Test`. Its conversions to the other bases are deleted
/// and not absent, so that the compiler does not go on to try it on their members.
template <class T, class Test>
struct AnyBase {
  template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::same_as<Base, T> && Test::template holds<Base>)
  operator Base() const;
  template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::same_as<Base, T> && !Test::template holds<Base>)
  operator Base() const = delete;
};
// NOLINTEND(google-explicit-constructor)

/// A test for AnyBase.
template <std::size_t Least, std::size_t Most = ~std::size_t{0}>
struct SizeBetween {
  template <class T>
  static constexpr bool holds =
      Least <= (std::is_empty_v<T> ? 0 : sizeof(T)) && (std::is_empty_v<T> ? 0 : sizeof(T)) <= Most;
};
using Empty = SizeBetween<0, 0>;
using NotEmpty = SizeBetween<1>;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/// Whether `T{...}` takes so many values, with a `Value` at the place `At`.
template <class T, std::size_t At = ~std::size_t{0}, class Value = void, std::size_t... I>
consteval bool takes_values(std::index_sequence<I...> /*places*/) {
  return requires { T{std::conditional_t<I == At, Value, AnyValue<I>>{}...}; };
}

inline constexpr std::size_t most_members = 100;

/// How many values `T{...}` takes: one for each base and member, and for each element of a C array.
template <class T, std::size_t Count = 0>
consteval std::size_t count_values() {
  if constexpr (Count > most_members) {  // NOLINT(bugprone-branch-clone): it ends the recursion.
    return Count;
  } else if constexpr (takes_values<T>(std::make_index_sequence<Count>{}) &&
                       !takes_values<T>(std::make_index_sequence<Count + 1>{})) {
    return Count;
  } else {
    return count_values<T, Count + 1>();
  }
}

template <class T>
using ValuesOf = std::make_index_sequence<count_values<T>()>;

/// Between parentheses, a C array takes no value at all.
template <class T, std::size_t... I>
consteval bool has_c_array([[maybe_unused]] std::index_sequence<I...> places) {
#ifdef __cpp_aggregate_paren_init
  return !requires { T(AnyValue<I>{}...); };
#else
  return false;
#endif
}

/// Counts a C array as one member, in an aggregate that has at most four.
template <class T>
consteval std::size_t count_beside_c_array() {
  return requires { T{{}, {}, {}, {}, {}}; } ? most_members + 1
         : requires { T{{}, {}, {}, {}}; }   ? 4
         : requires { T{{}, {}, {}}; }       ? 3
         : requires { T{{}, {}}; }           ? 2
                                             : 1;
}

#pragma GCC diagnostic pop

template <class T, class Test, std::size_t At = 0>
consteval std::size_t count_bases() {
  // A member whose constructor takes anything is no base.
  if constexpr (At < ValuesOf<T>::size() &&
                takes_values<T, At, AnyBase<T, SizeBetween<0>>>(ValuesOf<T>{}) &&
                !takes_values<T, At, NoValue>(ValuesOf<T>{})) {
    return (takes_values<T, At, AnyBase<T, Test>>(ValuesOf<T>{}) ? 1 : 0) +
           count_bases<T, Test, At + 1>();
  } else {
    return 0;
  }
}

/// Whether an aggregate's data is declared in more than one class. C++20 cannot list such members.
template <class T>
consteval bool spans_classes();

struct SpansClasses {
  template <class T>
  static constexpr bool holds = spans_classes<T>();
};

template <class T>
consteval bool spans_classes() {
  if constexpr (std::is_aggregate_v<T>) {
    if constexpr (count_bases<T, NotEmpty>() != 0) {
      return ValuesOf<T>::size() - count_bases<T, Empty>() > 1 ||
             count_bases<T, SpansClasses>() != 0;
    }
  }
  return false;
}

/// How many names a structured binding of `T` needs; above `most_members` if there is none.
template <class T, std::size_t Guess = 1>
consteval std::size_t count_members();

template <std::size_t Count>
struct HasMembers {
  template <class T>
  static constexpr bool holds = count_members<T>() == Count;
};

template <class T, std::size_t Guess>
consteval std::size_t count_members() {
  if constexpr (!std::is_aggregate_v<T> || !std::is_class_v<T> || Guess > most_members) {
    return most_members + 1;
  } else if constexpr (count_bases<T, NotEmpty>() == 0) {
    return (has_c_array<T>(ValuesOf<T>{}) ? count_beside_c_array<T>() : ValuesOf<T>::size()) -
           count_bases<T, Empty>();
  } else if constexpr (count_bases<T, HasMembers<Guess>>() != 0) {
    return spans_classes<T>() ? most_members + 1 : Guess;
  } else {
    return count_members<T, Guess + 1>();
  }
}

template <std::size_t>
struct Binding {};

template <class T>
constexpr std::tuple<> bind_members(T& /*value*/, Binding<0> /*count*/) {
  return {};
}

// Each returns a tuple of references; or nothing, since no reference binds to a bit-field.
#define STATEWALK_DETAIL_BIND(z, count, unused)                                \
  template <class T>                                                           \
  constexpr auto bind_members(T& value, Binding<count>) {                      \
    auto& [BOOST_PP_ENUM_PARAMS_Z(z, count, m)] = value;                       \
    if constexpr (requires { std::tie(BOOST_PP_ENUM_PARAMS_Z(z, count, m)); }) \
      return std::tie(BOOST_PP_ENUM_PARAMS_Z(z, count, m));                    \
  }
BOOST_PP_REPEAT_FROM_TO(1, 101, STATEWALK_DETAIL_BIND, ~)
#undef STATEWALK_DETAIL_BIND

}  // namespace statewalk::detail
