#pragma once

// One concept for each member that the engines look for in a problem.

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <statewalk/core/hints.hpp>

namespace statewalk::detail {

/// Instantiated for a slip, and only once, however many engines meet it.
template <class Transition, class Offered>
struct WrongOffer {
  static_assert(std::is_same_v<Transition, Offered>,
                "`offer` takes a Transition, such as a direction, and not the next State: "
                "`apply(state, transition)` makes that");
};

/// What `transitions` is called with.
template <class Transition, class Take>
struct Offer {
  Take take;

  [[gnu::always_inline]] void operator()(const Transition& move, bool allowed = true) const {
    take(move, allowed);
  }

  template <class Other>
    requires(!std::is_convertible_v<Other, const Transition&>)
  void operator()(Other&& /*other*/, bool /*allowed*/ = true) const {
    static_cast<void>(sizeof(WrongOffer<Transition, std::remove_cvref_t<Other>>));
  }
};

template <class Transition>
using OfferArchetype = Offer<Transition, void (*)(const Transition&, bool)>;

template <class P>
concept HasInitials = requires(const P& problem) {
  { *problem.initials().begin() } -> std::convertible_to<typename P::State>;
};

template <class P>
concept HasInitial = HasInitials<P> || requires(const P& problem) {
  { problem.initial() } -> std::convertible_to<typename P::State>;
};

template <class P>
concept HasIsGoal = requires(const P& problem, const typename P::State& state) {
  { problem.is_goal(state) } -> std::convertible_to<bool>;
};

template <class P>
concept HasTransitions =
    requires(const P& problem, const typename P::State& state,
             OfferArchetype<typename P::Transition> offer) { problem.transitions(state, offer); };

/// `State next(State) const` stands for `Transition`, `transitions` and `apply`.
template <class R>
concept HasOneMove = !HasTransitions<R> && requires(const R& rules, typename R::State state) {
  { rules.next(std::move(state)) } -> std::convertible_to<typename R::State>;
};

template <class P>
concept AppliesByValue =
    requires(const P& problem, const typename P::State& state, const typename P::Transition& move) {
      { problem.apply(state, move) } -> std::convertible_to<typename P::State>;
    };

template <class P>
concept AppliesInPlace =
    requires(const P& problem, typename P::State& state, const typename P::Transition& move) {
      { problem.apply(state, move) } -> std::same_as<void>;
    };

template <class P>
concept HasApply = AppliesByValue<P> || AppliesInPlace<P>;

/// `void undo(State&, Transition)` takes back the last `apply`.
template <class P>
concept HasUndo =
    requires(const P& problem, typename P::State& state, const typename P::Transition& move) {
      { problem.undo(state, move) } -> std::same_as<void>;
    } && !requires(const P& problem, typename P::State& state, const typename P::Transition& move) {
      problem.undo({std::move(state)}, move);  // It would change a copy.
    };

/// `cost(state, transition)` is negative only for longest().
template <class P>
concept HasCost =
    requires(const P& problem, const typename P::State& state, const typename P::Transition& move) {
      requires !std::is_void_v<decltype(problem.cost(state, move))>;
    };

template <class P>
concept HasRealCost =
    requires(const P& problem, const typename P::State& state, const typename P::Transition& move) {
      requires std::floating_point<std::remove_cvref_t<decltype(problem.cost(state, move))>>;
    };

/// `heuristic(state)` is at most the cost from the state to the nearest goal.
template <class P>
concept HasHeuristic = requires(const P& problem, const typename P::State& state) {
  requires !std::is_void_v<decltype(problem.heuristic(state))>;
};

template <template <class> class Wrapper, class T>
void takes_a(const Wrapper<T>&);

template <class P>
concept HasUpperBound = requires(const P& problem, const typename P::State& state) {
  takes_a<AtMost>(problem.upper_bound(state));
};

template <class P>
concept HasEstimate = requires(const P& problem, const typename P::State& state) {
  takes_a<Roughly>(problem.estimate(state));
};

/// `heuristic_change(state, transition)` is the successor's heuristic less the state's.
template <class P>
concept HasHeuristicChange =
    HasHeuristic<P> &&
    requires(const P& problem, const typename P::State& state, const typename P::Transition& move) {
      problem.heuristic_change(state, move);
    };

/// `reverses(last, next)` holds only if `next` leads back to the state that `last` left.
template <class P>
concept HasReverses = requires(const P& problem, const typename P::Transition& move) {
  { problem.reverses(move, move) } -> std::convertible_to<bool>;
};

/// `rank(state)` is below `rank_count()` and differs for different states.
template <class P>
concept HasRank = requires(const P& problem, const typename P::State& state) {
  { problem.rank(state) } -> std::convertible_to<std::uint64_t>;
  { problem.rank_count() } -> std::convertible_to<std::uint64_t>;
};

/// `static constexpr bool tree_like = true` promises that no path repeats a state, and says that
/// paths meet too seldom for a table of states to pay.
template <class P>
concept TreeLike = P::tree_like;

/// `pruners()` returns a std::tuple of pruners, cheapest first.
template <class P>
concept HasPruners = requires(const P& problem) { problem.pruners(); };

}  // namespace statewalk::detail
