#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>

#include "interrupt.hpp"
#include "output.hpp"
#include "play/play.hpp"

namespace statewalk::driver {
namespace {

using detail::words_of;

/// Of a word that names no move, and of the place of a start, no more bytes than this are read.
constexpr std::size_t longest_word = 200;

/// Standard input, which is read only as far as it is looked at. A place in it is a byte's offset.
class MoveText {
 public:
  /// Past a byte-order mark, and the "from (2, 3):" with which `solve --all` names a start.
  std::size_t first_place() {
    const std::size_t place = has("\xEF\xBB\xBF", 0) ? 3 : 0;
    if (has("from (", place) || has("from start ", place)) {
      for (std::size_t colon = place; colon != longest_word; ++colon) {
        if (at(colon) == ':') return past_blanks(colon + 1);
      }
    }
    return past_blanks(place);
  }

  std::optional<char> at(std::size_t place) {
    while (place >= text_.size() && !has_ended_) {
      std::array<char, 4096> buffer;
      const std::size_t size = input_.read(buffer);
      text_.append(buffer.data(), size);
      has_ended_ = size == 0;
    }
    return place < text_.size() ? std::optional(text_[place]) : std::nullopt;
  }

  std::size_t past_blanks(std::size_t place) {
    while (at(place) && ends_word(place)) ++place;
    return place;
  }

  /// The place after `words`, if they stand at `place`.
  std::optional<std::size_t> past(const std::vector<std::string>& words, std::size_t place,
                                  bool any_case) {
    for (const std::string& word : words) {
      if (!has(word, place, any_case) || !ends_word(place + word.size())) return std::nullopt;
      place = past_blanks(place + word.size());
    }
    return place;
  }

  /// Up to `count` words from `place` on.
  std::string words_at(std::size_t place, std::size_t count) {
    std::string words;
    for (; count != 0 && at(place) && words.size() < longest_word; --count) {
      if (!words.empty()) words += ' ';
      while (!ends_word(place) && words.size() < longest_word) words += text_[place++];
      place = past_blanks(place);
    }
    return words;
  }

 private:
  bool ends_word(std::size_t place) {
    return std::isspace(static_cast<unsigned char>(at(place).value_or(' '))) != 0;
  }

  bool has(std::string_view part, std::size_t place, bool any_case = false) {
    const auto folded = [&](unsigned char byte) { return any_case ? std::tolower(byte) : byte; };
    for (const char byte : part) {
      const std::optional<char> found = at(place++);
      if (!found || folded(*found) != folded(byte)) return false;
    }
    return true;
  }

  InputFile input_{"-"};
  std::string text_;
  bool has_ended_ = false;
};

/// A name may have several words, and several moves may have one name, so a text may be played in
/// more than one way.
class Verifier {
 public:
  explicit Verifier(Game& game) : game_(game) {
    const std::size_t place = text_.first_place();
    for (std::size_t start = game.starts(); start-- > 0;) open_.push_back({{start}, place});
  }

  Exit run() {
    Attempt furthest = open_.back();
    while (!open_.empty()) {
      std::size_t place = open_.back().place;
      game_.go_to(open_.back().route);
      open_.pop_back();
      while (play_next(place)) throw_if_cancelled();
      if (!text_.at(place) && game_.has_opponent()) return report_game();
      if (!text_.at(place) && game_.is_goal()) return report_goal();
      if (place > furthest.place) furthest = {game_.route(), place};
    }
    game_.go_to(furthest.route);
    write_out(transcript() + complaint(furthest.place));
    return Exit::fault;
  }

 private:
  /// A way to have played the text up to `place`.
  struct Attempt {
    detail::Route route;
    std::size_t place;
  };

  /// A move that the text names, and the place after it.
  struct Match {
    detail::Choice choice;
    std::size_t end;
  };

  /// Advances `place` over one move in the puzzle's own notation, if it has one.
  std::optional<detail::NamedMove> read_move(std::size_t& place) {
    return game_.read_move([&] {
      const std::optional<char> letter = text_.at(place);
      if (letter) place = text_.past_blanks(place + 1);
      return letter;
    });
  }

  /// The moves for whose name `end_of` gives a place.
  [[nodiscard]] std::vector<Match> matches(const auto& end_of) const {
    std::vector<Match> found;
    for (detail::Choice choice = 0; choice != game_.moves().size(); ++choice) {
      if (const auto end = end_of(game_.moves()[choice].name)) found.push_back({choice, *end});
    }
    return found;
  }

  std::vector<Match> named_by_words(std::size_t place, bool any_case) {
    return matches([&](const std::string& name) {
      const std::vector<std::string> words = words_of(name);
      return words.empty() ? std::nullopt : text_.past(words, place, any_case);
    });
  }

  /// Plays the first move that fits, and leaves the others for later.
  bool play_next(std::size_t& place) {
    std::vector<Match> found;
    std::size_t end = place;
    if (const std::optional<detail::NamedMove> move = read_move(end)) {
      if (move->name.empty()) place = end;
      found = matches([&](const std::string& name) {
        return name == move->name ? std::optional(end) : std::nullopt;
      });
    } else {
      found = named_by_words(place, false);
      if (found.empty()) found = named_by_words(place, true);
    }
    if (found.empty() || (found.size() > 1 && !forks_.emplace(game_.state(), place).second))
      return false;
    for (std::size_t other = found.size() - 1; other != 0; --other) {
      open_.push_back({game_.route(), found[other].end});
      open_.back().route.choices.push_back(found[other].choice);
    }
    game_.play(found.front().choice);
    place = found.front().end;
    return true;
  }

  [[nodiscard]] Exit report_goal() const {
    write_out("A goal is reached after " + detail::counted(game_.history().size(), "move") + ".\n");
    if (!game_.is_won())
      write_err("note: but the case asks for " + detail::name_of(game_.question()) + '\n');
    return Exit::ok;
  }

  /// The moves of both sides of a two-player game; empty for any other puzzle.
  [[nodiscard]] std::string transcript() const {
    std::string text;
    for (std::size_t step = 0; game_.has_opponent() && step != game_.history().size(); ++step) {
      text += std::to_string(step + 1) +
              (game_.is_computers_turn(step) ? ". computer: " : ". you: ") +
              game_.history()[step].name + '\n';
    }
    return text;
  }

  [[nodiscard]] Exit report_game() const {
    const std::string hint = game_.best_move();
    write_out(transcript() + "After " + detail::counted(game_.history().size(), "move") +
              game_.ending() + ".\n" + hint + (hint.empty() ? "" : "\n"));
    return Exit::ok;
  }

  std::string complaint(std::size_t place) {
    const std::size_t played = game_.history().size();
    if (!text_.at(place))
      return "No goal is reached after " + detail::counted(played, "move") + ".\n";
    std::vector<std::string_view> legal;
    // The illegal move is taken to have as many words as the shortest legal one.
    std::size_t words = game_.moves().empty() ? 1 : longest_word;
    for (const Game::Move& move : game_.moves()) {
      legal.emplace_back(move.name);
      words = std::clamp<std::size_t>(words_of(move.name).size(), 1, words);
    }
    const std::optional<detail::NamedMove> spelt = read_move(place);
    return "Move " + std::to_string(played + 1) + ", '" +
           detail::printable(spelt ? spelt->name : text_.words_at(place, words)) +
           "', is illegal; the legal moves there are: " + detail::join(legal) + '\n';
  }

  Game& game_;
  MoveText text_;
  std::vector<Attempt> open_;
  std::set<std::pair<detail::StateId, std::size_t>> forks_;  // Those that have been tried.
};

}  // namespace

Exit verify_moves(Game& game) { return Verifier(game).run(); }

}  // namespace statewalk::driver
