#include <array>
#include <charconv>

#include <statewalk/plugin/detail/answer_text.hpp>
#include <statewalk/plugin/detail/typed_case.hpp>

namespace statewalk::detail {

std::string to_text(const Amount& amount) {
  if (const auto* whole = std::get_if<std::int64_t>(&amount)) return std::to_string(*whole);
  // Fifteen digits hide the rounding of a sum, which depends on the order of its terms.
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(),
                                     std::get<double>(amount), std::chars_format::general, 15);
  return {digits.data(), written.ptr};
}

std::string text_by_default(const Answer& answer, const Question& question) {
  if (answer.status == Status::unknown) return "UNKNOWN";
  if (question.counts) return answer.count.to_string();
  return answer.solved() ? to_text(answer.cost) : "unsolvable";
}

std::string text_when_asked(const Answer& answer, const Question& question) {
  if (answer.status == Status::unknown || question.counts) return text_by_default(answer, question);
  if (!answer.solved()) return "NO";
  return question.ask == Ask::shortest || question.ask == Ask::longest ? to_text(answer.cost)
                                                                       : "YES";
}

Answer answer_of(const Solver& solver, std::string text) {
  Answer answer;
  answer.stopped_by = solver.stopped_by();
  answer.status = answer.stopped_by ? Status::unknown : Status::solved;
  answer.text = answer.stopped_by ? "UNKNOWN" : std::move(text);
  answer.statistics = solver.statistics();
  return answer;
}

bool require_room_for_route(std::size_t steps, Outcome& outcome, Budget& budget) {
  if (budget.affords(steps * sizeof(Choice))) return true;
  budget.stop(Stop::memory);
  outcome = {.stopped_by = budget.stopped(), .statistics = std::move(outcome.statistics)};
  return false;
}

void fail_question_of_game() {
  throw UsageError(
      "a two-player game has a winner, and no solutions to count or list; use `solve`, or "
      "`count --states` for its positions");
}

void fail_without_rules() {
  throw UsageError(
      "this puzzle has `answer`, but not all of the rules that this needs: `State`, `Transition`, "
      "`initial`, "
      "`is_goal`, `transitions` and `apply`, or `walk`");
}

}  // namespace statewalk::detail
