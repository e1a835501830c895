#include "play/game.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/core/usage_error.hpp>

#include "exit.hpp"
#include "export/scene.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "play/styled_board.hpp"

namespace statewalk::driver {

using detail::Space;

Game::Game(const detail::Case& value, const Question& question, const Limits& limits)
    : value_(value), question_(question), space_(value.space()), starts_(space_->starts().size()) {
  if (starts_ == 0) throw UsageError("this case has no start state");
  if (space_->abilities().game) {
    const detail::Answer answer = detail::in_own_job({.limits = limits}, [&](detail::Job& job) {
      return space_->search(question, job, nullptr);
    });
    throw_if_cancelled();
    if (answer.stopped_by) {
      throw LimitError("the computer needs the game solved, and that met the " +
                       std::string(detail::name_of(*answer.stopped_by)));
    }
    computers_turn_ = 1;
  }
  go_to({});
}

void Game::list_moves() {
  moves_.clear();
  for (const detail::Successor& next : space_->successors(Space::passing)) {
    const auto choice = static_cast<detail::Choice>(moves_.size());
    Move move{detail::printable(space_->move_name(Space::passing, choice)), next.cost,
              space_->direction(Space::passing, choice)};
    for (const grid::Direction way : grid::four_ways) {
      if (!move.direction && move.name == to_string(way)) move.direction = way;
    }
    moves_.push_back(std::move(move));
  }
}

void Game::play(detail::Choice choice) {
  make_move(choice);
  reply();
}

void Game::reply() {
  if (!is_computers_turn(history_.size())) return;
  if (const auto choice = space_->best_move(Space::passing)) make_move(*choice);
}

void Game::make_move(detail::Choice choice) {
  history_.push_back(moves_.at(choice));
  route_.choices.push_back(choice);
  space_->pass_on(choice);
  list_moves();
}

void Game::go_to(const detail::Route& route) {
  route_ = {route.start};
  history_.clear();
  space_->pass_start(route.start);
  list_moves();
  for (const detail::Choice choice : route.choices) make_move(choice);
  reply();
}

void Game::undo() {
  while (!route_.choices.empty()) {
    route_.choices.pop_back();
    if (!is_computers_turn(route_.choices.size())) break;
  }
  go_to(std::exchange(route_, {}));
}

void Game::swap_sides() {
  computers_turn_ = 1 - computers_turn_.value();
  reply();
}

std::string Game::ending() const {
  using enum two_player::Verdict;
  if (!moves_.empty()) return {};
  const two_player::Verdict verdict = space_->value(Space::passing).verdict;
  if (verdict == drawn) return ": it is a draw";
  return (verdict == won) == is_computers_turn(history_.size()) ? ": you have lost"
                                                                : ": you have won";
}

std::string Game::best_move() const {
  const std::optional<detail::Choice> choice = space_->best_move(Space::passing);
  if (!choice) return {};
  const auto [verdict, moves] = space_->value(Space::passing);
  using enum two_player::Verdict;
  return "Hint: [" + std::to_string(*choice + 1) + "] " + moves_[*choice].name + ", which " +
         (verdict == drawn
              ? "draws"
              : (verdict == won ? "wins in " : "loses in ") + detail::counted(moves, "move")) +
         '.';
}

double Game::cost() const {
  return std::accumulate(history_.begin(), history_.end(), 0.0,
                         [](double sum, const Move& move) { return sum + move.cost; });
}

Question Game::rest() const {
  const Depth steps = std::ssize(history_);
  if (question_.ask == Ask::exactly || question_.ask == Ask::at_most)
    return {question_.ask, question_.bound - steps};
  if (has_made_impossible_move()) return shortest(-1);
  if (question_.ask != Ask::shortest || question_.bound >= unbounded) return shortest();
  // A bound is whole, so a fraction is rounded in the player's favour.
  const auto bound = static_cast<double>(question_.bound);
  return shortest(detail::dearer(cost(), bound, space_->abilities().tolerance)
                      ? -1
                      : static_cast<Depth>(std::ceil(bound - cost())));
}

bool Game::has_made_impossible_move() const {
  return question_.ask == Ask::shortest && std::isinf(cost());
}

bool Game::is_goal() const {
  return space_->is_goal(Space::passing) && !has_made_impossible_move();
}

bool Game::is_won() const {
  const Question left = rest();
  return is_goal() && (left.ask == Ask::exactly ? left.bound == 0 : left.bound >= 0);
}

std::string Game::picture() const {
  const Scene scene = scene_of(*space_, Space::passing);
  const cell_style::Legend legend = value_.legend();
  // Without colour, two glyphs may look alike, and the position cannot show under one.
  if (legend.empty() || scene.tiles.size() == 0 || !can_redraw())
    return detail::printable(text_of(scene, *space_));
  return styled_text(scene, Painter(legend), *space_, wants_colour());
}

detail::WinningLine Game::look_ahead(const Limits& limits) const {
  if (rest().bound < 0) return {Status::unsolvable};
  // A space keeps every state that it meets, so the search gets one of its own.
  const std::unique_ptr<Space> scratch = value_.space();
  scratch->follow(route_, [](std::size_t /*steps*/) {});
  return detail::find_winning_line(*scratch, scratch->keep_passing(), value_.pruners(), rest(),
                                   limits);
}

}  // namespace statewalk::driver
