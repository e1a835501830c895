#pragma once

// Finds the members that a type declares under a known name, whatever their signatures. That tells
// a member which is absent from one which is there and cannot be used.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <statewalk/core/problem.hpp>

namespace statewalk::detail {

enum class Declared : std::uint8_t {
  no,  ///< Or as a type.
  data,
  function,
  non_const_function,
  unclear,  ///< Private, overloaded or a template.
  outside,  ///< As a free function.
  in_game,  ///< Rightly, but in a game, which has no use for it.
};

template <class Result, class Class, class... Arguments>
std::true_type is_non_const(Result (Class::*)(Arguments...));
std::false_type is_non_const(...);

/// A name is ambiguous in this class exactly if both bases have it, even privately.
template <class P, class NameProbe>
struct Both : P, NameProbe {};

/// Defines `Named_MEMBER`, which looks for that name in a type.
#define STATEWALK_DETAIL_NAME(member)                                 \
  struct Named_##member {                                             \
    struct NameProbe {                                                \
      int member;                                                     \
    };                                                                \
    static constexpr std::string_view text = #member;                 \
    template <class P>                                                \
    using Pointer = decltype(&P::member);                             \
    template <class P>                                                \
    static constexpr bool is_data = requires {                        \
      sizeof(P::member); /* NOLINT(*-sizeof-container) */             \
    };                                                                \
    template <class P>                                                \
    static constexpr bool is_type = requires { typename P::member; }; \
  };

template <class Name, class P>
concept Addressable = requires { typename Name::template Pointer<P>; };

template <class Name, class P>
consteval Declared declared() {
  if constexpr (Name::template is_type<P>) {  // NOLINT(bugprone-branch-clone): the order matters.
    return Declared::no;
  } else if constexpr (Name::template is_data<P>) {
    return Declared::data;
  } else if constexpr (Addressable<Name, P>) {
    using Pointer = typename Name::template Pointer<P>;
    return decltype(is_non_const(Pointer{}))::value ? Declared::non_const_function
                                                    : Declared::function;
  } else if constexpr (std::is_final_v<P> || std::is_union_v<P>) {
    return Declared::no;
  } else {
    return Addressable<Name, Both<P, typename Name::NameProbe>> ? Declared::no : Declared::unclear;
  }
}

/// Whether `P` has one function of that name, no template, and it takes these arguments. Asking
/// instantiates none of the author's code.
template <class Name, class P, class... Arguments>
concept Takes = Addressable<Name, P> && !Name::template is_data<P> &&
                (std::is_invocable_v<typename Name::template Pointer<P>, P&, Arguments...> ||
                 std::is_invocable_v<typename Name::template Pointer<P>, Arguments...>);

/// Whether the author has listed `name` among the HelperNames.
template <class P>
constexpr bool is_helper(std::string_view name) {
  if constexpr (requires { requires std::same_as<decltype(P::helpers), const HelperNames>; }) {
    const std::string_view names = P::helpers.names;
    for (std::size_t at = 0; at < names.size();) {
      const std::size_t end = std::min(names.find_first_of(" ,", at), names.size());
      if (names.substr(at, end - at) == name) return true;
      at = end + 1;
    }
  }
  return false;
}

/// What has become of one optional member of a puzzle.
struct MemberUse {
  /// When an unused declaration of the name is worth a note.
  enum class Suspect : std::uint8_t {
    unless_data,  ///< Without the member, the answer may be wrong.
    if_function,  ///< Authors often have private data of this name.
    if_asked,     ///< The same, but only in `list` and `check`: older puzzles have such helpers.
    always,
  };

  std::string_view name;
  std::string_view signature;
  bool is_used = false;
  Declared declared = Declared::no;
  std::string_view misspelling{};  ///< What stands in its place, if it is not declared.
  bool is_suspect = false;
  bool is_quiet = false;
};

/// The first of `Names` that is a function of these arguments, and no declared helper.
template <class P, class... Arguments>
struct Misspelling {
  template <class... Names>
  static constexpr std::string_view among() {
    for (const std::string_view found : std::initializer_list<std::string_view>{
             (Takes<Names, P, Arguments...> ? Names::text : std::string_view{})...}) {
      if (!found.empty() && !is_helper<P>(found)) return found;
    }
    return {};
  }
};

template <class Name, class P, bool IsUsed>
constexpr MemberUse use_of(std::string_view signature, MemberUse::Suspect when,
                           std::string_view misspelling = {}, bool is_free_function = false) {
  using Suspect = MemberUse::Suspect;
  MemberUse use{Name::text, signature, IsUsed};
  if constexpr (!IsUsed) {
    use.declared = is_helper<P>(Name::text) ? Declared::no : declared<Name, P>();
    const bool is_function =
        use.declared == Declared::function || use.declared == Declared::non_const_function;
    use.is_suspect = is_function ||
                     (use.declared == Declared::unclear && when == Suspect::unless_data) ||
                     (use.declared != Declared::no && when == Suspect::always);
    if (!use.is_suspect && is_free_function && !is_helper<P>(Name::text)) {
      use.declared = Declared::outside;
      use.is_suspect = true;
    }
    if (!use.is_suspect && !misspelling.empty()) {
      use.misspelling = misspelling;
      use.is_suspect = true;
    }
    use.is_quiet = when == Suspect::if_asked;
  }
  return use;
}

/// The same member in the rules of a game, which heeds nothing about goals, costs or pruning.
template <class P>
constexpr MemberUse unused_in_game(const MemberUse& use) {
  if (!use.is_used) return use;
  return {use.name, use.signature, false, Declared::in_game, {}, !is_helper<P>(use.name)};
}

/// A sentence for each suspect member: why it is not used, and what would be.
std::vector<std::string> notes_on(std::span<const MemberUse> members, bool with_quiet);

/// Writes those that are not quiet to standard error.
void print_notes_on(std::span<const MemberUse> members);

/// Says on standard error, once, that every move from the start led back to it.
void note_moves_without_effect();

/// Prints the notes on `Members` the first time that it is called. Without any, it is nothing.
template <const auto& Members>
void print_notes_once() {
  if constexpr (std::ranges::any_of(Members, &MemberUse::is_suspect)) {
    [[maybe_unused]] static const bool printed = (print_notes_on(Members), true);
  }
}

}  // namespace statewalk::detail
