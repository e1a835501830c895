#pragma once

// Slips in a problem's rules. One that is sure to give a wrong answer is a compile error. A member
// that may be a slip or a helper gets a note on standard error.

#include <array>
#include <concepts>
#include <tuple>
#include <utility>

#include <statewalk/core/detail/marks.hpp>
#include <statewalk/core/detail/member_use.hpp>
#include <statewalk/core/detail/rules.hpp>
#include <statewalk/core/two_player.hpp>

namespace statewalk::detail {

STATEWALK_DETAIL_NAME(initials)
STATEWALK_DETAIL_NAME(verdict)
STATEWALK_DETAIL_NAME(cost)
STATEWALK_DETAIL_NAME(heuristic)
STATEWALK_DETAIL_NAME(heuristic_change)
STATEWALK_DETAIL_NAME(upper_bound)
STATEWALK_DETAIL_NAME(estimate)
STATEWALK_DETAIL_NAME(reverses)
STATEWALK_DETAIL_NAME(undo)
STATEWALK_DETAIL_NAME(rank)
STATEWALK_DETAIL_NAME(canonical)
STATEWALK_DETAIL_NAME(backward)
STATEWALK_DETAIL_NAME(tree_like)
STATEWALK_DETAIL_NAME(pruners)

// What authors write in their place.
STATEWALK_DETAIL_NAME(costs)
STATEWALK_DETAIL_NAME(Cost)
STATEWALK_DETAIL_NAME(get_cost)
STATEWALK_DETAIL_NAME(step_cost)
STATEWALK_DETAIL_NAME(move_cost)
STATEWALK_DETAIL_NAME(edge_cost)
STATEWALK_DETAIL_NAME(weight)
STATEWALK_DETAIL_NAME(price)
STATEWALK_DETAIL_NAME(heuristics)
STATEWALK_DETAIL_NAME(Heuristic)
STATEWALK_DETAIL_NAME(heurisitc)
STATEWALK_DETAIL_NAME(hueristic)
STATEWALK_DETAIL_NAME(heuristik)
STATEWALK_DETAIL_NAME(h)
STATEWALK_DETAIL_NAME(upperBound)
STATEWALK_DETAIL_NAME(upperbound)
STATEWALK_DETAIL_NAME(bound)
STATEWALK_DETAIL_NAME(estimates)
STATEWALK_DETAIL_NAME(guess)
STATEWALK_DETAIL_NAME(getCost)
STATEWALK_DETAIL_NAME(coast)
STATEWALK_DETAIL_NAME(cots)
STATEWALK_DETAIL_NAME(getHeuristic)
STATEWALK_DETAIL_NAME(get_heuristic)
STATEWALK_DETAIL_NAME(pruner)
STATEWALK_DETAIL_NAME(prune)
STATEWALK_DETAIL_NAME(treelike)
STATEWALK_DETAIL_NAME(treeLike)

namespace free_functions {

/// Stands for a `T`, and makes a call look in the namespace of `P`.
template <class P, class T>
struct Beside {
  operator const T&() const;  // NOLINT(google-explicit-constructor)
};

void cost();
void heuristic();

/// The braces keep a template from matching, whose body might not compile for the stand-in.
template <class P>
concept HasCost = requires(Beside<P, P> problem, Beside<P, StateOf<P>> from,
                           const StateOf<P>& state, const TransitionOf<P>& move) {
  requires requires { cost(from, {move}); } || requires { cost(problem, {state}, {move}); };
};

namespace generic {
/// A call is ambiguous between this and a template of the author's.
void heuristic(const auto&);
template <class T>
concept IsAlone = requires(T state) { heuristic(state); };
}  // namespace generic

template <class P>
concept HasHeuristic = generic::IsAlone<Beside<P, StateOf<P>>> &&
                       requires(Beside<P, StateOf<P>> state) { heuristic(state); };

}  // namespace free_functions

template <class P>
concept HasNonConstCost =
    !HasCost<P> && !is_helper<P>("cost") &&
    requires(P& problem, const typename P::State& state, const typename P::Transition& move) {
      { problem.cost(state, move) } -> std::convertible_to<double>;
    };

/// `cost(state)` goes with `next(state)`.
template <class R>
concept HasCostOfNext =
    HasOneMove<R> && !is_helper<R>("cost") && requires(const R& rules, const StateOf<R>& state) {
      requires std::is_arithmetic_v<std::remove_cvref_t<decltype(rules.cost(state))>>;
    };

template <template <class> class Wrapper, class T, class Class, class... Arguments>
void returns_a(Wrapper<T> (Class::*)(Arguments...));
template <template <class> class Wrapper, class T, class Class, class... Arguments>
void returns_a(Wrapper<T> (Class::*)(Arguments...) const);

template <class First, class Second>
struct Parameters {};
template <class Result, class First, class Second>
Parameters<std::decay_t<First>, std::decay_t<Second>> parameters_of(Result (*)(First, Second));
template <class Result, class Class, class First, class Second>
Parameters<std::decay_t<First>, std::decay_t<Second>> parameters_of(Result (Class::*)(First, Second)
                                                                        const);

/// Where the two types convert to each other, as `int` and `char` do, the call would compile.
template <class P>
concept HasSwappedCost = HasCost<P> && !std::same_as<typename P::State, typename P::Transition> &&
                         !is_helper<P>("cost") && requires {
                           {
                             parameters_of(&P::cost)
                           } -> std::same_as<Parameters<typename P::Transition, typename P::State>>;
                         };

/// The braces keep a forwarding reference from matching.
template <class P>
concept AppliesToCopy =
    AppliesInPlace<P> && !AppliesByValue<P> &&
    requires(const P& problem, typename P::State& state, const typename P::Transition& move) {
      problem.apply({std::move(state)}, move);
    };

template <class P>
concept HasStrayPruners = HasPruners<P> && !requires(const P& problem) {
  std::tuple_size<decltype(problem.pruners())>::value;
};

/// What keeps the framework from comparing and hashing the rules' types.
template <class P>
consteval Anatomy obstacle_in_rules() {
  Anatomy obstacle = Anatomy::scalar;
  if constexpr (requires { typename P::State; })
    obstacle = obstacle_in<typename P::State, true, true>();
  if constexpr (requires { typename P::Transition; })
    obstacle = std::max(obstacle, obstacle_in<typename P::Transition, false, true>());
  return obstacle;
}

template <class P>
concept HasSlipInRules = obstacle_in_rules<P>() >= Anatomy::unknown || HasNonConstCost<P> ||
                         HasSwappedCost<P> || AppliesToCopy<P> || HasStrayPruners<P>;

template <class P>
struct RulesOfThePuzzle : StateOrTransition<obstacle_in_rules<P>()> {
  static_assert(!HasNonConstCost<P>,
                "`cost` must be const: `NUMBER cost(const State&, Transition) const`");
  static_assert(!HasSwappedCost<P>,
                "`cost` takes the state first: `NUMBER cost(const State&, Transition) const`");
  static_assert(!AppliesToCopy<P>,
                "this `apply` changes a copy: write `void apply(State&, Transition) const`, or "
                "`State apply(State, Transition) const`");
  static_assert(!HasStrayPruners<P>,
                "`pruners` must return a std::tuple: `std::tuple<A, B> pruners() const`");
};

template <class P, class Name, template <class> class Wrapper>
concept Returns =
    requires(typename Name::template Pointer<P> member) { returns_a<Wrapper>(member); };

/// The first of these names under which `P` has a function that returns a `Wrapper`.
template <class P, template <class> class Wrapper, class... Names>
consteval std::string_view returning() {
  for (const std::string_view name :
       {(Returns<P, Names, Wrapper> ? Names::text : std::string_view{})...}) {
    if (!name.empty() && !is_helper<P>(name)) return name;
  }
  return {};
}

template <class P>
constexpr auto find_rule_members() {
  using Suspect = MemberUse::Suspect;
  std::string_view cost;
  std::string_view heuristic;
  std::string_view upper_bound;
  std::string_view estimate;
  bool is_cost_free = false;
  bool is_heuristic_free = false;
  bool returns_plain_state = false;
  MemberUse marks{.name = "marked fields", .signature = {}};
  if constexpr (Problem<P>) {
    using S = const StateOf<P>&;
    using T = const TransitionOf<P>&;
    cost = Misspelling<P, S, T>::template among<
        Named_costs, Named_Cost, Named_get_cost, Named_getCost, Named_coast, Named_cots,
        Named_step_cost, Named_move_cost, Named_edge_cost, Named_weight, Named_price>();
    if (cost.empty())
      cost = Misspelling<P, T>::template among<Named_costs, Named_Cost, Named_weight>();
    if (cost.empty())
      cost = Misspelling<P, S>::template among<Named_costs, Named_Cost, Named_weight>();
    heuristic =
        Misspelling<P, S>::template among<Named_heuristics, Named_Heuristic, Named_heurisitc,
                                          Named_hueristic, Named_getHeuristic, Named_get_heuristic,
                                          Named_heuristik, Named_h>();
    upper_bound = returning<P, AtMost, Named_upperBound, Named_upperbound, Named_bound>();
    estimate = returning<P, Roughly, Named_estimates, Named_guess, Named_h>();
    marks.is_used = has_marks<StateOf<P>>();
    is_cost_free = free_functions::HasCost<P>;
    is_heuristic_free = free_functions::HasHeuristic<P>;
    if constexpr (Takes<Named_canonical, P, S>) {
      returns_plain_state = requires(P& problem, S state) {
        { problem.canonical(state) } -> std::convertible_to<StateOf<P>>;
      };
    }
  }
  constexpr bool has_cost = HasCost<P> || HasCostOfNext<P>;
  constexpr bool is_system = HasOneMove<P> || requires { typename P::RulesWithNext; };
  constexpr bool sets_tree_like = requires { typename std::bool_constant<P::tree_like>; };
  auto tree_like = use_of<Named_tree_like, P, sets_tree_like>(
      "`static constexpr bool tree_like = true`", Suspect::always,
      Named_treelike::is_data<P> && !is_helper<P>("treelike")   ? "treelike"
      : Named_treeLike::is_data<P> && !is_helper<P>("treeLike") ? "treeLike"
                                                                : "");
  if constexpr (sets_tree_like) tree_like.is_used = P::tree_like;
  auto verdict = use_of<Named_verdict, P, HasVerdict<P>>(
      "`two_player::Verdict verdict(const State&) const`", Suspect::unless_data);
  verdict.is_suspect &= GivesVerdict<P>;  // With any other type, it is the puzzle's own.
  std::array members{
      use_of<Named_initials, P, HasInitials<P>>("`RANGE initials() const`", Suspect::if_function),
      verdict,
      use_of<Named_cost, P, has_cost>(is_system ? "`NUMBER cost(const State&) const`"
                                                : "`NUMBER cost(const State&, Transition) const`",
                                      Suspect::unless_data, cost, is_cost_free),
      use_of<Named_heuristic, P, HasHeuristic<P>>("`NUMBER heuristic(const State&) const`",
                                                  Suspect::unless_data, heuristic,
                                                  is_heuristic_free),
      use_of<Named_heuristic_change, P, HasHeuristicChange<P>>(
          "`NUMBER heuristic_change(const State&, Transition) const`, beside `heuristic`",
          Suspect::unless_data),
      marks,
      use_of<Named_upper_bound, P, HasUpperBound<P>>(
          "`AtMost<NUMBER> upper_bound(const State&) const`", Suspect::if_function, upper_bound),
      use_of<Named_estimate, P, HasEstimate<P>>(
          "`Roughly<NUMBER> estimate(const State&) const` for a guess, or `NUMBER heuristic(const "
          "State&) const` for a bound",
          // Beside a heuristic, older puzzles have helpers of this name.
          HasHeuristic<P> && !Returns<P, Named_estimate, Roughly> ? Suspect::if_asked
                                                                  : Suspect::if_function,
          estimate),
      use_of<Named_reverses, P, HasReverses<P>>("`bool reverses(Transition, Transition) const`",
                                                Suspect::unless_data),
      use_of<Named_undo, P, HasUndo<P>>("`void undo(State&, Transition) const`",
                                        Suspect::unless_data),
      use_of<Named_rank, P, HasRank<P>>(
          "`std::uint64_t rank(const State&) const`, beside `rank_count() const`",
          Suspect::if_function),
      use_of<Named_canonical, P, HasCanonical<P>>(
          "`Canonical<State> canonical(const State&) const`",
          returns_plain_state ? Suspect::if_function : Suspect::if_asked),
      use_of<Named_backward, P, HasBackward<P>>("`Reversible<State> backward() const`",
                                                Suspect::if_asked),
      tree_like,
      use_of<Named_pruners, P, HasPruners<P>>(
          "`std::tuple<A, B> pruners() const`", Suspect::unless_data,
          Misspelling<P>::template among<Named_pruner, Named_prune>())};
  if constexpr (HasVerdict<P>) {
    for (MemberUse& use : members) {
      if (use.name != "initials" && use.name != "verdict" && use.name != "rank")
        use = unused_in_game<P>(use);
    }
  }
  return members;
}

template <class P>
inline constexpr auto rule_members = find_rule_members<P>();

/// For a search that found nothing. A move that was misread, as `grid::compass('D')` is, leads back
/// to the state that it left.
template <Problem P>
void note_if_moves_change_nothing(const P& problem) {
  bool has_move = false;
  bool has_effect = false;
  for (const StateOf<P>& start : starts_of(problem)) {
    for_each_transition(problem, start, [&](const TransitionOf<P>& move) {
      has_move = true;
      has_effect = has_effect || !Equal{}(successor(problem, start, move), start);
    });
    if (has_effect) return;
  }
  if (has_move) note_moves_without_effect();
}

/// Every way into a search calls this.
template <class P>
void vet_rules() {
  static_cast<void>(sizeof(RulesOfThePuzzle<P>));
  print_notes_once<rule_members<P>>();
}

}  // namespace statewalk::detail
