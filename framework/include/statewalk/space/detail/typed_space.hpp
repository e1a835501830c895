#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/arena.hpp>
#include <statewalk/search/detail/store/state_index.hpp>
#include <statewalk/space/detail/naming.hpp>
#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

template <class P>
concept HasBoard = requires(const P& problem) { problem.board(); };

template <class P>
concept HasDraw = requires(const P& problem, const StateOf<P>& state) { problem.draw(state); };

template <class P>
concept HasPosition =
    requires(const P& problem, const StateOf<P>& state) { problem.position(state); };

template <class P>
concept HasVisited = requires(const P& problem, const StateOf<P>& state, grid::Cell at) {
  problem.visited(state, at);
};

template <class P>
concept HasNotation = requires(const P& problem, const StateOf<P>& state, const NextLetter& next) {
  { problem.read_move(state, next) } -> std::same_as<NamedMove>;
};

/// The verdict of the pruner at place `wanted` of a tuple, with no throttle.
template <Problem P>
std::optional<bool> ask_pruner(PrunersOf<P>& pruners, std::size_t wanted, const P& problem,
                               const StateOf<P>& state, StepsLeft left, Budget& budget) {
  std::optional<bool> verdict;
  std::size_t place = 0;
  [[maybe_unused]] const auto ask = [&]<class T>(T& pruner) {
    if (place++ != wanted) return;
    if constexpr (ThrottledPruner<T, P> && requires { pruner.applies(problem, state, left); }) {
      if (!pruner.applies(problem, state, left)) return;
    }
    verdict = call_pruner(pruner, problem, state, left, &budget);
  };
  std::apply([&](auto&... each) { (ask(each), ...); }, pruners);
  return verdict;
}

/// The Space of any problem, which must outlive it. It has all but `search`, so that a subclass
/// decides which engines are compiled.
template <Problem P>
class TypedSpace : public Space {
  using Looks = LooksOf<P>;

 public:
  using S = StateOf<P>;
  using T = TransitionOf<P>;

  explicit TypedSpace(const P& problem)
      : problem_(problem), pruners_(pruners_of(problem)), board_(make_board(looks_)) {}

  [[nodiscard]] const S& state(StateId id) const { return id == passing ? *passing_ : states_[id]; }
  [[nodiscard]] T transition(StateId id, Choice choice) const {
    return transition_at(problem_, state(id), choice);
  }

  /// The number of `value`, which is a new one unless it has been met before.
  StateId number(S value) {
    const StateId id =
        index_.number(Hash{}(value), [&](StateId known) { return Equal{}(state(known), value); });
    if (id == states_.size()) states_.push_back(std::move(value));
    return id;
  }

  [[nodiscard]] Abilities abilities() const override {
    return {.cost = HasCost<P>,
            .heuristic = HasHeuristic<P>,
            .heuristic_change = HasHeuristicChange<P>,
            .upper_bound = HasUpperBound<P>,
            .estimate = HasEstimate<P>,
            .marks = has_marks<S>(),
            .reverses = HasReverses<P>,
            .undo = HasUndo<P>,
            .rank = HasRank<P>,
            .tree_like = TreeLike<P>,
            .canonical = HasCanonical<P>,
            .backward = HasBackward<P>,
            .draw = HasDraw<Looks>,
            .position = HasPosition<Looks> || state_is_cell || state_is_cell_of_volume,
            .visited = HasVisited<Looks>,
            .game = !std::same_as<Looks, P>,
            .tolerance = tolerance_of<P>};
  }

  [[nodiscard]] std::size_t size() const override { return states_.size(); }

  std::vector<StateId> starts() override {
    std::vector<StateId> found;
    for (const S& start : starts_of(problem_)) found.push_back(number(start));
    return found;
  }

  [[nodiscard]] bool is_goal(StateId id) const override { return problem_.is_goal(state(id)); }

  std::vector<Successor> successors(StateId id) override {
    std::vector<Successor> found;
    const S& from = state(id);
    for_each_transition(problem_, from, [&](const T& move) {
      found.push_back({number(successor(problem_, from, move)),
                       static_cast<double>(cost_of(problem_, from, move))});
    });
    return found;
  }

  [[nodiscard]] std::string move_name(StateId id, Choice choice) const override {
    return detail::move_name(problem_, state(id), transition(id, choice));
  }

  [[nodiscard]] std::optional<NamedMove> read_move(StateId id,
                                                   const NextLetter& next) const override {
    if constexpr (HasNotation<Looks>) return looks_.read_move(state(id), next);
    return std::nullopt;
  }

  std::optional<bool> cuts(std::size_t pruner, StateId id, StepsLeft left,
                           Budget& budget) override {
    return ask_pruner(pruners_, pruner, problem_, state(id), left, budget);
  }

  [[nodiscard]] double heuristic(StateId id) const override {
    return static_cast<double>(heuristic_of(problem_, state(id)));
  }

  [[nodiscard]] double heuristic_change(StateId id, Choice choice) const override {
    if constexpr (HasHeuristicChange<P>) {
      return static_cast<double>(problem_.heuristic_change(state(id), transition(id, choice)));
    }
    return 0;
  }

  [[nodiscard]] bool reverses(StateId id, Choice last, Choice next) const override {
    if constexpr (HasReverses<P>) {
      const T move = transition(id, last);
      return problem_.reverses(move,
                               transition_at(problem_, successor(problem_, state(id), move), next));
    }
    return false;
  }

  [[nodiscard]] bool undo_restores(StateId id, Choice choice) const override {
    if constexpr (HasUndo<P>) {
      const T move = transition(id, choice);
      S there_and_back = successor(problem_, state(id), move);
      problem_.undo(there_and_back, move);
      return Equal{}(there_and_back, state(id));
    }
    return false;
  }

  [[nodiscard]] std::uint64_t rank(StateId id) const override {
    if constexpr (HasRank<P>) return static_cast<std::uint64_t>(problem_.rank(state(id)));
    return 0;
  }

  [[nodiscard]] std::uint64_t rank_count() const override {
    if constexpr (HasRank<P>) return static_cast<std::uint64_t>(problem_.rank_count());
    return 0;
  }

  [[nodiscard]] double upper_bound(StateId id) const override {
    return static_cast<double>(upper_bound_of(problem_, state(id)));
  }

  StateId strip_marks(StateId id, [[maybe_unused]] std::vector<Merit>& merits) override {
    if constexpr (has_marks<S>()) {
      S stripped = state(id);
      detail::strip_marks(stripped, merits);
      return number(std::move(stripped));
    }
    return id;
  }

  StateId canonical(StateId id) override {
    if constexpr (HasCanonical<P>) return number(canonical_of(problem_, state(id)));
    return id;
  }

  std::vector<StateId> listed_goals() override {
    std::vector<StateId> goals;
    if constexpr (HasBackward<P>) {
      for (const S& goal : problem_.backward().goals) goals.push_back(number(goal));
    }
    return goals;
  }

  [[nodiscard]] bool equal(StateId a, StateId b) const override {
    return Equal{}(state(a), state(b));
  }

  void pass_start(std::size_t start) override { passing_.emplace(starts_of(problem_).at(start)); }
  void pass_on(Choice choice) override {
    detail::advance(problem_, *passing_, transition(passing, choice));
  }
  StateId keep_passing() override { return number(*passing_); }

  [[nodiscard]] const Board& labelled_board() const override { return board_; }

  [[nodiscard]] std::optional<grid::Cell> position(StateId id) const override {
    if constexpr (HasPosition<Looks>) {
      return on_board(looks_.position(state(id)));
    } else if constexpr (state_is_cell || state_is_cell_of_volume) {
      return on_board(state(id));
    }
    return std::nullopt;
  }

  std::optional<StateId> state_at(grid::Cell at) override {
    if constexpr (requires { number(looks_.state_at(at)); }) {
      return number(looks_.state_at(at));
    } else if constexpr (state_is_cell) {
      return number(at);
    }
    return std::nullopt;
  }

  [[nodiscard]] bool visited(StateId id, grid::Cell at) const override {
    if constexpr (HasVisited<Looks>) return looks_.visited(state(id), at);
    return false;
  }

  [[nodiscard]] std::optional<grid::Direction> direction(StateId id, Choice choice) const override {
    if constexpr (std::same_as<T, grid::Direction>) return transition(id, choice);
    return std::nullopt;
  }

  [[nodiscard]] Picture draw(StateId id) const override {
    if constexpr (HasDraw<Looks>) {
      return picture_of(looks_.draw(state(id)));
    } else if constexpr (!HasVisited<Looks>) {
      return picture_of(state(id));
    }
    return {};
  }

 protected:
  [[nodiscard]] const P& problem() const { return problem_; }

  /// Space::search by way of `run(listeners)`, which returns the result of an engine that searches
  /// a `Q`. That has this problem's transitions; `start_like(state)` gives one of its starts here.
  template <Problem Q, class Run, class StartLike>
  [[gnu::cold]] Answer search_by(const Run& run, const StartLike& start_like,
                                 const Question& question, const Job& job, const Watch* watch) {
    std::vector<StateId> state_of_node;
    ObserverOf<Q> observer;
    if (watch != nullptr) {
      observer = {.cut = watch->cut, .enter = watch->enter, .goal = watch->goal};
      observer.generate = [&](NodeId node, const StateOf<Q>& value,
                              const std::optional<Arrival<T>>& via) {
        std::optional<Arrival<Choice>> arrival;
        if (via) arrival = {via->parent, 0};
        if (node >= watch->kept) return watch->generate(node, passing, arrival);
        if (via) {
          const S& parent = state(state_of_node[via->parent]);
          arrival->move = choice_of(problem_, parent, via->move).value();
          state_of_node.push_back(number(successor(problem_, parent, via->move)));
        } else {
          state_of_node.push_back(number(start_like(value)));
        }
        watch->generate(node, state_of_node.back(), arrival);
      };
    }
    const ResultOf<Q> result = run(Listeners<Q>{.observer = watch ? &observer : nullptr});
    Answer answer{result};
    if (job.options.record_path && has_path(result, question)) {
      answer.route = route_of(problem_, result.path);
    }
    return answer;
  }

 private:
  static constexpr bool state_is_cell = std::same_as<S, grid::Cell>;
  static constexpr bool state_is_cell_of_volume =
      requires(const Looks& rules, const S& at) { rules.board().unfold(at); };

  static Board make_board(const Looks& problem) {
    std::string walls = "#";
    if constexpr (requires { walls = problem.walls; }) {
      walls = problem.walls;
    } else if constexpr (requires { walls = problem.walls(); }) {
      walls = problem.walls();
    }
    if constexpr (HasBoard<Looks>) {
      return board_of(problem.board(), std::move(walls));
    } else {
      return Board(std::move(walls));
    }
  }

  /// Where a position lies on the board, on which the levels of a volume are side by side.
  template <class Position>
  [[nodiscard]] std::optional<grid::Cell> on_board(const Position& at) const {
    if constexpr (requires { at.level + at.cell.col; }) {
      if (board() == nullptr) return std::nullopt;
      return grid::Cell{at.cell.row,
                        at.level * ((board()->cols() + 1) / board_.levels()) + at.cell.col};
    } else {
      return at;
    }
  }

  const P& problem_;
  const Looks& looks_ = detail::looks_of(problem_);
  PrunersOf<P> pruners_;
  Board board_;
  Arena<S> states_;  // Numbering a successor must not move its parent.
  StateIndex index_;
  std::optional<S> passing_;
};

}  // namespace statewalk::detail
