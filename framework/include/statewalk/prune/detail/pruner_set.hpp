#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/problem.hpp>
#include <statewalk/prune/detail/pruner_info.hpp>
#include <statewalk/prune/detail/throttle.hpp>

namespace statewalk::detail {

template <class P>
auto pruners_of(const P& problem) {
  if constexpr (HasPruners<P>) {
    return problem.pruners();
  } else {
    return std::tuple<>{};
  }
}

template <class P>
using PrunersOf = decltype(pruners_of(std::declval<const P&>()));

template <class Tuple>
inline constexpr std::array<PrunerInfo, 0> pruner_infos{};

template <class... Ts>
inline constexpr std::array<PrunerInfo, sizeof...(Ts)> pruner_infos<std::tuple<Ts...>>{
    info_of<Ts>()...};

/// The library's slow pruners take a budget too, which may be null.
template <class T, class P>
bool call_pruner(T& pruner, const P& problem, const StateOf<P>& state, StepsLeft left,
                 [[maybe_unused]] Budget* budget) {
  if constexpr (ThrottledPruner<T, P> && requires { pruner.cuts(problem, state, left, budget); }) {
    return pruner.cuts(problem, state, left, budget);
  } else {
    return pruner.cuts(problem, state, left);
  }
}

/// A problem's pruners for one search: composed at compile time, switched by name, cuts counted.
template <class P>
class PrunerSet {
 public:
  using Tuple = PrunersOf<P>;
  static constexpr std::size_t size = std::tuple_size_v<Tuple>;
  static_assert(size <= 32, "a problem may have at most 32 pruners");

  /// With a `budget`, a pruner that takes long throws LimitReached when it meets a limit.
  PrunerSet(const P& problem, PrunerMask enabled, Budget* budget = nullptr)
      : pruners_(pruners_of(problem)), budget_(budget), enabled_(enabled), last_(first) {}

  void charge_to(Budget* budget) { budget_ = budget; }

  PrunerSet(const P& problem, const std::optional<std::vector<std::string>>& named, Ask ask)
      : PrunerSet(problem, choose_pruners(infos(problem), named, ask)) {}

  /// The pruners' descriptions. A problem whose names are known only at run time supplies them.
  static std::span<const PrunerInfo> infos(const P& problem) {
    if constexpr (requires { problem.pruner_infos(); }) {
      return problem.pruner_infos();
    } else {
      return pruner_infos<Tuple>;
    }
  }

  /// Asks the pruners in order, and counts the cut for the first that objects.
  [[nodiscard]] bool cuts(const P& problem, const StateOf<P>& state, StepsLeft left) {
    if ((enabled_ & below_root & ~later) != 0 && first_cuts(problem, state, left)) return true;
    if constexpr (throttled == 0) {
      return (enabled_ & later) != 0 && ask_later(problem, state, left);
    } else {
      return ++clock_ >= next_due_ && ask_later(problem, state, left);
    }
  }

  /// Whether `first_cuts` may stand for `cuts`: the first pruner that is asked below the root, the
  /// cheapest, is the only such that is switched on.
  [[nodiscard]] bool asks_only_first() const {
    return (enabled_ & below_root) == (below_root & ~later);
  }
  [[nodiscard]] bool first_cuts([[maybe_unused]] const P& problem,
                                [[maybe_unused]] const StateOf<P>& state,
                                [[maybe_unused]] StepsLeft left) {
    if constexpr (first != size) {
      if (std::get<first>(pruners_).cuts(problem, state, left)) {
        ++cuts_[first];
        return true;
      }
    }
    return false;
  }

  /// The same for a start state, where Asked::at_root pruners are asked too.
  [[nodiscard]] bool cuts_root(const P& problem, const StateOf<P>& state, StepsLeft left) {
    return ask_each<~PrunerMask{0}>(problem, state, left, std::make_index_sequence<size>{});
  }

  /// The name of the pruner that made the latest cut. Ask once for every cut, or never.
  [[nodiscard]] std::string_view last_cut(const P& problem) {
    return infos(problem)[std::exchange(last_, first)].name;
  }

  [[nodiscard]] PrunerMask enabled() const { return enabled_; }

  [[nodiscard]] bool any_below_root() const { return (enabled_ & below_root) != 0; }

  [[nodiscard]] std::uint64_t total_cuts() const {
    std::uint64_t total = 0;
    for (const std::uint64_t count : cuts_) total += count;
    return total;
  }

  /// Adds a row for each pruner that is switched on, and starts counting afresh. Throws UsageError
  /// if one that has cut finds that the problem's moves are not those that its proof assumes.
  void report(const P& problem, Statistics& statistics) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (vet<I>(problem), ...);
    }(std::make_index_sequence<size>{});
    for (std::size_t i = 0; i != size; ++i) {
      if ((enabled_ >> i & 1U) == 0) continue;
      statistics.add_cuts(infos(problem)[i].name, std::exchange(cuts_[i], 0));
    }
  }

 private:
  static constexpr PrunerMask below_root = [] {
    PrunerMask mask = 0;
    for (std::size_t i = 0; i != size; ++i) {
      if (pruner_infos<Tuple>[i].asked == Asked::everywhere) mask |= 1U << i;
    }
    return mask;
  }();
  static constexpr PrunerMask throttled = []<std::size_t... I>(std::index_sequence<I...>) {
    return (0U | ... | (ThrottledPruner<std::tuple_element_t<I, Tuple>, P> ? 1U << I : 0U));
  }(std::make_index_sequence<size>{});

  /// Of the pruners that are asked below the root, the first is inlined unless it is throttled.
  /// `first` is its place, or `size`, and `later` is the set of the others.
  static constexpr PrunerMask inlined = below_root & -below_root & ~throttled;
  static constexpr std::size_t first = inlined == 0 ? size : std::countr_zero(inlined);
  static constexpr PrunerMask later = below_root & ~inlined;

  [[gnu::noinline]] bool ask_later(const P& problem, const StateOf<P>& state, StepsLeft left) {
    const bool cut = ask_each<later>(problem, state, left, std::make_index_sequence<size>{});
    if constexpr (throttled != 0) {
      next_due_ = (enabled_ & later & ~throttled) != 0 ? 0 : unbounded;
      for (PrunerMask rest = enabled_ & throttled; rest != 0 && next_due_ > clock_;
           rest &= rest - 1) {
        next_due_ = std::min(next_due_, throttles_[std::countr_zero(rest)].due());
      }
    }
    return cut;
  }

  template <PrunerMask Among, std::size_t... I>
  bool ask_each([[maybe_unused]] const P& problem, [[maybe_unused]] const StateOf<P>& state,
                [[maybe_unused]] StepsLeft left, std::index_sequence<I...> /*indices*/) {
    return (ask<Among, I>(problem, state, left) || ...);
  }

  template <PrunerMask Among, std::size_t I>
  bool ask(const P& problem, const StateOf<P>& state, StepsLeft left) {
    static_assert(Pruner<std::tuple_element_t<I, Tuple>, P>,
                  "a pruner needs `name`, `sound_for` and `cuts(problem, state, StepsLeft)`");
    if constexpr ((Among >> I & 1U) == 0) {
      return false;
    } else {
      if ((enabled_ >> I & 1U) == 0 || !verdict<I>(problem, state, left)) return false;
      ++cuts_[I];
      last_ = I;
      return true;
    }
  }

  template <std::size_t I>
  void vet([[maybe_unused]] const P& problem) const {
    using T = std::tuple_element_t<I, Tuple>;
    if constexpr (requires { T::require_sound(VetMoves{}, problem); }) {
      if (cuts_[I] != 0) T::require_sound(VetMoves{}, problem);
    }
  }

  template <std::size_t I>
  bool verdict(const P& problem, const StateOf<P>& state, StepsLeft left) {
    auto& pruner = std::get<I>(pruners_);
    if constexpr ((throttled >> I & 1U) == 0) {
      return pruner.cuts(problem, state, left);
    } else {
      if (clock_ < throttles_[I].due()) return false;
      const bool cut = call_pruner(pruner, problem, state, left, budget_);
      if constexpr (!std::is_trivially_copyable_v<StateOf<P>>) {
        // A ration of nodes may hold many calls, and on a large state each can take long.
        if (budget_ != nullptr && pruner.price(problem, state, left).nodes >= 1024) {
          require_alive(*budget_);
        }
      }
      throttles_[I].record(clock_, cut, [&] { return pruner.price(problem, state, left); });
      return cut;
    }
  }

  Tuple pruners_;
  Budget* budget_;
  PrunerMask enabled_;
  std::size_t last_;
  std::array<std::uint64_t, size> cuts_{};
  std::int64_t clock_ = 0;     // The nodes that got past the first pruner.
  std::int64_t next_due_ = 0;  // When one of the later pruners is next to be asked.
  std::array<Throttle, throttled == 0 ? 0 : size> throttles_{};
};

template <Problem P>
std::vector<PrunerInfo> list_pruners(const P& problem) {
  const std::span<const PrunerInfo> infos = PrunerSet<P>::infos(problem);
  return {infos.begin(), infos.end()};
}

}  // namespace statewalk::detail
