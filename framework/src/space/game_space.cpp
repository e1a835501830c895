#include <string>

#include <statewalk/space/detail/game_space.hpp>

namespace statewalk::detail {

Answer answer_of(const SolvedGame& game) {
  Answer answer{game, "UNKNOWN", game.line};
  if (!game.solved()) return answer;
  const auto [verdict, moves] = game.value;
  answer.verdict = verdict;
  answer.length = game.line ? std::ssize(game.line->choices) : moves;
  answer.cost = answer.length;
  const std::string winner = verdict == two_player::Verdict::won ? "first" : "second";
  answer.text = verdict == two_player::Verdict::drawn
                    ? "draw"
                    : winner + " player wins in " + std::to_string(moves);
  return answer;
}

}  // namespace statewalk::detail
