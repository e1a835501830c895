#pragma once

// A Problem made of rules that may lack a goal, a start or a Transition.

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/core/detail/slips.hpp>
#include <statewalk/core/usage_error.hpp>

namespace statewalk::detail {

/// Rules that say how states follow one another.
template <class R>
concept System =
    State<typename R::State> &&
    (HasOneMove<R> || (Transition<typename R::Transition> && HasTransitions<R> && HasApply<R>));

template <class R>
concept OneMoveRules = System<R> && HasOneMove<R>;

/// The one move of rules that have `next`.
enum class NextMove : std::uint8_t {};
inline std::string_view to_string(NextMove /*move*/) { return "next"; }

template <class R>
struct MoveOf {
  using Type = typename R::Transition;
};
template <HasOneMove R>
struct MoveOf<R> {
  using Type = NextMove;
};

/// One of the rules' pruners, as a pruner of their view.
template <class T, class R>
struct PrunerOfView : T {
  using S = typename R::State;

  bool cuts(const auto& view, const S& state, const auto& left) {
    return T::cuts(view.rules(), state, left);
  }
  auto price(const auto& view, const S& state, const auto& left) const
    requires requires(const T& pruner, const R& rules) { pruner.price(rules, state, left); }
  {
    return T::price(view.rules(), state, left);
  }
  static void require_sound(const auto& tag, const auto& view)
    requires requires(const R& rules) { T::require_sound(tag, rules); }
  {
    T::require_sound(tag, view.rules());
  }
};

/// It passes on each optional member that the rules have, apart from `sharpened`, whose result has
/// a start of its own.
template <System R>
class View {
 public:
  using State = typename R::State;
  using Transition = typename MoveOf<R>::Type;

  static constexpr bool tree_like = TreeLike<R>;
  /// Where the rules lack them, these are declared and unusable.
  static constexpr HelperNames helpers{
      "cost heuristic heuristic_change upper_bound estimate reverses undo rank canonical backward "
      "pruners"};

  explicit View(std::shared_ptr<const R> rules) : rules_(std::move(rules)) { vet_rules<R>(); }

  void start_at(State start) { start_ = std::move(start); }
  [[nodiscard]] const R& rules() const { return *rules_; }

  [[nodiscard]] std::vector<State> initials() const {
    std::vector<State> starts;
    if (start_) {
      starts.push_back(*start_);
    } else if constexpr (HasInitials<R>) {
      for (const auto& start : rules_->initials()) starts.push_back(start);
    } else if constexpr (HasInitial<R>) {
      starts.push_back(rules_->initial());
    } else {
      throw UsageError("these rules have no `State initial() const`; add it, or use `starting_at`");
    }
    return starts;
  }

  [[nodiscard]] bool is_goal([[maybe_unused]] const State& state) const {
    if constexpr (HasIsGoal<R>) return rules_->is_goal(state);
    return false;
  }

  void transitions([[maybe_unused]] const State& state, auto&& offer) const {
    if constexpr (HasOneMove<R>) {
      offer(NextMove{});
    } else {
      rules_->transitions(state, offer);
    }
  }

  // NOLINTNEXTLINE(performance-unnecessary-value-param): most rules change it or take it over.
  [[nodiscard]] State apply(State state, [[maybe_unused]] const Transition& move) const {
    if constexpr (HasOneMove<R>) {
      return rules_->next(std::move(state));
    } else if constexpr (AppliesByValue<R>) {
      return rules_->apply(std::move(state), move);
    } else {
      rules_->apply(state, move);
      return state;
    }
  }

  auto cost(const State& state, const Transition& move) const
    requires HasCost<R>
  {
    return rules_->cost(state, move);
  }
  auto cost(const State& state, NextMove /*move*/) const
    requires HasCostOfNext<R> && (!HasCost<R>)
  {
    return rules_->cost(state);
  }
  auto heuristic(const State& state) const
    requires HasHeuristic<R>
  {
    return rules_->heuristic(state);
  }
  auto upper_bound(const State& state) const
    requires HasUpperBound<R>
  {
    return rules_->upper_bound(state);
  }
  auto estimate(const State& state) const
    requires HasEstimate<R>
  {
    return rules_->estimate(state);
  }
  auto heuristic_change(const State& state, const Transition& move) const
    requires HasHeuristicChange<R>
  {
    return rules_->heuristic_change(state, move);
  }
  bool reverses(const Transition& last, const Transition& next) const
    requires HasReverses<R>
  {
    return rules_->reverses(last, next);
  }
  void undo(State& state, const Transition& move) const
    requires HasUndo<R>
  {
    rules_->undo(state, move);
  }
  std::uint64_t rank(const State& state) const
    requires HasRank<R>
  {
    return rules_->rank(state);
  }
  std::uint64_t rank_count() const
    requires HasRank<R>
  {
    return rules_->rank_count();
  }
  Canonical<State> canonical(const State& state) const
    requires HasCanonical<R>
  {
    return rules_->canonical(state);
  }
  Reversible<State> backward() const
    requires HasBackward<R>
  {
    return rules_->backward();
  }
  auto pruners() const
    requires HasPruners<R>
  {
    return std::apply(
        []<class... T>(T... each) { return std::tuple{PrunerOfView<T, R>{std::move(each)}...}; },
        rules_->pruners());
  }

 private:
  std::shared_ptr<const R> rules_;  // It owns them only if they were a temporary.
  std::optional<State> start_;
};

template <class T>
inline constexpr bool is_view = false;
template <class R>
inline constexpr bool is_view<View<R>> = true;

template <class Rules>
auto view_of(Rules&& rules) {
  using R = std::remove_cvref_t<Rules>;
  if constexpr (is_view<R>) {
    return R(std::forward<Rules>(rules));
  } else if constexpr (std::is_lvalue_reference_v<Rules>) {
    return View<R>(std::shared_ptr<const R>(std::shared_ptr<void>(), &rules));
  } else {
    return View<R>(std::make_shared<R>(std::forward<Rules>(rules)));
  }
}

/// The rules themselves, of a type that may be a reference or a View.
template <class Rules>
using RulesIn = std::remove_cvref_t<decltype(view_of(std::declval<Rules>()).rules())>;

}  // namespace statewalk::detail
