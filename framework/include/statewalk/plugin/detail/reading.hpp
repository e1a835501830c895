#pragma once

// The forms that a puzzle's `read` may take, and what it returns.

#include <concepts>
#include <utility>
#include <variant>

#include <statewalk/judge/reader.hpp>
#include <statewalk/plugin/detail/one_move_puzzle.hpp>
#include <statewalk/plugin/settings.hpp>

namespace statewalk::detail {

template <class P>
concept HasContext = requires { typename P::Context; };

template <class P>
concept HasRead =
    requires(judge::Reader& in) { P::read(in); } ||
    requires(judge::Reader& in, typename P::Context& context) { P::read(in, context); } ||
    requires(judge::Reader& in, const Settings& settings) { P::read(in, settings); };

/// What a puzzle keeps for a run: its Context if it has one, else its settings.
template <class P>
auto make_context(const Settings& settings) {
  if constexpr (!HasContext<P>) {
    return settings;
  } else if constexpr (std::constructible_from<typename P::Context, const Settings&>) {
    return typename P::Context(settings);
  } else {
    return typename P::Context{};
  }
}

template <class P>
using ContextOf = decltype(make_context<P>(std::declval<const Settings&>()));

template <HasRead P>
auto read_puzzle(judge::Reader& in, ContextOf<P>& context) {
  if constexpr (requires { P::read(in, context); }) {
    return detail::completed([&] { return P::read(in, context); });
  } else {
    return detail::completed([&] { return P::read(in); });
  }
}

template <HasRead P>
using ReadType =
    decltype(read_puzzle<P>(std::declval<judge::Reader&>(), std::declval<ContextOf<P>&>()));

/// `read` may return a std::variant, to pick a representation by the size of the case.
template <class T>
struct Alternatives {
  using First = T;
  static constexpr bool several = false;
};
template <class T, class... Others>
struct Alternatives<std::variant<T, Others...>> {
  using First = T;
  static constexpr bool several = true;
};

/// The type that holds a puzzle's rules.
template <class P>
struct RulesOf {
  using Type = P;
};
template <HasRead P>
struct RulesOf<P> {
  using Type = typename Alternatives<ReadType<P>>::First;
};

template <class P>
using RulesType = typename RulesOf<P>::Type;

template <class P>
concept FindsCases = requires(ContextOf<P>& context, judge::Reader& in) {
  { context.find_case(in) } -> std::same_as<judge::NextCase>;
};

}  // namespace statewalk::detail
