#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/core/detail/rules.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/tree/bounds.hpp>
#include <statewalk/search/detail/tree/node_stack.hpp>
#include <statewalk/search/detail/tree/repeats.hpp>
#include <statewalk/search/detail/tree/solutions.hpp>

namespace statewalk::detail {

/// The paths of one and of two transitions from a state.
struct ShortPaths {
  std::int64_t of_one = 0;
  std::int64_t of_two = 0;
};

/// The last moves make most of a tree's nodes, and a problem may count them without making them.
/// `count_paths(state)` counts those of up to `countable_steps()` moves, which is 0, 1 or 2. Above
/// 0 it promises that every state is a goal, and that no pruner has to see those moves.
template <class P>
concept CountsPaths = requires(const P& problem, const StateOf<P>& state) {
  { problem.count_paths(state) } -> std::same_as<ShortPaths>;
  { problem.countable_steps() } -> std::same_as<Depth>;
};

/// DepthFirst by recursion, for a state that needs no table and is small or moves in place, under a
/// bound that keeps the call stack short. Such a search is mostly mispredicted branches, and they
/// resolve much sooner without the loads of an explicit stack.
///
/// It generates the same nodes as DepthFirst: once it halts, the calls that unwind still generate
/// the siblings that they have not reached.
template <Problem P>
class ShallowSearch {
 public:
  static constexpr Depth max_depth = 255;

  ShallowSearch(const P& problem, const StepBound<P>& bound, PrunerMask pruners,
                const RepeatPolicy& /*policy*/, Budget& budget, Events<P>& /*events*/)
      : problem_(problem), bound_(bound), pruners_(problem, pruners), budget_(budget) {}

  void start(Solutions<P> solutions) {
    solutions_ = std::move(solutions);
    std::size_t place = 0;
    for (const StateOf<P>& state : starts_) {
      if (!budget_.spend()) break;
      if (!pruners_.cuts_root(problem_, state, bound_.left(0)) && !is_beyond_bound(state, 0)) {
        tops_.push_back({state, {place}});
      }
      ++place;
    }
  }

  void resume(Solutions<P> solutions, const Route& prefix) {
    solutions_ = std::move(solutions);
    Path<TransitionOf<P>> path{prefix.start};
    const StateOf<P> state = walk_route(
        problem_, starts_[prefix.start], prefix,
        [&](const StateOf<P>&, const TransitionOf<P>& move) { path.moves.push_back(move); });
    tops_.assign(1, {state, std::move(path)});
  }

  Halt run(const PauseCheck& pause) {
    pause_ = &pause;
    pending_.clear();
    only_counts_ = solutions_.needs_only_count();
    if constexpr (CountsPaths<P>) {
      if (only_counts_ && problem_.countable_steps() != 0)
        counted_from_ = problem_.countable_steps();
    }
    only_tests_leaves_ = only_counts_ && !HasHeuristic<P> && !pruners_.any_below_root();
    near_bound_ = std::max(slack_, counted_from_);
    halt_ = budget_.stopped() ? Halt::stopped : Halt::exhausted;
    ration_ = granted_ = budget_.ration();
    for (auto& [state, path] : tops_) {
      if (halt_ == Halt::paused) pending_.push_back(path);
      if (halt_ != Halt::exhausted) continue;
      start_ = path.start;
      Depth left = bound_.most;
      for (const TransitionOf<P>& move : path.moves) moves_taken_[--left] = move;
      if (pruners_.asks_only_first()) {
        enter<true>(state, left);
      } else {
        enter<false>(state, left);
      }
    }
    spend_ration();
    solutions_.count += std::exchange(counted_, 0);
    return halt_;
  }

  [[nodiscard]] std::vector<Route> pending() const {
    std::vector<Route> routes;
    routes.reserve(pending_.size());
    for (const auto& path : pending_)
      routes.push_back(route_from(problem_, starts_[path.start], path));
    return routes;
  }

  Solutions<P>& solutions() { return solutions_; }
  [[nodiscard]] const Solutions<P>& solutions() const { return solutions_; }
  [[nodiscard]] const StepBound<P>& bound() const { return bound_; }

  void report(Statistics& statistics) {
    pruners_.report(problem_, statistics);
    if (beyond_bound_ != 0) statistics.add_cuts(bound_cut, beyond_bound_);
  }

 private:
  /// A node that the recursion starts from.
  struct Top {
    StateOf<P> state;
    Path<TransitionOf<P>> path;
  };
  /// A move in a struct, because the elements of a std::vector<bool> have no address.
  struct Listed {
    TransitionOf<P> move{};
  };

  /// A small state is passed by value, which keeps it in registers.
  using Current = std::conditional_t<MovesInPlace<P>, StateOf<P>&, const StateOf<P>>;

  /// `left` counts down to the bound. With `OnlyFirst`, no pruner's switch is tested.
  template <bool OnlyFirst>
  void enter(Current state, const Depth left) {
    if (left <= near_bound_) [[unlikely]] {
      if (finishes(state, left)) return;
    }
    if constexpr (MovesInPlace<P>) {
      expand_in_place<OnlyFirst>(state, left);
    } else {
      const auto visit = [&](const TransitionOf<P>& move, bool allowed = true)
                             __attribute__((always_inline)) {
                               if (!allowed) return;
                               const StateOf<P> child = successor(problem_, state, move);
                               if (generate<OnlyFirst>(child, move, left - 1))
                                 enter<OnlyFirst>(child, left - 1);
                             };
      ++expanded_;
      offer_transitions(problem_, state, visit);
    }
  }

  /// The moves are listed first, since the state must not change while `transitions` looks at it.
  template <bool OnlyFirst>
  [[STATEWALK_DETAIL_UNROLLED]] void expand_in_place(StateOf<P>& state, const Depth left) {
    std::vector<Listed>& list = moves_[left - 1];
    Listed* end = list.data();
    const Listed* full = end + list.size();
    const auto add = [&](const TransitionOf<P>& move, bool allowed = true)
                         __attribute__((always_inline)) {
                           if (end == full) [[unlikely]] {
                             end = lengthen(list);
                             full = list.data() + list.size();
                           }
                           end->move = move;
                           end += static_cast<std::size_t>(allowed);
                         };
    ++expanded_;
    offer_transitions(problem_, std::as_const(state), add);
    if (left == 1 && only_tests_leaves_) return count_goals(state, {list.data(), end});
    for (const auto& [move] : std::span(list.data(), end)) {
      detail::advance(problem_, state, move);
      // Most nodes lie near the bound, and those are finished without a call.
      if (generate<OnlyFirst>(state, move, left - 1) &&
          (left - 1 > near_bound_ || !finishes(state, left - 1))) {
        expand_in_place<OnlyFirst>(state, left - 1);
      }
      problem_.undo(state, move);
    }
  }

  /// Counts the goals that `moves` lead to, with the tallies in registers.
  [[gnu::always_inline]] void count_goals(StateOf<P>& state, std::span<const Listed> moves) {
    const P& problem = problem_;
    std::uint64_t goals = 0;
    for (const Listed& listed : moves) {
      detail::advance(problem, state, listed.move);
      goals += problem.is_goal(state) ? 1 : 0;
      problem.undo(state, listed.move);
    }
    ration_ -= std::ssize(moves);
    counted_ += goals;
  }

  /// Returns the first of the new elements.
  [[gnu::noinline]] static Listed* lengthen(std::vector<Listed>& list) {
    const std::size_t size = list.size();
    list.resize(2 * size + 8);
    return &list[size];
  }

  /// Takes the solutions of a node near the bound. True if it is not to be expanded.
  [[gnu::always_inline]] bool finishes(Current state, Depth left) {
    if (left <= slack_ && problem_.is_goal(state) && reach_goal(left)) return true;
    if constexpr (CountsPaths<P>) {
      if (left == counted_from_) {
        const ShortPaths paths = problem_.count_paths(state);
        ration_ -= paths.of_one + paths.of_two;
        counted_ += paths.of_two + (left - 1 <= slack_ ? paths.of_one : 0);
        return true;
      }
    }
    return left == 0;
  }

  /// Accounts for a child that `move` has made. True if it is to be entered.
  template <bool OnlyFirst>
  [[gnu::always_inline]] bool generate(Current child, const TransitionOf<P>& move, Depth left) {
    moves_taken_[left] = move;
    if (--ration_ < 0) [[unlikely]] {
      if (!renew_ration(child, left)) return false;
    }
    return survives<OnlyFirst>(child, left);
  }

  template <bool OnlyFirst>
  [[gnu::always_inline]] bool survives(const StateOf<P>& state, Depth left) {
    if (is_beyond_bound(state, bound_.most - left)) return false;
    if constexpr (OnlyFirst) {
      return !pruners_.first_cuts(problem_, state, {left - slack_, left});
    } else {
      return !pruners_.cuts(problem_, state, {left - slack_, left});
    }
  }

  bool is_beyond_bound(const StateOf<P>& state, Depth depth) {
    if (!bound_.exceeded(problem_, {}, state, depth)) return false;
    ++beyond_bound_;
    return true;
  }

  /// Asked for each new node when the ration has run out, and so for all of them after a halt.
  /// False if the node is not to be entered.
  [[gnu::noinline, gnu::cold]] bool renew_ration(Current state, Depth left) {
    if (halt_ == Halt::exhausted) {
      const auto depth = static_cast<std::size_t>(bound_.most - left);
      if (!spend_ration()) {
        halt(Halt::stopped);
      } else if (*pause_ && (*pause_)(depth * depth / 4)) {
        halt(Halt::paused);
      } else {
        return true;
      }
    }
    if (survives<false>(state, left) && halt_ == Halt::paused) pending_.push_back(trace(left));
    return false;
  }

  bool spend_ration() {
    budget_.count_expanded(std::exchange(expanded_, 0));
    const bool alive = budget_.spend(granted_ - ration_);
    ration_ = granted_ = budget_.ration();
    return alive;
  }

  void halt(Halt why) {
    halt_ = why;
    granted_ -= std::exchange(ration_, 0);
  }

  /// True if no more solutions are wanted.
  [[gnu::always_inline]] bool reach_goal(Depth left) {
    if (!only_counts_) return offer_solution(left);
    ++counted_;
    return false;
  }

  [[gnu::noinline]] bool offer_solution(Depth left) {
    solutions_.offer(problem_, starts_, bound_.most - left, [&] { return trace(left); });
    if (solutions_.is_enough()) halt(Halt::satisfied);
    return halt_ == Halt::satisfied;
  }

  [[nodiscard]] Path<TransitionOf<P>> trace(Depth left) const {
    return {start_, {moves_taken_.rend() - bound_.most, moves_taken_.rend() - left}};
  }

  const P& problem_;
  const std::vector<StateOf<P>> starts_ = starts_of(problem_);
  const StepBound<P> bound_;
  const Depth slack_ = bound_.most - bound_.least;
  std::int64_t ration_ = 0;  // What is left of `granted_` nodes.
  std::int64_t granted_ = 0;
  std::uint64_t expanded_ = 0;
  PrunerSet<P> pruners_;
  std::array<TransitionOf<P>, max_depth> moves_taken_{};  // By the steps left after the move.
  std::vector<std::vector<Listed>> moves_{
      MovesInPlace<P> ? static_cast<std::size_t>(std::max<Depth>(bound_.most, 0))
                      : 0};  // Likewise.
  bool only_counts_ = false;
  bool only_tests_leaves_ = false;  // Whether nothing can cut them.
  Depth counted_from_ = -1;         // With this many steps left, the problem counts the rest.
  Depth near_bound_ = 0;       // With more steps left than this, a node needs only to be expanded.
  std::uint64_t counted_ = 0;  // Solutions not yet added to `solutions_`.
  Budget& budget_;
  const PauseCheck* pause_ = nullptr;
  Halt halt_ = Halt::exhausted;
  Solutions<P> solutions_;
  std::vector<Top> tops_;
  std::size_t start_ = 0;
  std::vector<Path<TransitionOf<P>>> pending_;
  std::uint64_t beyond_bound_ = 0;
};

}  // namespace statewalk::detail
