#pragma once

// The pruners of every walk, in the order asked. pruner_list.cpp says for which walks each holds.

#include <cstddef>
#include <string_view>
#include <tuple>

#include <statewalk/walk/pruners.hpp>
#include <statewalk/walk/walk.hpp>

#include "walk/methods/pruners.hpp"

namespace statewalk::detail {

using ToolkitPruners =
    std::tuple<grid::FreeCells, grid::Parity, grid::Manhattan, grid::DeadEnds, grid::Reachable,
               methods::Distance, methods::Blocks, methods::Colours, methods::Matching>;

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
