#include "play/verify.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <boost/algorithm/string/predicate.hpp>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>

#include "interrupt.hpp"
#include "output.hpp"

namespace statewalk::driver {
namespace {

using Words = std::vector<std::string>;

Words words_of(std::string_view text) {
  std::istringstream in{std::string(text)};
  Words words;
  for (std::string word; in >> word;) words.push_back(std::move(word));
  return words;
}

/// Without a byte-order mark, or the "from (2, 3):" with which `solve --all` names a start.
std::string_view moves_in(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::size_t colon = text.find(':');
  const bool names_start = text.starts_with("from (") || text.starts_with("from start ");
  return names_start && colon != std::string_view::npos ? text.substr(colon + 1) : text;
}

/// A way to have played the first `used` words.
struct Attempt {
  detail::Route route;
  std::size_t used = 0;
};

/// A name may have several words, and several moves may have one name, so a list of words may be
/// played in more than one way.
class Verifier {
 public:
  Verifier(Game& game, std::string_view text) : game_(game), words_(words_of(moves_in(text))) {
    for (std::size_t start = game.starts(); start-- > 0;) open_.push_back({{start}});
  }

  Exit run() {
    Attempt furthest = open_.back();
    while (!open_.empty()) {
      std::size_t used = open_.back().used;
      game_.go_to(open_.back().route);
      open_.pop_back();
      while (play_next(used)) throw_if_cancelled();
      if (used == words_.size() && game_.is_goal()) return report_goal();
      if (used > furthest.used) furthest = {game_.route(), used};
    }
    game_.go_to(furthest.route);
    write_out(complaint(furthest.used));
    return Exit::fault;
  }

 private:
  /// Each move that the words from `used` on name, with the words that it takes.
  [[nodiscard]] std::vector<std::pair<detail::Choice, std::size_t>> named(std::size_t used,
                                                                          bool any_case) const {
    std::vector<std::pair<detail::Choice, std::size_t>> found;
    for (detail::Choice choice = 0; choice != game_.moves().size(); ++choice) {
      const Words name = words_of(game_.moves()[choice].name);
      const auto same = [&](const std::string& a, const std::string& b) {
        return any_case ? boost::iequals(a, b) : a == b;
      };
      if (!name.empty() && name.size() <= words_.size() - used &&
          std::equal(name.begin(), name.end(), words_.begin() + static_cast<std::ptrdiff_t>(used),
                     same)) {
        found.emplace_back(choice, name.size());
      }
    }
    return found;
  }

  /// Plays the first move that fits, and leaves the others for later.
  bool play_next(std::size_t& used) {
    auto found = named(used, false);
    if (found.empty()) found = named(used, true);
    if (found.empty() || (found.size() > 1 && !forks_.emplace(game_.state(), used).second))
      return false;
    for (std::size_t other = found.size() - 1; other != 0; --other) {
      open_.push_back({game_.route(), used + found[other].second});
      open_.back().route.choices.push_back(found[other].first);
    }
    game_.play(found.front().first);
    used += found.front().second;
    return true;
  }

  [[nodiscard]] Exit report_goal() const {
    write_out("A goal is reached after " + detail::counted(game_.history().size(), "move") + ".\n");
    if (!game_.is_won())
      write_err("note: but the case asks for " + detail::name_of(game_.question()) + '\n');
    return Exit::ok;
  }

  [[nodiscard]] std::string complaint(std::size_t used) const {
    const std::size_t played = game_.history().size();
    if (used == words_.size())
      return "No goal is reached after " + detail::counted(played, "move") + ".\n";
    std::vector<std::string_view> legal;
    for (const Game::Move& move : game_.moves()) legal.emplace_back(move.name);
    // The illegal move is taken to have as many words as the shortest legal one.
    std::size_t length = legal.empty() ? 1 : words_.size() - used;
    for (const std::string_view name : legal) length = std::min(length, words_of(name).size());
    std::string move = words_[used];
    for (std::size_t i = 1; i < length; ++i) move += ' ' + words_[used + i];
    return "Move " + std::to_string(played + 1) + ", '" + detail::printable(move) +
           "', is illegal; the legal moves there are: " + detail::join(legal) + '\n';
  }

  Game& game_;
  const Words words_;
  std::vector<Attempt> open_;
  std::set<std::pair<detail::StateId, std::size_t>> forks_;  // Those that have been tried.
};

}  // namespace

Exit verify(Game& game, std::string_view text) { return Verifier(game, text).run(); }

}  // namespace statewalk::driver
