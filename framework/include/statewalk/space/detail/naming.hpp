#pragma once

// Words for a problem's states and transitions, whatever its author did or did not supply.

#include <concepts>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include <statewalk/core/detail/game_view.hpp>
#include <statewalk/core/detail/route.hpp>

namespace statewalk::detail {

template <class T>
concept HasToString = requires(const T& value) {
  { to_string(value) } -> std::convertible_to<std::string_view>;
};

template <class T>
concept Streamable = requires(std::ostream& out, const T& value) { out << value; };

/// A Grid is labelled by its elements, and a struct that can be iterated by all its members.
template <class T>
concept HasPlainMembers = anatomy<T> == Anatomy::members && !HasParts<T>;

/// `value` by its `to_string`, its `<<`, or its elements or members; else empty.
template <class T>
[[gnu::cold]] std::string describe(const T& value) {
  std::string text;
  [[maybe_unused]] const auto list = [&text](const auto& part) {
    const std::string words = detail::describe(part);
    text.append(text.empty() ? "" : ", ").append(words.empty() ? "?" : words);
  };
  if constexpr (std::same_as<T, char>) {
    return std::string(1, value);
  } else if constexpr (std::same_as<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::integral<T> && sizeof(T) <= sizeof(long long)) {
    return std::to_string(+value);
  } else if constexpr (HasToString<T>) {
    return std::string(to_string(value));
  } else if constexpr (Streamable<T>) {
    std::ostringstream out;
    out << value;
    return out.str();
  } else if constexpr (std::is_enum_v<T>) {
    return detail::describe(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (anatomy<T> == Anatomy::optional) {
    return value ? detail::describe(*value) : "none";
  } else if constexpr (anatomy<T> == Anatomy::variant) {
    return std::visit([](const auto& held) { return detail::describe(held); }, value);
  } else if constexpr (is_adaptor<T>) {
    return detail::describe(detail::elements_of(value));
  } else if constexpr (HasPlainMembers<T>) {
    const auto members = detail::members_of(value);
    std::apply([&](const auto&... member) { (list(member), ...); }, members);
    const bool is_only_range = Range<T> && std::tuple_size_v<decltype(members)> == 1;
    return is_only_range ? text : '(' + text + ')';
  } else if constexpr (Range<T>) {
    for (const ElementOf<T>& element : value) list(element);
    return '[' + text + ']';
  } else {
    return text;
  }
}

/// What `--all`, JSON and pictures call `move`, taken from `state`.
template <Problem P>
std::string move_name(const P& problem, const StateOf<P>& state, const TransitionOf<P>& move) {
  [[maybe_unused]] const LooksOf<P>& looks = detail::looks_of(problem);
  if constexpr (requires { looks.name(state, move); }) {
    return detail::describe(looks.name(state, move));
  } else if constexpr (requires { looks.name(move); }) {
    return detail::describe(looks.name(move));
  } else {
    const std::string words = detail::describe(move);
    return words.empty() ? "?" : words;
  }
}

template <Problem P>
[[gnu::cold]] std::vector<std::string> move_names(const P& problem, const Route& route) {
  std::vector<std::string> names;
  walk_route(problem, start_of(problem, route.start), route,
             [&](const StateOf<P>& state, const TransitionOf<P>& move) {
               names.push_back(detail::move_name(problem, state, move));
             });
  return names;
}

}  // namespace statewalk::detail
