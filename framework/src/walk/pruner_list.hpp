#pragma once

// The pruners of every walk, in the order asked. pruner_list.cpp says for which walks each holds.

#include <cstddef>
#include <string_view>
#include <tuple>

#include <statewalk/walk/pruners.hpp>
#include <statewalk/walk/walk.hpp>

#include "walk/methods/pruners.hpp"

namespace statewalk::detail {

/// No walk is shorter than the shortest way round the walls.
class Distance {
 public:
  static constexpr std::string_view name = methods::names::distance;
  static constexpr std::string_view reason = "the shortest way round the walls is too long";
  static constexpr auto sound_for = Questions::all;

  template <class P>
  bool cuts(const P& problem, const StateOf<P>& state, StepsLeft left, Budget* budget = nullptr) {
    if (steps_.size() == 0) steps_ = steps_to_target(problem.walk(), budget);
    const int steps = steps_[problem.head(state)];
    return steps < 0 || steps > left.most;
  }
  static Price price(const auto& /*problem*/, const auto& /*state*/, StepsLeft /*left*/) {
    return {1};
  }

 private:
  /// -1 where there is no way.
  static grid::Grid<int> steps_to_target(const grid::Walk& walk, Budget* budget);

  grid::Grid<int> steps_;
};

/// Asks ForcedSteps, where the walk needs every free cell and they fit in a bitboard.
struct Forced {
  static constexpr std::string_view name = "forced";
  static constexpr std::string_view reason =
      "the steps that the free cells force cannot all be taken";
  static constexpr auto sound_for = Questions::exactly | Questions::longest;

  template <class P>
  static bool cuts(const P& problem, const StateOf<P>& state, StepsLeft left) {
    if constexpr (requires { problem.may_cover_free_cells(state); }) {
      return problem.free_cells(state) <= left.least && !problem.may_cover_free_cells(state);
    } else {
      return false;
    }
  }
  template <class P>
  static bool applies(const P& problem, const StateOf<P>& state, StepsLeft left) {
    constexpr bool has_bitboard = requires { problem.may_cover_free_cells(state); };
    return has_bitboard && problem.free_cells(state) <= left.least;
  }
  /// Where it applies, it cuts too often ever to rest.
  template <class P>
  static Price price(const P& problem, const StateOf<P>& state, StepsLeft left) {
    return {problem.free_cells(state) <= left.least ? 0 : 8};
  }
};

using ToolkitPruners =
    std::tuple<grid::FreeCells, grid::Parity, grid::Manhattan, grid::DeadEnds, grid::Reachable,
               Distance, Forced, methods::Blocks, methods::Colours, methods::Matching>;

template <class P>
class ViewOf final : public grid::WalkView {
 public:
  ViewOf(const P& problem, const StateOf<P>& state) : problem_(problem), state_(state) {}

  [[nodiscard]] grid::Cell head() const override { return problem_.head(state_); }
  [[nodiscard]] Depth steps_taken() const override { return problem_.steps_taken(state_); }
  [[nodiscard]] bool is_free(grid::Cell at) const override { return problem_.is_free(state_, at); }

 private:
  const P& problem_;
  const StateOf<P>& state_;
};

/// A place for `Walk::pruners[I]`, which supplies the name and the soundness at run time.
template <std::size_t I>
struct OwnPruner {
  static constexpr std::string_view name{};
  static constexpr auto sound_for = Questions::all;

  template <class P>
  bool cuts(const P& problem, const StateOf<P>& state, StepsLeft left) const {
    return problem.walk().pruners[I].cuts(ViewOf<P>(problem, state), left);
  }
};

inline constexpr std::size_t max_own_pruners = 4;

using WalkPruners = decltype(std::tuple_cat(
    ToolkitPruners{}, std::tuple<OwnPruner<0>, OwnPruner<1>, OwnPruner<2>, OwnPruner<3>>{}));

}  // namespace statewalk::detail
