#pragma once

// Who wins a two-player game, from each of its positions. docs/games.md has an example.

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include <statewalk/core/two_player.hpp>
#include <statewalk/search/detail/stored/retrograde.hpp>

namespace statewalk::two_player {

/// The value of every position that can be reached. Goals, costs, pruners, marks and symmetry play
/// no part. It refers to its rules, unless they were a temporary. Copies share their data, and
/// threads may read it at once.
template <class Rules>
class Outcomes {
  using Game = detail::GameView<Rules>;

 public:
  using State = StateOf<Game>;

  /// Use `outcomes`, or the member of Solver.
  Outcomes(detail::View<Rules> rules, detail::Job& job)
      : table_(std::make_shared<detail::GameTable<Rules>>(Game(std::move(rules)), job)) {}

  /// The limit that stopped the search. If there is one, no position is known.
  [[nodiscard]] std::optional<Stop> stopped_by() const { return table_->solved().stopped_by; }
  [[nodiscard]] const Statistics& statistics() const { return table_->solved().statistics; }

  [[nodiscard]] std::size_t size() const { return table_->solved().states.size(); }
  [[nodiscard]] bool contains(const State& state) const {
    return (*this)[state].verdict != Verdict::open;
  }
  /// For the player to move. The verdict is `open` if the position cannot be reached.
  [[nodiscard]] Value operator[](const State& state) const { return table_->value(state); }

  /// The first of the best moves, in the order offered. Empty if the game is over, or if the
  /// position cannot be reached.
  [[nodiscard]] std::optional<TransitionOf<Game>> best_move(const State& state) const {
    const std::optional<detail::Choice> choice = table_->best_move(state);
    if (!choice) return std::nullopt;
    return detail::transition_at(table_->game(), state, *choice);
  }

 private:
  std::shared_ptr<const detail::GameTable<Rules>> table_;
};

/// Solves a game, in time linear in its moves. It stores the moves only if play can loop.
template <class Rules>
Outcomes<detail::RulesIn<Rules>> outcomes(Rules&& rules, const Options& options = {}) {
  return detail::in_own_job(options, [&](detail::Job& job) {
    return Outcomes<detail::RulesIn<Rules>>(detail::view_of(std::forward<Rules>(rules)), job);
  });
}

}  // namespace statewalk::two_player
