#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include <statewalk/core/problem.hpp>
#include <statewalk/prune/detail/pruner_info.hpp>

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

/// A problem's pruners for one search: composed at compile time, switched by name, cuts counted.
template <class P>
class PrunerSet {
 public:
  using Tuple = PrunersOf<P>;
  static constexpr std::size_t size = std::tuple_size_v<Tuple>;
  static_assert(size <= 32, "a problem may have at most 32 pruners");

  PrunerSet(const P& problem, PrunerMask enabled)
      : pruners_(pruners_of(problem)), enabled_(enabled), last_(first) {}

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
    return (enabled_ & later) != 0 && ask_later(problem, state, left);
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

  /// Adds a row for each pruner that is switched on, and starts counting afresh.
  void report(const P& problem, Statistics& statistics) {
    for (std::size_t i = 0; i != size; ++i) {
      if ((enabled_ >> i & 1U) == 0) continue;
      statistics.add_cuts(infos(problem)[i].name, std::exchange(cuts_[i], 0));
    }
  }

 private:
  /// The pruners that are asked below the root: the place of the first, and the set of the others.
  static constexpr PrunerMask below_root = [] {
    PrunerMask mask = 0;
    for (std::size_t i = 0; i != size; ++i) {
      if (pruner_infos<Tuple>[i].asked == Asked::everywhere) mask |= 1U << i;
    }
    return mask;
  }();
  static constexpr std::size_t first = below_root == 0 ? size : std::countr_zero(below_root);
  static constexpr PrunerMask later = below_root & (below_root - 1);

  [[gnu::noinline]] bool ask_later(const P& problem, const StateOf<P>& state, StepsLeft left) {
    return ask_each<later>(problem, state, left, std::make_index_sequence<size>{});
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
      if ((enabled_ >> I & 1U) == 0 || !std::get<I>(pruners_).cuts(problem, state, left)) {
        return false;
      }
      ++cuts_[I];
      last_ = I;
      return true;
    }
  }

  Tuple pruners_;
  PrunerMask enabled_;
  std::size_t last_;
  std::array<std::uint64_t, size> cuts_{};
};

}  // namespace statewalk::detail
