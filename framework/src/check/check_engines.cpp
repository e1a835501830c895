#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/search/detail/engines.hpp>
#include <statewalk/walk/walk.hpp>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

constexpr std::string_view equality_hint =
    " An `==` that ignores part of what the rules read has this effect too.";

/// A search that ran to its end.
struct Finished {
  Variant variant;
  Answer answer;
};

double cost_in(const Answer& answer) {
  return std::visit([](auto cost) { return static_cast<double>(cost); }, answer.cost);
}

/// Whether `b` shows that `a` missed a solution.
bool falls_short(const Question& question, const Answer& a, const Answer& b) {
  if (a.solved() != b.solved()) return b.solved();
  if (!a.solved()) return false;
  if (question.counts) return a.count < b.count;
  if (question.ask == Ask::shortest) return exceeds(cost_in(a), cost_in(b));
  return question.ask == Ask::longest && exceeds(cost_in(b), cost_in(a));
}

std::string title_of(const Variant& variant) {
  return "engine '" + std::string(name_of(variant.engine)) + "'";
}

std::string spell(const Question& question) {
  return (question.counts ? "the count for " : "") + name_of(question);
}

/// All the ways to answer one question.
class Comparison : CheckContext {
 public:
  Comparison(const CheckContext& context, const Searcher& searcher, const Question& question)
      : CheckContext(context), searcher_(searcher), question_(question) {
    for (const PrunerInfo& pruner : subject.pruners()) {
      if (pruner.is_sound_for(question.ask)) sound_.emplace_back(pruner.name);
    }
  }

  /// Compares the answers of all engines, with a search without pruners as the reference. If no
  /// such search finishes and `thorough` is set, it runs searches that each leave out one pruner
  /// instead.
  std::optional<Fault> run(bool thorough) {
    if (!sound_.empty() || has_promises_) {
      const auto ends = [&](const EngineInfo& row) {
        return row.is_plain && add({row.engine.value(), std::vector<std::string>{}});
      };
      if (!std::ranges::any_of(engines(), ends) && thorough) {
        for (const std::string& pruner : sound_) add(without(pruner, {}));
      }
    }
    add({Engine::automatic});
    for (const EngineInfo& row : engines()) {
      if (row.engine) add({*row.engine});
    }

    for (const Finished& each : finished_) {
      if (auto fault = replay(each)) return fault;
    }
    for (std::size_t i = 1; i < finished_.size(); ++i) {
      if (auto fault = compare(finished_.front(), finished_[i])) return fault;
    }
    coverage.add("engines", std::max<std::size_t>(finished_.size(), 1) - 1, "comparison");
    return finished_.empty() ? std::nullopt : weigh(finished_.front());
  }

 private:
  /// Weighted A* may give up the optimum, but only by its weight.
  [[nodiscard]] std::optional<Fault> weigh(const Finished& exact) const {
    const Variant variant{.engine = Engine::astar, .weight = 2};
    const std::optional<Answer> answer = solve(variant);
    if (!answer) return std::nullopt;
    if (auto fault = replay({variant, *answer})) return fault;
    if (answer->solved() == exact.answer.solved() &&
        !exceeds(cost_in(*answer), variant.weight * cost_in(exact.answer))) {
      return std::nullopt;
    }
    return Fault{title_of(variant),
                 "with a weight of 2 gives " + answer->text + " for " + spell(question_) +
                     ", but the optimum is " + exact.answer.text + ".",
                 exact.answer.route, true};
  }

  [[nodiscard]] std::optional<Answer> solve(const Variant& variant) const {
    if (!budget.alive()) return std::nullopt;
    std::optional<Answer> answer = searcher_.try_solve({question_}, variant);
    if (!answer) return answer;
    ++coverage.searches;
    if (answer->status != Status::unknown) return answer;
    ++coverage.stopped_searches;
    return std::nullopt;
  }

  bool add(Variant variant) {
    std::optional<Answer> answer = solve(variant);
    if (answer) finished_.push_back({std::move(variant), std::move(*answer)});
    return answer.has_value();
  }

  [[nodiscard]] Variant without(const std::string& pruner, Variant variant) const {
    variant.pruners = variant.pruners.value_or(sound_);
    std::erase(*variant.pruners, pruner);
    return variant;
  }

  [[nodiscard]] std::optional<Fault> replay(const Finished& search) const {
    if (!search.answer.solved() || question_.counts) return std::nullopt;
    const std::string_view flaw = flaw_in_solution(search.answer);
    coverage.add("solutions", 1, "replay");
    if (flaw.empty()) return std::nullopt;
    return Fault{title_of(search.variant), "answers " + spell(question_) + " with a path that " +
                                               std::string(flaw) + "." +
                                               std::string(equality_hint)};
  }

  [[nodiscard]] std::string_view flaw_in_solution(const Answer& answer) const {
    if (!answer.route || answer.route->start >= region.starts.size()) return "has no start";
    std::vector<StateId> states{region.starts[answer.route->start]};
    double cost = 0;
    for (const Choice choice : answer.route->choices) {
      const std::vector<Successor> successors = space.successors(states.back());
      if (choice >= successors.size()) return "the rules do not allow";
      states.push_back(successors[choice].state);
      cost += successors[choice].cost;
    }
    const auto length = static_cast<Depth>(answer.route->choices.size());
    if (!space.is_goal(states.back())) return "does not end in a goal";
    if (length != answer.length) return "is not as long as it says";
    if (exceeds(cost, cost_in(answer)) || exceeds(cost_in(answer), cost)) {
      return "does not cost what it says";
    }
    const double spent = question_.ask == Ask::shortest ? cost : static_cast<double>(length);
    if (exceeds(spent, static_cast<double>(question_.bound))) return "passes the bound";
    if (question_.ask == Ask::exactly && length != question_.bound) return "is too short";
    const bool simple = question_.ask == Ask::any || question_.ask == Ask::longest;
    return simple && repeats_a_state(states) ? "repeats a state" : "";
  }

  [[nodiscard]] std::optional<Fault> compare(const Finished& a, const Finished& b) const {
    if (falls_short(question_, a.answer, b.answer)) return blame(a, b);
    if (falls_short(question_, b.answer, a.answer)) return blame(b, a);
    const bool ordered = space.walk() != nullptr && space.walk()->ordered;
    if (!ordered || question_.ask != Ask::exactly || a.answer.route == b.answer.route) return {};
    const auto& [first, later] = std::minmax(
        a, b, [](const Finished& x, const Finished& y) { return x.answer.route < y.answer.route; });
    return Fault{title_of(later.variant),
                 "answers " + spell(question_) + " with a walk that is not the first in order.",
                 first.answer.route, true};
  }

  /// Finds the cause of a wrong answer. It blames a pruner if the same search gives a better answer
  /// without that pruner, and the engine if leaving pruners out does not help.
  [[nodiscard]] Fault blame(const Finished& wrong, const Finished& right) const {
    const auto mends = [&](const Variant& variant) {
      const std::optional<Answer> answer = solve(variant);
      return answer && falls_short(question_, wrong.answer, *answer);
    };
    const std::optional<Route> lost = question_.counts ? std::nullopt : right.answer.route;
    const std::string change = (question_.counts ? "" : "the answer to ") + spell(question_) +
                               " from " + right.answer.text + " to " + wrong.answer.text + ".";
    const std::vector<std::string> pruners = wrong.variant.pruners.value_or(sound_);
    for (const std::string& pruner : pruners) {
      if (!mends(without(pruner, wrong.variant))) continue;
      // With the last pruner the promises go too, and a pruner is put to tests of its own.
      if (has_promises_ && pruners.size() == 1) break;
      return {pruner_title(pruner), "is not sound: it changes " + change, lost, true};
    }
    if ((!pruners.empty() || has_promises_) &&
        mends({wrong.variant.engine, std::vector<std::string>{}})) {
      if (has_promises_)
        return {promise_title(), "does not keep its promise: it changes " + change, lost, true};
      return {"pruners", "are not sound: more than one of them changes " + change, lost, true};
    }
    return {title_of(wrong.variant),
            "gives " + wrong.answer.text + " for " + spell(question_) + ", but " +
                title_of(right.variant) + " gives " + right.answer.text + "." +
                std::string(equality_hint),
            lost, true};
  }

  [[nodiscard]] std::string promise_title() const {
    const Abilities has = space.abilities();
    if (!has.upper_bound || question_.ask != Ask::longest) return "a marked field";
    return has.marks ? "a marked field or upper_bound" : "upper_bound";
  }

  const bool has_promises_ = space.abilities().marks || space.abilities().upper_bound;
  const Searcher& searcher_;
  Question question_;
  std::vector<std::string> sound_;
  std::vector<Finished> finished_;
};

/// Questions of every kind, with bounds on both sides of where the answer changes.
std::vector<Question> other_questions(const Region& region) {
  const ShortestPaths to_goal = paths_to_goals(region, By::steps);
  Depth fewest = unbounded;
  for (const StateId start : region.starts) {
    if (to_goal.reaches(start)) fewest = std::min(fewest, to_goal.steps(start));
  }
  if (fewest == unbounded) return {shortest(), any(), at_most(4)};
  constexpr std::uint64_t enough = 200;
  return {shortest(),
          shortest(fewest),
          shortest().counted(enough),
          any(),
          any().counted(enough),
          longest(),
          exactly(fewest + 1),
          exactly(fewest + 2),
          exactly(fewest + 4).counted(enough),
          at_most(std::max<Depth>(fewest - 1, 0)),
          at_most(fewest + 2).counted(enough)};
}

}  // namespace

std::optional<Fault> check_own_question(const CheckContext& context, const Searcher& searcher) {
  const Question own = context.subject.question();
  // Ask without counting first, because a fault found that way comes with a solution to show.
  std::optional<Fault> fault = Comparison(context, searcher, {own.ask, own.bound}).run(true);
  return fault || !own.counts ? fault : Comparison(context, searcher, own).run(true);
}

std::optional<Fault> check_other_questions(const CheckContext& context, const Searcher& searcher) {
  const Question own = context.subject.question();
  const Abilities has = context.space.abilities();
  // These hold for the greatest cost or for the least, and not for both.
  const bool is_one_sided = has.marks || has.upper_bound || context.region.has_negative_cost();
  for (const Question& other : other_questions(context.region)) {
    if (other == own ||
        (is_one_sided && other.ask == (own.ask == Ask::longest ? Ask::shortest : Ask::longest)))
      continue;
    if (auto fault = Comparison(context, searcher, other).run(false)) return fault;
  }
  return std::nullopt;
}

}  // namespace statewalk::detail
