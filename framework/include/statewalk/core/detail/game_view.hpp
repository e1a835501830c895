#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/view.hpp>
#include <statewalk/core/two_player.hpp>

namespace statewalk::detail {

/// Rules that the commands take for a game.
template <class R>
concept GamePuzzle = HasVerdict<R> && System<R> && HasInitial<R>;

/// A game as a Problem. Its goals are the positions that have a verdict, and they have no moves.
/// It leaves out costs, heuristics, pruners and symmetry.
template <System R>
class GameView {
  static_assert(HasVerdict<R>, "a game needs `two_player::Verdict verdict(const State&) const`");

 public:
  using State = StateOf<View<R>>;
  using Transition = TransitionOf<View<R>>;

  explicit GameView(View<R> view) : view_(std::move(view)) {}

  [[nodiscard]] const R& rules() const { return view_.rules(); }

  [[nodiscard]] std::vector<State> initials() const { return view_.initials(); }
  [[nodiscard]] bool is_goal(const State& state) const {
    return rules().verdict(state) != two_player::Verdict::open;
  }
  void transitions(const State& state, auto&& offer) const {
    if (!is_goal(state)) view_.transitions(state, offer);
  }
  [[nodiscard]] State apply(State state, const Transition& move) const {
    return view_.apply(std::move(state), move);
  }
  [[nodiscard]] std::uint64_t rank(const State& state) const
    requires HasRank<R>
  {
    return view_.rank(state);
  }
  [[nodiscard]] std::uint64_t rank_count() const
    requires HasRank<R>
  {
    return view_.rank_count();
  }

 private:
  View<R> view_;
};

/// The object that has a problem's names and drawings.
template <class P>
const P& looks_of(const P& problem) {
  return problem;  // NOLINT(bugprone-return-const-ref-from-parameter): a space outlives no problem.
}
template <class R>
const R& looks_of(const GameView<R>& game) {
  return game.rules();
}

template <class P>
using LooksOf = std::remove_cvref_t<decltype(detail::looks_of(std::declval<const P&>()))>;

}  // namespace statewalk::detail
