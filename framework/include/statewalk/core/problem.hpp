#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/identity.hpp>
#include <statewalk/core/detail/members.hpp>
#include <statewalk/core/hints.hpp>
#include <statewalk/core/result.hpp>

namespace statewalk {

/// A position in a puzzle: a value that can be copied, compared and hashed. Aggregates, standard
/// containers and tuples need no code for that; otherwise define `==` and `hash_value`.
template <class T>
concept State = std::copyable<T> && detail::Comparable<T> && detail::Hashable<T>;

/// A move from one state to the next: a value that can be default-constructed, copied and compared.
template <class T>
concept Transition = std::semiregular<T> && detail::Comparable<T>;

/// The rules of a puzzle. docs/reference.md gives each member's duties, and the optional ones.
///
///     State initial() const;                               // Or initials(), a range of them.
///     bool is_goal(const State&) const;
///     void transitions(const State&, auto&& offer) const;  // Calls offer(transition) for each.
///     State apply(State, Transition) const;                // Or void apply(State&, Transition).
template <class P>
concept Problem =
    State<typename P::State> && Transition<typename P::Transition> && detail::HasInitial<P> &&
    detail::HasIsGoal<P> && detail::HasTransitions<P> && detail::HasApply<P>;

/// What a problem's `canonical(state)` returns: one state for each class of symmetric ones. Only a
/// member with this return type counts, so a helper of the same name keeps its meaning.
template <class S>
struct Canonical {
  // NOLINTNEXTLINE(google-explicit-constructor): so that the member can return a plain state.
  Canonical(S representative) : state(std::move(representative)) {}

  S state;
};

/// What a problem's `backward()` returns: all its goals, and the promise that every move can be
/// taken back by another. That allows bidirectional search.
template <class S>
struct Reversible {
  // NOLINTBEGIN(google-explicit-constructor): so that the member can return plain states.
  Reversible(S goal) : goals{std::move(goal)} {}
  Reversible(std::vector<S> all) : goals(std::move(all)) {}
  // NOLINTEND(google-explicit-constructor)

  std::vector<S> goals;
};

/// Names the members of a problem that only look like those that statewalk uses, so that it says
/// nothing about them: `static constexpr HelperNames helpers{"cost weight"};`
struct HelperNames {
  std::string_view names;  ///< Separated by blanks.
};

template <class P>
using StateOf = typename P::State;

template <class P>
using TransitionOf = typename P::Transition;

/// `double` if the problem's `cost` returns a floating-point type, else a 64-bit integer.
template <class P>
using CostOf = std::conditional_t<detail::HasRealCost<P>, double, Depth>;

template <class P>
using ResultOf = Result<TransitionOf<P>, CostOf<P>>;

}  // namespace statewalk
