#include <algorithm>
#include <cctype>
#include <utility>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/plugin/detail/answer_text.hpp>

#include "interrupt.hpp"
#include "output.hpp"
#include "play/play.hpp"

namespace statewalk::driver {
namespace {

using detail::counted;

/// The search after each move must not keep the player waiting.
constexpr Seconds glance_time{0.25};

class Session {
 public:
  Session(Game& game, const std::string& place, const Limits& limits)
      : game_(game), place_(place), limits_(limits) {
    glance();
  }

  /// False for the key that ends the game.
  bool press(const Keyboard::Key& key) {
    if (key.letter == 0 && !key.arrow) return true;
    message_.clear();
    const auto letter = static_cast<char>(std::tolower(static_cast<unsigned char>(key.letter)));
    if (letter >= '0' && letter <= '9') {
      typed_ = 10 * typed_ + (letter - '0');
      if (10 * typed_ > game_.moves().size()) play_typed();  // No digit could follow.
      return true;
    }
    if (letter == '\n' && typed_ != 0) play_typed();
    typed_ = 0;
    if (key.arrow) play_arrow(*key.arrow);
    if (letter == 'u' || letter == '\x7F') {
      game_.undo();
      glance();
    } else if (letter == 'r' || letter == 's') {
      game_.go_to({(game_.route().start + (letter == 's' ? 1 : 0)) % game_.starts()});
      glance();
    } else if (letter == 'c' && game_.has_opponent()) {
      game_.swap_sides();
    } else if (letter == 'h') {
      hint();
    }
    return letter != 'q';
  }

  [[nodiscard]] std::string screen() const {
    const std::size_t steps = game_.history().size();
    std::string text =
        place_ + ", " +
        (game_.has_opponent() ? "against the computer" : detail::name_of(game_.question())) +
        "\n\n" + game_.picture();
    if (!text.ends_with('\n')) text += '\n';
    if (steps != 0 && game_.is_computers_turn(steps - 1))
      text += "\nThe computer played " + game_.history().back().name + '.';
    text += "\nAfter " + counted(steps, "move");
    if (game_.cost() != static_cast<double>(steps))
      text += ", at a cost of " + detail::to_text(game_.cost());
    text += game_.has_opponent() ? game_.ending() + ".\n"
            : game_.is_won()     ? ": solved!\n"
            : is_lost_           ? ": this position cannot be won.\n"
                                 : ".\n";
    text += game_.moves().empty() ? "There is no move." : "Moves:";
    std::size_t number = 0;
    for (const Game::Move& move : game_.moves())
      text += "  [" + std::to_string(++number) + "] " + move.name;
    text += '\n' + message_ + "\nKeys: ";
    if (std::ranges::any_of(game_.moves(),
                            [](const Game::Move& move) { return move.direction.has_value(); }))
      text += "arrows or ";
    text += "a number, u undo, r restart, ";
    if (game_.starts() > 1) text += "s next start, ";
    if (game_.has_opponent()) text += "c change sides, ";
    return text + "h hint, q quit\n> " + (typed_ == 0 ? "" : std::to_string(typed_));
  }

 private:
  void play(std::size_t choice) {
    const bool was_lost = is_lost_;
    game_.play(static_cast<detail::Choice>(choice));
    if (!was_lost) glance();
  }

  void play_typed() {
    const std::size_t number = std::exchange(typed_, 0);
    if (number <= game_.moves().size()) return play(number - 1);
    message_ = "There is no move " + std::to_string(number) + '.';
  }

  void play_arrow(grid::Direction way) {
    const auto& moves = game_.moves();
    const auto found = std::ranges::find(moves, way, &Game::Move::direction);
    if (found != moves.end()) return play(found - moves.begin());
    message_ = "There is no move " + to_string(way) + '.';
  }

  detail::WinningLine look_ahead(const Limits& limits) {
    detail::WinningLine onward = game_.look_ahead(limits);
    throw_if_cancelled();
    is_lost_ = onward.status == Status::unsolvable;
    return onward;
  }

  void glance() {
    if (game_.has_opponent()) return;
    Limits brief = limits_;
    brief.time = std::min(glance_time, limits_.time.value_or(glance_time));
    look_ahead(brief);
  }

  void hint() {
    if (game_.has_opponent()) message_ = game_.best_move();
    if (game_.has_opponent() || game_.is_won() || is_lost_) return;
    const detail::WinningLine onward = look_ahead(limits_);
    if (onward.status == Status::unknown) message_ = "No hint was found within the limits.";
    if (onward.route.choices.empty()) return;
    const detail::Choice choice = onward.route.choices.front();
    message_ = "Hint: [" + std::to_string(choice + 1) + "] " + game_.moves()[choice].name +
               ", the first of " + counted(onward.route.choices.size(), "move") +
               (onward.is_optimal ? " on a best path." : " to a goal.");
  }

  Game& game_;
  const std::string& place_;
  const Limits& limits_;
  bool is_lost_ = false;
  std::size_t typed_ = 0;
  std::string message_;
};

}  // namespace

void play_at_terminal(Game& game, const std::string& place, const Limits& limits,
                      Keyboard& keyboard) {
  Session session(game, place, limits);
  for (bool goes_on = true; goes_on;) {
    write_out((can_redraw() ? "\x1B[H\x1B[2J" : "\n") + session.screen());
    const std::optional<Keyboard::Key> key = keyboard.read();
    goes_on = key && session.press(*key);
  }
  std::string moves;
  for (const Game::Move& move : game.history()) moves += ' ' + move.name;
  write_out(moves.empty() ? "\n" : "\nMoves made:" + moves + '\n');
}

}  // namespace statewalk::driver
