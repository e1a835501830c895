#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/run_in_job.hpp>

namespace statewalk {
namespace detail {

/// Follows a system that has one move a state to a goal, a dead end or a loop.
template <Problem P>
class CycleDetector {
 public:
  CycleDetector(const P& problem, Job& job, const Listeners<P>& listeners, ResultOf<P>& result)
      : problem_(problem),
        job_(job),
        events_(listeners.observer),
        result_(result),
        start_(only_start()),
        records_(job.options.record_path || listeners.on_solution) {}

  void run() {
    if constexpr (HasRank<P>) {
      if (problem_.rank_count() <= few_states) return run_with_stamps();
      // Clearing a table must not dwarf a short run, so Brent's method takes the first steps.
      const std::uint64_t words = problem_.rank_count() / 64 + 1;
      if (words <= large_table && job_.budget.affords(8 * words)) {
        if (words >= small_table && run_brent(static_cast<Depth>(words / 32))) return;
        auto& table = job_.workspace.template get<std::vector<std::uint64_t>>();
        table.assign(words, 0);
        return run_with_table(table);
      }
    }
    run_brent(unbounded);
  }

 private:
  static constexpr std::uint64_t few_states = 128;
  static constexpr std::uint64_t small_table = 1024;  // In words.
  static constexpr std::uint64_t large_table = std::uint64_t{1} << 26U;

  enum class End : std::uint8_t { decided, repeat, undecided };

  [[nodiscard]] StateOf<P> only_start() const {
    if constexpr (HasInitials<P>) {
      const std::vector<StateOf<P>> starts = starts_of(problem_);
      if (starts.size() != 1) throw UsageError("follow needs exactly one start state");
      return starts.front();
    } else {
      return problem_.initial();
    }
  }

  [[noreturn, gnu::noinline]] static void fail_choice() {
    throw UsageError("follow needs at most one transition from each state");
  }

  /// False at a dead end. A call would keep the walk's state out of the registers.
  [[gnu::always_inline]] bool next_move(const StateOf<P>& state, TransitionOf<P>& move) const {
    int offered = 0;
    for_each_transition(problem_, state, [&](const TransitionOf<P>& offer) {
      move = offer;
      ++offered;
    });
    if (offered > 1) fail_choice();
    return offered == 1;
  }

  /// Goes over old ground again, which generates no nodes. False if the budget stops it.
  bool retrace(StateOf<P>& state, Depth step) {
    TransitionOf<P> move{};
    next_move(state, move);
    detail::advance(problem_, state, move);
    return (step + 1) % 4096 != 0 || job_.budget.alive();
  }

  /// Walks from the start until `seen(state, steps)`, or for `max_steps`.
  template <class Seen>
  End walk(StateOf<P>& last, Depth max_steps, Seen&& seen) {
    StateOf<P> state = start_;
    NodeId node = events_.root(start_);
    CostOf<P> cost = 0;
    TransitionOf<P> move{};
    End end = End::decided;
    Depth steps = 0;
    for (; job_.budget.spend(); ++steps) {
      if (seen(state, steps)) {
        events_.cut(node, repeat_cut);
        end = End::repeat;
        break;
      }
      events_.enter(node);
      if (problem_.is_goal(state)) {
        events_.goal(node);
        result_.status = Status::solved;
        break;
      }
      if (!next_move(state, move)) {
        result_.status = Status::unsolvable;
        break;
      }
      if (steps == max_steps) return End::undecided;
      cost += cost_of(problem_, state, move);
      detail::advance(problem_, state, move);
      // The observer gets copies: taking their addresses would keep both out of the registers.
      if (events_) node = events_.child(StateOf<P>(state), node, TransitionOf<P>(move));
    }
    result_.length = steps;
    result_.cost = cost;
    last = std::move(state);
    if (end == End::decided) record_path();
    return end;
  }

  /// Stamping each state with the step that reached it gives both lengths in one pass.
  void run_with_stamps() {
    std::array<std::uint8_t, few_states> stamps;
    std::fill_n(stamps.begin(), problem_.rank_count(), 0);
    StateOf<P> repeated = start_;
    Depth first_visit = 0;
    const End end = walk(repeated, unbounded, [&](const StateOf<P>& state, Depth steps) {
      first_visit =
          std::exchange(stamps[problem_.rank(state)], static_cast<std::uint8_t>(steps + 1)) - 1;
      return first_visit >= 0;
    });
    if (end == End::repeat) close_loop({first_visit, result_.length - first_visit});
  }

  /// One bit a state finds the first repeat in one pass; a second pass finds its first visit.
  void run_with_table(std::span<std::uint64_t> table) {
    StateOf<P> repeated = start_;
    const End end = walk(repeated, unbounded, [&](const StateOf<P>& state, Depth /*steps*/) {
      const std::uint64_t rank = problem_.rank(state);
      const std::uint64_t bit = std::uint64_t{1} << (rank % 64);
      const bool seen = (table[rank / 64] & bit) != 0;
      table[rank / 64] |= bit;
      return seen;
    });
    if (end != End::repeat) return;
    Depth prefix = 0;
    for (StateOf<P> state = start_; !Equal{}(state, repeated); ++prefix) {
      if (!retrace(state, prefix)) return;
    }
    close_loop({prefix, result_.length - prefix});
  }

  /// Brent's method, in constant memory: a marker jumps to the walker at steps 1, 3, 7, ... until
  /// the walker comes round to it. False if `max_steps` did not decide.
  bool run_brent(Depth max_steps) {
    StateOf<P> marker = start_;
    StateOf<P> ahead = start_;
    Depth marked_at = 0;
    const End end = walk(ahead, max_steps, [&](const StateOf<P>& state, Depth steps) {
      if (steps != 0 && Equal{}(state, marker)) return true;
      if (steps == 2 * marked_at + 1) {
        marker = state;
        marked_at = steps;
      }
      return false;
    });
    if (end != End::repeat) return end == End::decided;

    // Two walkers one cycle apart meet where the cycle begins.
    Loop loop{0, result_.length - marked_at};
    StateOf<P> behind = ahead = start_;
    for (Depth step = 0; step < loop.cycle; ++step) {
      if (!retrace(ahead, step)) return true;
    }
    for (; !Equal{}(ahead, behind); ++loop.prefix) {
      if (!retrace(ahead, loop.prefix) || !retrace(behind, 0)) return true;
    }
    close_loop(loop);
    return true;
  }

  void close_loop(Loop loop) {
    result_.status = Status::unsolvable;
    result_.loop = loop;
    result_.length = loop.prefix + loop.cycle;
    result_.cost = 0;
    record_path();
  }

  void record_path() {
    if (!records_ || result_.status == Status::unknown) return;
    if (!job_.budget.require(result_.length * sizeof(TransitionOf<P>))) {
      result_.status = Status::unknown;
      return;
    }
    result_.path.moves.resize(result_.length);
    StateOf<P> state = start_;
    for (Depth step = 0; step < result_.length; ++step) {
      TransitionOf<P> move{};
      next_move(state, move);
      detail::advance(problem_, state, move);
      result_.path.moves[step] = move;
    }
  }

  const P& problem_;
  Job& job_;
  Events<P> events_;
  ResultOf<P>& result_;
  const StateOf<P> start_;
  const bool records_;
};

template <Problem P>
ResultOf<P> run_cycle_detector(const P& problem, const Question& question, Job& job,
                               const Listeners<P>& listeners) {
  if (job.options.pruners) {
    choose_pruners(PrunerSet<P>::infos(problem), job.options.pruners, Ask::follow);
  }
  ResultOf<P> result;
  result.statistics.engine = "cycle";
  CycleDetector<P>(problem, job, listeners, result).run();
  if (result.loop) result.statistics.add_cuts(repeat_cut, 1);
  if (result.solved() && (question.counts || listeners.on_solution)) result.count = 1;
  if (result.solved() && listeners.on_solution) listeners.on_solution(result.path);
  return result;
}

}  // namespace detail

/// Follows a problem that offers at most one transition a state. It is solved at a goal, after
/// `length` steps; unsolvable at a dead end, or in a `loop` of the given prefix and cycle. Takes
/// constant memory, or one bit a state if the problem has `rank` and that is faster.
template <Problem P>
ResultOf<P> detect_cycle(const P& problem, const Options& options = {}) {
  return detail::run_in_own_job(options, [&](detail::Job& job) {
    return detail::run_cycle_detector(problem, follow(), job, {});
  });
}

}  // namespace statewalk
