#pragma once

// The near side of the seam: a Case for each kind of puzzle.

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/plugin/detail/answer_text.hpp>
#include <statewalk/plugin/detail/typed_space.hpp>
#include <statewalk/plugin/detail/walk_seam.hpp>
#include <statewalk/search/count_states.hpp>
#include <statewalk/search/solver.hpp>

namespace statewalk::detail {

template <class P>
concept WalkPuzzle = requires(const P& puzzle) {
  { puzzle.walk() } -> std::convertible_to<grid::Walk>;
};

template <class P>
concept TakesOver = requires(const P& puzzle, Solver& solver) {
  { puzzle.answer(solver) } -> std::convertible_to<std::string>;
};

/// Completes the answer of a puzzle that ran its own searches.
Answer answer_of(const Solver& solver, std::string text);

/// Throws a UsageError saying that a puzzle with only `answer` has no rules to look at.
[[noreturn]] void fail_without_rules();

/// What the kinds share. By itself, the case of a puzzle that has nothing but `answer`.
template <class P>
class BareCase : public Case {
 public:
  /// `question` overrides the puzzle's own.
  explicit BareCase(P&& puzzle, std::optional<Question> question = std::nullopt)
      : puzzle_(std::move(puzzle)), question_(question) {}

  [[nodiscard]] Question question() const final {
    if constexpr (requires { puzzle_.question(); }) {
      return question_ ? *question_ : puzzle_.question();
    } else {
      return question_.value_or(shortest());
    }
  }

  [[nodiscard]] Answer solve(const Request& request, Job& job) const final {
    Answer answer = answer_to(request, job);
    answer.statistics.time = job.budget.elapsed();
    return answer;
  }

  [[nodiscard]] std::span<const PrunerInfo> pruners() const override { return {}; }
  [[nodiscard]] std::vector<std::uint64_t> count_states(const Question& /*question*/,
                                                        Job& /*job*/) const override {
    fail_without_rules();
  }
  [[nodiscard]] std::vector<std::string> moves(const Route& /*route*/) const override {
    fail_without_rules();
  }
  [[nodiscard]] std::unique_ptr<Space> space() const override { fail_without_rules(); }

 protected:
  [[nodiscard]] const P& puzzle() const { return puzzle_; }

 private:
  [[nodiscard]] virtual Answer search(const Question& /*question*/, const Request& /*request*/,
                                      Job& /*job*/) const {
    fail_without_rules();
  }

  Answer answer_to(const Request& request, Job& job) const {
    if constexpr (TakesOver<P>) {
      if (!request.question && !request.on_solution) {
        Solver solver(job);
        std::string text = puzzle_.answer(solver);
        return answer_of(solver, std::move(text));
      }
    }
    return search(request.question ? *request.question : question(), request, job);
  }

  P puzzle_;
  std::optional<Question> question_;
};

template <Problem P>
class ProblemCase final : public BareCase<P> {
 public:
  using BareCase<P>::BareCase;

  [[nodiscard]] std::span<const PrunerInfo> pruners() const override {
    return PrunerSet<P>::infos(this->puzzle());
  }
  [[nodiscard]] std::vector<std::uint64_t> count_states(const Question& question,
                                                        Job& job) const override {
    return run_count_states(this->puzzle(), question, job);
  }
  [[nodiscard]] std::vector<std::string> moves(const Route& route) const override {
    std::vector<std::string> names;
    walk_route(this->puzzle(), route, [&](const StateOf<P>& state, const TransitionOf<P>& move) {
      names.push_back(move_name(this->puzzle(), state, move));
    });
    return names;
  }
  [[nodiscard]] std::unique_ptr<Space> space() const override {
    return std::make_unique<TypedSpace<P>>(this->puzzle());
  }

 private:
  [[nodiscard]] Answer search(const Question& question, const Request& request,
                              Job& job) const override {
    const P& problem = this->puzzle();
    Listeners<P> listeners;
    if (request.on_solution) {
      listeners.on_solution = [&](const Path<TransitionOf<P>>& path) {
        request.on_solution(route_of(problem, path));
      };
    }
    ResultOf<P> result = run(problem, question, job, listeners);
    std::optional<Route> route;
    if (job.options.record_path && has_path(result, question)) {
      route = route_of(problem, result.path);
    }
    Answer answer = answer_of(problem, std::move(result), question, request);
    answer.route = std::move(route);
    return answer;
  }
};

template <WalkPuzzle P>
class WalkCase final : public BareCase<P> {
 public:
  using BareCase<P>::BareCase;

  [[nodiscard]] std::span<const PrunerInfo> pruners() const override {
    std::call_once(listed_, [&] { pruners_ = walk_pruners(walk()); });
    return pruners_;
  }
  [[nodiscard]] std::vector<std::uint64_t> count_states(const Question& question,
                                                        Job& job) const override {
    return count_walk_states(walk(), question, job);
  }
  [[nodiscard]] std::vector<std::string> moves(const Route& route) const override {
    return walk_moves(walk(), route);
  }
  [[nodiscard]] std::unique_ptr<Space> space() const override { return walk_space(walk()); }

 private:
  /// The puzzle's walk, with the puzzle's pruners added.
  [[nodiscard]] grid::Walk walk() const {
    const P& puzzle = this->puzzle();
    grid::Walk walk = puzzle.walk();
    [[maybe_unused]] const auto add = [&]<class T>(const T& pruner) {
      walk.pruners.push_back(
          {T::name, T::sound_for, [&puzzle, pruner](const grid::WalkView& view, StepsLeft left) {
             return pruner.cuts(puzzle, view, left);
           }});
    };
    std::apply([&](const auto&... each) { (add(each), ...); }, pruners_of(puzzle));
    return walk;
  }

  [[nodiscard]] Answer search(const Question& question, const Request& request,
                              Job& job) const override {
    const grid::Walk rules = walk();
    WalkListener listener;
    if (request.on_solution) {
      listener = [&](const Path<grid::Direction>& path) {
        request.on_solution(walk_route_of(rules, path));
      };
    }
    Result<grid::Direction> result = run_walk(rules, question, job, listener);
    std::optional<Route> route;
    if (job.options.record_path && has_path(result, question)) {
      route = walk_route_of(rules, result.path);
    }
    Answer answer = answer_of(this->puzzle(), std::move(result), question, request);
    answer.route = std::move(route);
    return answer;
  }

  mutable std::once_flag listed_;
  mutable std::vector<PrunerInfo> pruners_;
};

/// Lets a bare Walk stand where a puzzle is wanted.
struct WalkValue {
  grid::Walk value;
  [[nodiscard]] const grid::Walk& walk() const { return value; }
};

/// The Case of a puzzle, a plain Problem or a grid::Walk; `question` overrides its own.
template <class P>
std::unique_ptr<Case> make_case(P puzzle, std::optional<Question> question = std::nullopt) {
  if constexpr (std::same_as<P, grid::Walk>) {
    return make_case(WalkValue{std::move(puzzle)}, question);
  } else if constexpr (WalkPuzzle<P>) {
    return std::make_unique<WalkCase<P>>(std::move(puzzle), question);
  } else if constexpr (Problem<P>) {
    return std::make_unique<ProblemCase<P>>(std::move(puzzle), question);
  } else {
    return std::make_unique<BareCase<P>>(std::move(puzzle), question);
  }
}

}  // namespace statewalk::detail
