#include <tuple>

#include <statewalk/search/detail/dispatch.hpp>
#include <statewalk/search/dfs.hpp>
#include <statewalk/space/detail/winning_line.hpp>

namespace statewalk::detail {
namespace {

/// A Space as a Problem.
struct SpaceProblem {
  using State = StateId;
  struct Transition {
    Choice choice;
    StateId to;
    double cost;
  };

  /// All of the case's pruners that are sound for the question.
  struct CasePruners {
    static constexpr std::string_view name = "pruners";
    static constexpr auto sound_for = Questions::all;

    static bool cuts(const SpaceProblem& problem, State state, StepsLeft left) {
      for (std::size_t i = 0; i != problem.infos.size(); ++i) {
        const PrunerInfo& info = problem.infos[i];
        if (!info.is_sound_for(problem.ask) ||
            (info.asked == Asked::at_root && state != problem.start))
          continue;
        if (problem.space.cuts(i, state, left, problem.budget).value_or(false)) return true;
      }
      return false;
    }
  };

  Space& space;
  StateId start;
  std::span<const PrunerInfo> infos;
  Ask ask;
  Budget& budget;
  bool has_heuristic = space.abilities().heuristic;

  [[nodiscard]] State initial() const { return start; }
  [[nodiscard]] bool is_goal(State state) const { return space.is_goal(state); }
  void transitions(State state, auto&& offer) const {
    Choice choice = 0;
    for (const Successor& next : space.successors(state)) offer({choice++, next.state, next.cost});
  }
  static State apply(State /*state*/, const Transition& move) { return move.to; }
  static double cost(State /*state*/, const Transition& move) { return move.cost; }
  [[nodiscard]] double heuristic(State state) const {
    const double estimate = has_heuristic ? space.heuristic(state) : 0;
    return estimate >= static_cast<double>(unbounded) ? endless_cost<double> : estimate;
  }
  static std::tuple<CasePruners> pruners() { return {}; }
};

WinningLine search_from(Space& space, StateId from, std::span<const PrunerInfo> pruners,
                        const Question& question, const Options& options) {
  const ResultOf<SpaceProblem> result = run_in_own_job(options, [&](Job& job) {
    const SpaceProblem problem{space, from, pruners, question.ask, job.budget};
    const bool counts_steps = question.ask == Ask::exactly || question.ask == Ask::at_most;
    return counts_steps ? run_dfs(problem, question, job, {})
                        : run_stored(problem, question, job, {}, best_first).value();
  });
  WinningLine line{result.status, {}, question.ask == Ask::shortest};
  for (const SpaceProblem::Transition& move : result.path.moves)
    line.route.choices.push_back(move.choice);
  return line;
}

}  // namespace

WinningLine find_winning_line(Space& space, StateId from, std::span<const PrunerInfo> pruners,
                              const Question& question, const Limits& limits) {
  Options options{.limits = limits};
  options.limits.threads = 1;
  const bool may_settle = question == shortest() && space.abilities().heuristic;
  if (may_settle && limits.time) options.limits.time = *limits.time / 2;
  WinningLine line = search_from(space, from, pruners, question, options);
  if (line.status != Status::unknown || !may_settle) return line;
  options.engine = Engine::greedy;
  return search_from(space, from, pruners, any(), options);
}

}  // namespace statewalk::detail
