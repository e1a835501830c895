#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/bounds.hpp>
#include <statewalk/search/detail/harvest.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/repeats.hpp>

namespace statewalk::detail {

/// DepthFirst by recursion, for a small state that needs no table, under a bound that keeps the
/// call stack short. Such a search is mostly mispredicted branches, and with the state in registers
/// they resolve much sooner than behind the loads of an explicit stack.
///
/// It generates the same nodes as DepthFirst: once it halts, the calls that unwind still generate
/// the siblings that they have not reached.
template <Problem P>
class ShallowSearch {
 public:
  static constexpr Depth max_depth = 255;

  ShallowSearch(const P& problem, const StepBound<P>& bound, PrunerMask pruners,
                RepeatCheck /*check*/, Budget& budget, Events<P>& /*events*/)
      : problem_(problem), bound_(bound), pruners_(problem, pruners), budget_(budget) {}

  void start(Harvest<P> harvest) {
    harvest_ = std::move(harvest);
    std::size_t place = 0;
    for (const StateOf<P>& state : starts_of(problem_)) {
      if (!budget_.spend()) break;
      if (!pruners_.cuts_root(problem_, state, bound_.left(0)) && !is_beyond_bound(state, 0)) {
        tops_.push_back({state, {place}});
      }
      ++place;
    }
  }

  void resume(Harvest<P> harvest, const Route& prefix) {
    harvest_ = std::move(harvest);
    Path<TransitionOf<P>> path{prefix.start};
    const StateOf<P> state = walk_route(
        problem_, prefix,
        [&](const StateOf<P>&, const TransitionOf<P>& move) { path.moves.push_back(move); });
    tops_.assign(1, {state, std::move(path)});
  }

  Halt run(const PauseCheck& pause) {
    pause_ = &pause;
    pending_.clear();
    halt_ = budget_.stopped() ? Halt::stopped : Halt::exhausted;
    fuel_ = granted_ = budget_.ration();
    for (const auto& [state, path] : tops_) {
      if (halt_ == Halt::paused) pending_.push_back(path);
      if (halt_ != Halt::exhausted) continue;
      start_ = path.start;
      Depth left = bound_.most;
      for (const TransitionOf<P>& move : path.moves) trail_[--left] = move;
      if (pruners_.asks_only_first()) {
        enter<true>(state, left);
      } else {
        enter<false>(state, left);
      }
    }
    settle_fuel();
    return halt_;
  }

  [[nodiscard]] std::vector<Route> pending() const {
    std::vector<Route> routes;
    routes.reserve(pending_.size());
    for (const auto& path : pending_) routes.push_back(route_of(problem_, path));
    return routes;
  }

  Harvest<P>& harvest() { return harvest_; }
  [[nodiscard]] const Harvest<P>& harvest() const { return harvest_; }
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

  /// `left` counts down to the bound. With `OnlyFirst`, no pruner's switch is tested.
  template <bool OnlyFirst>
  void enter(const StateOf<P> state, const Depth left) {
    if (left <= slack_) [[unlikely]] {
      if (problem_.is_goal(state) && reach_goal(left)) return;
      if (left == 0) return;
    }
    problem_.transitions(state, [&](const TransitionOf<P>& move, bool allowed = true)
                                    __attribute__((always_inline)) {
                                      if (!allowed) return;
                                      const StateOf<P> child = successor(problem_, state, move);
                                      trail_[left - 1] = move;
                                      if (--fuel_ < 0) [[unlikely]] {
                                        if (!refuel(child, left - 1)) return;
                                      }
                                      if (survives<OnlyFirst>(child, left - 1))
                                        enter<OnlyFirst>(child, left - 1);
                                    });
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

  /// Asked for each new node when the fuel has run out, and so for all of them after a halt. False
  /// if the node is not to be entered.
  [[gnu::noinline, gnu::cold]] bool refuel(const StateOf<P> state, Depth left) {
    if (halt_ == Halt::exhausted) {
      const auto depth = static_cast<std::size_t>(bound_.most - left);
      if (!settle_fuel()) {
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

  bool settle_fuel() {
    const bool alive = budget_.spend(granted_ - fuel_);
    fuel_ = granted_ = budget_.ration();
    return alive;
  }

  void halt(Halt why) {
    halt_ = why;
    granted_ -= std::exchange(fuel_, 0);
  }

  [[gnu::noinline]] bool reach_goal(Depth left) {
    harvest_.offer(problem_, bound_.most - left, [&] { return trace(left); });
    if (harvest_.is_enough()) halt(Halt::satisfied);
    return halt_ == Halt::satisfied;
  }

  [[nodiscard]] Path<TransitionOf<P>> trace(Depth left) const {
    return {start_, {trail_.rend() - bound_.most, trail_.rend() - left}};
  }

  const P& problem_;
  const StepBound<P> bound_;
  const Depth slack_ = bound_.most - bound_.least;
  std::int64_t fuel_ = 0;  // What is left of `granted_` nodes.
  std::int64_t granted_ = 0;
  PrunerSet<P> pruners_;
  std::array<TransitionOf<P>, max_depth> trail_{};  // By the steps left after the move.
  Budget& budget_;
  const PauseCheck* pause_ = nullptr;
  Halt halt_ = Halt::exhausted;
  Harvest<P> harvest_;
  std::vector<Top> tops_;
  std::size_t start_ = 0;
  std::vector<Path<TransitionOf<P>>> pending_;
  std::uint64_t beyond_bound_ = 0;
};

}  // namespace statewalk::detail
