#pragma once

// The values of all the positions of a game.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include <statewalk/core/detail/buffer.hpp>
#include <statewalk/core/detail/game_view.hpp>
#include <statewalk/search/detail/store/stored_states.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>

namespace statewalk::detail {

/// A two_player::Value as a number that is greater the better it is for the player to move.
using GameScore = std::int32_t;

/// What retrograde analysis found. If a limit stopped it, it holds no position.
struct SolvedGame : Outcome {
  using Number = StoredStates::Number;

  StoredStates states{};
  std::unique_ptr<const Buffer<GameScore>> scores{};
  two_player::Value value{};  ///< Of the start that is best for the first player.
  /// If Options::record_path is set: best play from there, until the game ends or a position comes
  /// round again. That sets `loop`.
  std::optional<Route> line{};

  /// `position` may be StoredStates::none.
  [[nodiscard]] two_player::Value value_of(Number position) const;
  /// Whether a move between these two positions is a best one.
  [[nodiscard]] bool is_best_move(Number from, Number to) const;
};

/// `verdict` is asked about each position from which the expander offers no move.
SolvedGame solve_game(Expander& expander, const std::function<two_player::Verdict(Record)>& verdict,
                      Job& job);

/// The same with the game's types. Threads may read it at once.
template <class R>
class GameTable {
 public:
  using S = StateOf<GameView<R>>;

  GameTable(GameView<R> game, Job& job)
      : game_(std::move(game)),
        solved_(solve_game(
            expander_,
            [this](Record record) { return game_.rules().verdict(expander_.unpack(record)); },
            job)) {}

  [[nodiscard]] const GameView<R>& game() const { return game_; }
  [[nodiscard]] const SolvedGame& solved() const { return solved_; }
  [[nodiscard]] two_player::Value value(const S& state) const {
    return solved_.value_of(number_of(state));
  }

  /// The first of the best moves.
  [[nodiscard]] std::optional<Choice> best_move(const S& state) const {
    const SolvedGame::Number from = number_of(state);
    if (from == StoredStates::none) return std::nullopt;
    std::optional<Choice> best;
    Choice choice = 0;
    for_each_transition(game_, state, [&](const TransitionOf<GameView<R>>& move) {
      if (!best && solved_.is_best_move(from, number_of(successor(game_, state, move))))
        best = choice;
      ++choice;
    });
    return best;
  }

 private:
  [[nodiscard]] SolvedGame::Number number_of(const S& state) const {
    return expander_.look_up(state, solved_.states);
  }

  GameView<R> game_;
  TypedExpander<GameView<R>> expander_{game_};
  SolvedGame solved_;
};

}  // namespace statewalk::detail
