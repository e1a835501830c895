#pragma once

// Wraps a puzzle in a Case, by the members that it has.

#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/plugin/detail/answer_text.hpp>
#include <statewalk/search/count_states.hpp>
#include <statewalk/search/solver.hpp>
#include <statewalk/space/detail/game_space.hpp>
#include <statewalk/space/detail/make_space.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

namespace statewalk::detail {

template <class P>
concept WalkPuzzle = requires(const P& puzzle) {
  { puzzle.walk() } -> std::convertible_to<grid::Walk>;
};

template <class P>
concept HasRules = Problem<P> || WalkPuzzle<P> || GamePuzzle<P>;

// In these two, `P` may be const.
template <class P>
concept TakesOver = requires(P& puzzle, Solver& solver) {
  { puzzle.answer(solver) } -> Textual;
};

template <class P>
concept HasQuestion = requires(P& puzzle) {
  { puzzle.question() } -> std::convertible_to<Question>;
};

/// `P` may be const.
template <class P>
concept HasLegend = requires(P& puzzle) {
  { puzzle.legend() } -> std::convertible_to<cell_style::Legend>;
};

/// Completes the answer of a puzzle that ran its own searches.
Answer answer_of(const Solver& solver, std::string text);

/// Whether a route of so many `steps` fits in memory. If not, makes the outcome unknown.
bool require_room_for_route(std::size_t steps, Outcome& outcome, Budget& budget);

/// Throws a UsageError saying that a puzzle with only `answer` has no rules to look at.
[[noreturn]] void fail_without_rules();

/// Throws a UsageError saying that a game has no paths to ask about.
[[noreturn]] void fail_question_of_game();

/// The case of a puzzle that has nothing but `answer`, and the base of the case with rules.
template <class P>
class BareCase : public Case {
 public:
  /// `question` overrides the puzzle's own.
  explicit BareCase(P&& puzzle, std::optional<Question> question = std::nullopt)
      : puzzle_(std::move(puzzle)), question_(question) {}

  [[nodiscard]] Question question() const final { return question_ ? *question_ : own_question(); }

  [[nodiscard]] Answer solve(const Request& request, Job& job) const final {
    Answer answer = answer_to(request, job);
    answer.statistics.time = job.budget.elapsed();
    return answer;
  }

  [[nodiscard]] std::vector<PrunerInfo> pruners() const override { return {}; }
  [[nodiscard]] std::vector<std::string> count_states(const Question& /*question*/, Job& /*job*/,
                                                      bool /*draws*/) const override {
    fail_without_rules();
  }
  [[nodiscard]] std::vector<std::string> moves(const Route& /*route*/) const override {
    fail_without_rules();
  }
  [[nodiscard]] std::unique_ptr<Space> space() const override { fail_without_rules(); }
  [[nodiscard]] cell_style::Legend legend() const final {
    if constexpr (HasLegend<const P>) return puzzle_.legend();
    return {};
  }

 protected:
  [[nodiscard]] const P& puzzle() const { return puzzle_; }
  [[nodiscard, gnu::always_inline]] Question own_question() const {
    if constexpr (HasQuestion<P>) {
      Callee<HasQuestion<const P>, P> callee = puzzle_;
      return callee.question();
    } else {
      return shortest();
    }
  }

 private:
  [[nodiscard]] virtual Answer search(const Question& /*question*/, const Request& /*request*/,
                                      Job& /*job*/) const {
    fail_without_rules();
  }

  Answer answer_to(const Request& request, Job& job) const {
    if constexpr (TakesOver<P>) {
      if (!request.question && !request.on_solution) {
        Solver solver(job);
        Callee<TakesOver<const P>, P> callee = puzzle_;
        std::string text = detail::as_text(callee.answer(solver));
        return answer_of(solver, std::move(text));
      }
    }
    return search(request.question ? *request.question : question(), request, job);
  }

  P puzzle_;
  std::optional<Question> question_;
};

/// A puzzle's rules: the puzzle itself or, if it hands one over, its walk with its pruners added.
template <class P>
decltype(auto) rules_of(const P& puzzle) {
  if constexpr (WalkPuzzle<P>) {
    grid::Walk walk = puzzle.walk();
    [[maybe_unused]] const auto add = [&]<class T>(const T& pruner) {
      walk.pruners.push_back(
          {T::name, T::sound_for, [&puzzle, pruner](const grid::WalkView& view, StepsLeft left) {
             return pruner.cuts(puzzle, view, left);
           }});
    };
    std::apply([&](const auto&... each) { (add(each), ...); }, pruners_of(puzzle));
    return walk;
  } else {
    return (puzzle);
  }
}

/// Case::count_states, for a case whose space is a TypedSpace of `problem`.
template <Problem P>
std::vector<std::string> count_and_draw(const P& problem, const Case& value,
                                        const Question& question, Job& job, bool draws) {
  std::vector<StateOf<P>> farthest;
  detail::run_count_states(problem, question, job, draws ? &farthest : nullptr);
  if (farthest.empty()) return {};
  const std::unique_ptr<Space> erased = value.space();
  auto& typed = static_cast<TypedSpace<P>&>(*erased);
  std::vector<std::string> pictures;
  for (const StateOf<P>& state : std::as_const(farthest))
    pictures.push_back(text_of(typed.draw(typed.number(state))));
  return pictures;
}

/// The case of a puzzle that has rules. Each function called here takes a Problem or a Walk.
template <class P, bool AsksOwnQuestion>
class RulesCase final : public BareCase<P> {
 public:
  using BareCase<P>::BareCase;

  [[nodiscard]] std::vector<PrunerInfo> pruners() const override {
    return detail::list_pruners(rules());
  }
  [[nodiscard]] std::vector<std::string> count_states(const Question& question, Job& job,
                                                      bool draws) const override {
    if constexpr (solves_only<P>) {
      fail_not_compiled();
    } else if constexpr (WalkPuzzle<P>) {
      return detail::count_walk_states(rules(), question, job, draws);
    } else {
      return detail::count_and_draw(rules(), *this, question, job, draws);
    }
  }
  [[nodiscard]] std::vector<std::string> moves(const Route& route) const override {
    return detail::move_names(rules(), route);
  }
  [[nodiscard]] std::unique_ptr<Space> space() const override {
    if constexpr (solves_only<P>) {
      fail_not_compiled();
    } else if constexpr (WalkPuzzle<P>) {
      return detail::make_space(rules());
    } else {
      return detail::make_space(
          rules(), [this](const Question& question, Job& job, const Listeners<P>& listeners) {
            return run_for(rules(), question, job, listeners);
          });
    }
  }

 private:
  [[nodiscard]] decltype(auto) rules() const { return detail::rules_of(this->puzzle()); }

  using Rules = std::conditional_t<WalkPuzzle<P>, grid::Walk, P>;

  [[nodiscard]] auto run_for(const Rules& problem, const Question& question, Job& job,
                             const Listeners<Rules>& listeners) const {
    // No flag asks for follow(), and a build that only solves is asked only its own question.
    // Saying so lets the compiler drop the engines that cannot be reached.
    const auto run_as = [&](Ask ask) __attribute__((always_inline)) {
      if (ask != question.ask) fail_not_compiled();
      Question asked = question;
      asked.ask = ask;
      return detail::run(problem, asked, job, listeners);
    };
    return AsksOwnQuestion && (solves_only<P> || question.ask == Ask::follow)
               ? run_as(this->own_question().ask)
               : run_as(question.ask);
  }

  [[nodiscard]] Answer search([[maybe_unused]] const Question& question,
                              [[maybe_unused]] const Request& request,
                              [[maybe_unused]] Job& job) const override {
    if constexpr (solves_only<P> && TakesOver<P>) {
      fail_not_compiled();
    } else {
      return search_rules(question, request, job);
    }
  }

  [[nodiscard]] Answer search_rules(const Question& question, const Request& request,
                                    Job job) const {
    const auto& problem = rules();
    job.needs_path = !request.question && output_sees_path<P>();
    Listeners<Rules> listeners;
    if (request.on_solution) {
      listeners.on_solution = [&](const auto& path) {
        require_memory(job.budget, path.moves.size() * sizeof(Choice));
        request.on_solution(detail::route_of(problem, path));
      };
    }
    auto result = run_for(problem, question, job, listeners);
    std::optional<Route> route;
    if (job.options.record_path && has_path(result, question) &&
        require_room_for_route(result.path.moves.size(), result, job.budget)) {
      route = detail::route_of(problem, result.path);
    }
    Answer answer = result.best || result.closest
                        ? unproved_answer(problem, std::move(result), question, request, job)
                        : answer_of(this->puzzle(), std::move(result), question, request);
    if (route) answer.route = std::move(route);
    return answer;
  }

  template <class Typed>
  [[gnu::cold]] Answer unproved_answer(const Rules& problem, Typed result, const Question& question,
                                       const Request& request, const Job& job) const {
    const Route route =
        detail::route_of(problem, result.best ? result.best->path : *result.closest);
    Answer answer = answer_of(this->puzzle(), Typed(result), question, request);
    (result.best ? answer.route : answer.closest) = route;
    if (!result.best) return answer;
    adopt_best(result);
    answer.cost = result.cost;
    answer.length = result.length;
    if (job.options.best_so_far)
      answer.text = answer_of(this->puzzle(), std::move(result), question, request).text;
    return answer;
  }
};

/// The case of a two-player game.
template <class P>
class GameCase final : public BareCase<P> {
 public:
  explicit GameCase(P&& puzzle) : BareCase<P>(std::move(puzzle), shortest()) {}

  [[nodiscard]] std::vector<std::string> count_states(const Question& question, Job& job,
                                                      bool draws) const override {
    return detail::count_and_draw(game_, *this, question, job, draws);
  }
  [[nodiscard]] std::vector<std::string> moves(const Route& route) const override {
    return detail::move_names(game_, route);
  }
  [[nodiscard]] std::unique_ptr<Space> space() const override {
    if constexpr (solves_only<GameView<P>>) {
      fail_not_compiled();
    } else {
      return std::make_unique<GameSpace<P>>(game_);
    }
  }

 private:
  [[nodiscard]] Answer search(const Question& /*question*/, const Request& request,
                              Job& job) const override {
    if (request.question || request.on_solution) fail_question_of_game();
    const GameTable<P> table(game_, job);
    Answer answer = answer_of(table.solved());
    if constexpr (HasOutput<P, two_player::Value>) {
      Callee<HasOutput<const P, two_player::Value>, P> callee = this->puzzle();
      two_player::Value value = table.solved().value;
      if (answer.solved())
        answer.text = detail::as_text(detail::call_output(callee, value, request.case_number));
    }
    return answer;
  }

  const GameView<P> game_{detail::view_of(this->puzzle())};
};

/// Lets a bare Walk stand where a puzzle is wanted.
struct WalkValue {
  grid::Walk value;
  [[nodiscard]] const grid::Walk& walk() const { return value; }
};

/// The Case of a puzzle, a plain Problem or a grid::Walk. One `question` overrides its own.
template <class P>
std::unique_ptr<Case> make_case(P puzzle, const std::same_as<Question> auto&... question) {
  if constexpr (std::same_as<P, grid::Walk>) {
    return make_case(WalkValue{std::move(puzzle)}, question...);
  } else if constexpr (GamePuzzle<P>) {
    return std::make_unique<GameCase<P>>(std::move(puzzle));
  } else if constexpr (HasRules<P>) {
    return std::make_unique<RulesCase<P, sizeof...(question) == 0>>(std::move(puzzle), question...);
  } else {
    return std::make_unique<BareCase<P>>(std::move(puzzle), question...);
  }
}

}  // namespace statewalk::detail
