#pragma once

// An author may write an `==` that leaves a member out, and no hash. The derived hash must then
// leave it out too, and the state cannot be packed. So each field of a copy is changed in turn, to
// see whether `==` notices.

#include <concepts>
#include <type_traits>
#include <vector>

#include <statewalk/core/detail/anatomy.hpp>

namespace statewalk::detail {

/// Calls `visit` with each member or element that every `T` has, and that has no such parts itself.
template <class T, class Visit>
constexpr void for_each_field(T& value, const Visit& visit) {
  if constexpr (anatomy<T> == Anatomy::array || std::is_array_v<T>) {
    for (auto& element : value) detail::for_each_field(element, visit);
  } else if constexpr (anatomy<T> == Anatomy::members && !HasParts<std::remove_const_t<T>>) {
    std::apply([&](auto&... member) { (detail::for_each_field(member, visit), ...); },
               detail::members_of(value));
  } else {
    visit(value);
  }
}

/// Gives `value` another value, which keeps the sizes of containers that are not empty. False if
/// it knows of none.
template <class T>
constexpr bool alter(T& value) {
  if constexpr (std::is_enum_v<T>) {  // NOLINT(bugprone-branch-clone): they differ by the type.
    value = static_cast<T>(static_cast<std::underlying_type_t<T>>(value) ^ 1);
  } else if constexpr (std::integral<T> || WideInteger<T>) {
    value = static_cast<T>(value ^ 1);
  } else if constexpr (std::floating_point<T>) {
    value = value == 0 ? 1 : 0;
  } else if constexpr (anatomy<T> == Anatomy::number) {
    if constexpr (requires { value += T(1); }) value += T(1);
    return requires { value += T(1); };
  } else if constexpr (HasParts<T>) {  // Its last part holds the contents, and the others sizes.
    const auto tied = detail::members_of(value);
    return detail::alter(std::get<std::tuple_size_v<decltype(tied)> - 1>(tied));
  } else if constexpr (anatomy<T> == Anatomy::members || anatomy<T> == Anatomy::array) {
    bool is_altered = false;
    detail::for_each_field(value, [&](auto& field) { is_altered |= detail::alter(field); });
    return is_altered;
  } else if constexpr (anatomy<T> == Anatomy::optional) {
    if (value) return value.reset(), true;
    if constexpr (std::default_initializable<typename T::value_type>) value.emplace();
    return value.has_value();
  } else if constexpr (std::same_as<T, std::vector<bool>>) {
    value.empty() ? value.push_back(true) : value.flip();
  } else if constexpr (is_container<T>) {
    if (value.empty()) {
      if constexpr (std::default_initializable<typename T::value_type>)
        value = T{typename T::value_type{}};
      return !value.empty();
    }
    if constexpr (anatomy<T> == Anatomy::sequence) {
      if (detail::alter(value.front())) return true;
    }
    value.clear();
  } else if constexpr (requires { value.flip(0), value.test(0); }) {
    value.flip(0);
  } else if constexpr (anatomy<T> == Anatomy::opaque && std::default_initializable<T>) {
    return !(std::exchange(value, T{}) == value);
  } else {
    return false;
  }
  return true;
}

/// Calls `visit(is_ignored)` for each field. One that cannot be altered is taken to count, unless
/// it is a pointer: that usually leads to a parent state, or to the puzzle.
template <class T, class Visit>
constexpr void probe_fields(const T& sample, const Visit& visit) {
  T copy = sample;
  detail::for_each_field(copy, [&]<class Field>(Field& field) {
    Field before = field;
    visit(detail::alter(field) ? sample == copy : requires { field == nullptr, *field; });
    field = std::move(before);
  });
}

template <class T>
constexpr bool compares_every_field() {
  bool all = true;
  detail::probe_fields(T{}, [&](bool is_ignored) { all = all && !is_ignored; });
  return all;
}

/// Whether it takes a value to tell which fields the `==` of a `T` looks at. A defaulted one in a
/// small type can be tried while compiling.
template <class T>
consteval bool may_ignore_fields() {
  if constexpr (anatomy<T> != Anatomy::members || !HasOwnEquality<T>) {
    return false;
  } else if constexpr (std::is_trivially_copyable_v<T> && std::default_initializable<T> &&
                       sizeof(T) <= 128) {
    return !requires { typename std::enable_if_t<compares_every_field<T>()>; };
  } else {
    return true;
  }
}

/// In the order of `for_each_field`. The first sample of a type decides.
template <class T>
const std::vector<bool>& ignored_fields(const T& sample) {
  static const std::vector<bool> ignored = [&] {
    std::vector<bool> found;
    detail::probe_fields(sample, [&](bool is_ignored) { found.push_back(is_ignored); });
    return found;
  }();
  return ignored;
}

}  // namespace statewalk::detail
