#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/core/detail/slips.hpp>
#include <statewalk/core/detail/view.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk {
namespace detail {

/// The longest path that follow() records inside a puzzle's `answer`.
inline constexpr Depth longest_unasked_path = Depth{1} << 24U;

/// Says on standard error, once, that a path was longer.
void note_unrecorded_path();

/// Follows a system that has one move a state to a goal, a dead end or a loop.
///
/// It stores no states but a few snapshots, evenly spaced along its way, and compares each state
/// only with a marker, as in Brent's method. The marker moves up to the walker whenever the walk
/// has grown by half. Once the walker comes round to it, their distance is the cycle, and the
/// snapshots show where the cycle begins.
template <Problem P>
class CycleDetector {
 public:
  CycleDetector(const P& problem, Job& job, const Listeners<P>& listeners, ResultOf<P>& result)
      : problem_(problem),
        job_(job),
        events_(listeners.observer),
        result_(result),
        start_(only_start()),
        records_(job.is_in_answer || job.needs_path || job.options.record_path ||
                 listeners.on_solution) {}

  void run() {
    const Depth cycle = walk();
    if (cycle != 0) close_loop(cycle);
    if (records_) {
      // The walk has gone on past the first round of a loop.
      result_.path.moves.resize(result_.status == Status::unknown ? 0 : result_.length);
    }
    if (events_) go_over();
  }

 private:
  using S = StateOf<P>;

  static constexpr std::size_t most_snapshots =
      std::is_trivially_copyable_v<S> && sizeof(S) <= 64 ? 64 : 4;

  /// The moves that the walk makes before it adds them to the path.
  static constexpr Depth stretch = std::max<Depth>(256 / sizeof(TransitionOf<P>), 1);

  using Stretch = std::array<TransitionOf<P>, stretch>;

  struct Snapshot {
    S state;
  };

  [[nodiscard]] S only_start() const {
    if constexpr (HasInitials<P>) {
      const std::vector<S> starts = starts_of(problem_);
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
  [[gnu::always_inline]] bool next_move(const S& state, TransitionOf<P>& move) const {
    int offered = 0;
    for_each_transition(problem_, state, [&](const TransitionOf<P>& offer) {
      move = offer;
      ++offered;
    });
    if (offered > 1) fail_choice();
    return offered == 1;
  }

  /// Walks to the end, and returns 0; or until it finds a loop, and returns its cycle.
  [[gnu::flatten, gnu::noinline]] Depth walk() {
    S state = start_;
    S marker = start_;
    Depth marked_at = 0;
    Depth next_mark = 4;
    CostOf<P> cost = 0;
    std::unique_ptr<Stretch> moves;  // A walk of a few steps would notice the cost of making it.
    if (records_) moves = std::make_unique<Stretch>();
    for (Depth steps = 0;;) {
      const Depth first = steps;
      const auto spend = [&](Depth nodes) {
        if (records_) record(std::span(*moves).first(steps - first));
        job_.budget.count_expanded(steps - first);
        return job_.budget.spend(nodes);
      };
      const auto end = [&](Status status) {
        if (spend(steps - first + 1)) result_.status = status;
        result_.length = steps;
        result_.cost = cost;
        return 0;
      };
      const Depth last = std::min({next_mark, next_snapshot(), steps + stretch,
                                   steps + std::max<Depth>(job_.budget.ration(), 0) + 1});
      while (steps != last) {
        if (problem_.is_goal(state)) return end(Status::solved);
        TransitionOf<P> move{};
        if (!next_move(state, move)) return end(Status::unsolvable);
        cost = HasCost<P> ? add_cost(cost, cost_of(problem_, state, move)) : cost + 1;
        if (moves) (*moves)[steps - first] = move;
        detail::advance(problem_, state, move);
        ++steps;
        if (Equal{}(state, marker)) {
          static_cast<void>(spend(steps - first + 1));
          result_.length = steps;
          return steps - marked_at;
        }
      }
      if (!spend(steps - first)) return 0;
      if (steps == next_snapshot()) take_snapshot(S(state));
      if (steps == next_mark) {
        marker = state;
        marked_at = steps;
        next_mark = steps + std::max<Depth>(steps / 2, 8);
      }
    }
  }

  [[gnu::noinline]] void record(std::span<const TransitionOf<P>> moves) {
    std::vector<TransitionOf<P>>& path = result_.path.moves;
    if (job_.is_in_answer && std::ssize(path) >= longest_unasked_path) {
      path = std::vector<TransitionOf<P>>();
      records_ = false;
      return note_unrecorded_path();
    }
    if (moves.size() > path.capacity() - path.size()) {
      require_memory(job_.budget, path.size() * sizeof(TransitionOf<P>));
      path.reserve(std::max<std::size_t>(4 * path.size(), 8 * stretch));
    }
    path.insert(path.end(), moves.begin(), moves.end());
  }

  /// The snapshot with index i is of the state after (i + 1) × `spacing_` steps.
  [[nodiscard]] Depth next_snapshot() const { return (std::ssize(snapshots_) + 1) * spacing_; }

  [[gnu::noinline]] void take_snapshot(S&& state) {
    snapshots_.reserve(most_snapshots);
    snapshots_.push_back({std::move(state)});
    if (snapshots_.size() != most_snapshots) return;
    for (std::size_t i = 0; i != most_snapshots / 2; ++i)
      snapshots_[i] = std::move(snapshots_[2 * i + 1]);
    snapshots_.erase(snapshots_.begin() + most_snapshots / 2, snapshots_.end());
    spacing_ *= 2;
  }

  /// Goes over old ground again, which generates no nodes. The budget may stop it short.
  [[gnu::noinline]] void retrace(S& state, Depth steps) {
    TransitionOf<P> move{};
    for (; steps != 0 && (++retraced_ % 4096 != 0 || job_.budget.alive()); --steps) {
      next_move(state, move);
      detail::advance(problem_, state, move);
    }
  }

  S state_after(Depth steps) {
    const Depth passed = std::min<Depth>(steps / spacing_, std::ssize(snapshots_));
    S state = passed == 0 ? start_ : snapshots_[passed - 1].state;
    retrace(state, steps - passed * spacing_);
    return state;
  }

  /// The prefix is the first step whose state comes again one cycle later.
  void close_loop(Depth cycle) {
    Depth low = 0;  // In snapshots: the prefix is no less.
    for (Depth high = (result_.length - cycle) / spacing_; low < high;) {
      const Depth middle = (low + high + 1) / 2;
      if (Equal{}(state_after(middle * spacing_), state_after(middle * spacing_ + cycle))) {
        high = middle - 1;
      } else {
        low = middle;
      }
    }
    Depth prefix = low * spacing_;
    S behind = state_after(prefix);
    S ahead = state_after(prefix + cycle);
    for (; !job_.budget.stopped() && !Equal{}(behind, ahead); ++prefix) {
      retrace(behind, 1);
      retrace(ahead, 1);
    }
    if (job_.budget.stopped()) return;
    result_.status = Status::unsolvable;
    result_.loop = {prefix, cycle};
    result_.length = prefix + cycle;
  }

  /// Takes the way again, for the observer, who so hears of each state only once.
  [[gnu::noinline]] void go_over() {
    const bool is_known = result_.status != Status::unknown;
    const Depth length =
        is_known ? result_.length : static_cast<Depth>(job_.budget.nodes() - nodes_before_);
    S state = start_;
    NodeId node = events_.root(state);
    TransitionOf<P> move{};
    for (Depth step = 0; step != length && next_move(state, move); ++step) {
      events_.enter(node);
      detail::advance(problem_, state, move);
      node = events_.child(state, node, move);
    }
    if (result_.loop) return events_.cut(node, repeat_cut);
    events_.enter(node);
    if (result_.solved()) events_.goal(node);
  }

  const P& problem_;
  Job& job_;
  Events<P> events_;
  ResultOf<P>& result_;
  const S start_;
  bool records_;
  const std::uint64_t nodes_before_ = job_.budget.nodes();
  std::vector<Snapshot> snapshots_;
  Depth spacing_ = 32;
  std::uint64_t retraced_ = 0;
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
/// constant memory.
template <Problem P>
ResultOf<P> detect_cycle(const P& problem, const Options& options = {}) {
  detail::vet_rules<P>();
  return detail::run_in_own_job(options, [&](detail::Job& job) {
    return detail::run_cycle_detector(problem, follow(), job, {});
  });
}

/// The same for rules that have `next`.
template <detail::OneMoveRules Rules>
auto detect_cycle(const Rules& rules, const Options& options = {}) {
  return statewalk::detect_cycle(detail::view_of(rules), options);
}

}  // namespace statewalk
