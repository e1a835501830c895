#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <statewalk/space/detail/winning_line.hpp>

namespace statewalk::driver {

/// One case, played a move at a time. In a two-player game the computer answers each move at once,
/// so that it is always the player's turn, unless the game is over.
class Game {
 public:
  struct Move {
    std::string name;
    double cost;
    std::optional<grid::Direction> direction;  ///< If it is one, or is named as one.
  };

  /// A two-player game is solved first. That throws LimitError at one of the `limits`.
  Game(const detail::Case& value, const Question& question, const Limits& limits);

  [[nodiscard]] std::size_t starts() const { return starts_; }
  [[nodiscard]] const detail::Route& route() const { return route_; }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] const std::vector<Move>& history() const { return history_; }
  [[nodiscard]] double cost() const;
  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] bool is_goal() const;
  /// Whether it is at a goal, and within the question's bound.
  [[nodiscard]] bool is_won() const;
  [[nodiscard]] std::string picture() const;
  /// The same for equal states.
  [[nodiscard]] detail::StateId state() const { return space_->keep_passing(); }
  /// The next move of a solution, if the puzzle has a notation of its own.
  [[nodiscard]] std::optional<detail::NamedMove> read_move(const detail::NextLetter& next) const {
    return space_->read_move(detail::Space::passing, next);
  }

  void play(detail::Choice choice);
  /// Plays `route` from its start.
  void go_to(const detail::Route& route);
  void undo();

  /// Whether it can still be won, and how.
  [[nodiscard]] detail::WinningLine look_ahead(const Limits& limits) const;

  // For two players.
  [[nodiscard]] bool has_opponent() const { return computers_turn_.has_value(); }
  /// Whether the computer makes the move after so many `steps`.
  [[nodiscard]] bool is_computers_turn(std::size_t steps) const {
    return computers_turn_ == steps % 2;
  }
  void swap_sides();
  /// Follows "After 5 moves", as ": you have won" does. Empty while the game goes on.
  [[nodiscard]] std::string ending() const;
  /// A sentence that names the best move and its value; empty if the game is over.
  [[nodiscard]] std::string best_move() const;

 private:
  void make_move(detail::Choice choice);
  void reply();
  void list_moves();
  /// One of infinite cost, under `shortest`.
  [[nodiscard]] bool has_made_impossible_move() const;
  /// What is left of the question. Its bound is negative once that has been passed.
  [[nodiscard]] Question rest() const;

  const detail::Case& value_;
  const Question question_;
  const std::unique_ptr<detail::Space> space_;
  const std::size_t starts_;
  std::optional<std::size_t> computers_turn_;  // 0 if it has the first move, and 1 if the second.
  detail::Route route_;
  std::vector<Move> history_;
  std::vector<Move> moves_;
};

}  // namespace statewalk::driver
