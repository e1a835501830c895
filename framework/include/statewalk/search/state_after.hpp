#pragma once

// Where a system with one move a state is after any number of steps, and what they cost.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/detail/view.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk::whole_space {

/// Where a system with one move a state has come to.
template <class State, class Cost = Depth>
struct Position {
  State state;
  Depth steps = 0;  ///< Fewer than were asked for only at a dead end, or at a limit.
  std::optional<Stop> stopped_by{};
  Cost cost{};  ///< Of all the steps. If that does not fit, it is the type's limit; a note says so.
  std::optional<Loop> loop{};  ///< If the walk was long enough to notice it.

  /// A structured binding takes the first three members.
  template <std::size_t I>
  auto& get() {
    return std::get<I>(std::tie(state, steps, stopped_by));
  }
  template <std::size_t I>
  [[nodiscard]] const auto& get() const {
    return std::get<I>(std::tie(state, steps, stopped_by));
  }
};

/// With floating costs. It is a `Position<State>` too, whose whole `cost` is rounded.
template <class State>
struct Position<State, double> : Position<State> {
  double cost = 0;
};

}  // namespace statewalk::whole_space

// NOLINTBEGIN(bugprone-std-namespace-modification): structured bindings ask for these.
template <class State, class Cost>
struct std::tuple_size<statewalk::whole_space::Position<State, Cost>>
    : std::integral_constant<std::size_t, 3> {};
template <std::size_t I, class State, class Cost>
struct std::tuple_element<I, statewalk::whole_space::Position<State, Cost>>
    : std::tuple_element<I, std::tuple<State, statewalk::Depth, std::optional<statewalk::Stop>>> {};
// NOLINTEND(bugprone-std-namespace-modification)

namespace statewalk::detail {

/// Says on standard error, once, that the sum of a walk's costs does not fit.
void note_cost_overflow();

/// Brent's method: once the walk meets its marker again, whole rounds of the loop are skipped.
template <Problem P>
class LoopSkipper {
  using S = StateOf<P>;
  /// It holds 2^63 steps of any cost.
  __extension__ using Sum = std::conditional_t<HasRealCost<P>, long double, __int128>;

 public:
  LoopSkipper(const P& problem, S start, Budget& budget)
      : problem_(problem), budget_(budget), at_{std::move(start)} {}

  void walk(Depth steps) {
    Walker marker = at_;
    Walker earlier = at_;  // The marker before.
    const Walker start = at_;
    while (at_.steps < steps && budget_.spend() && step(at_)) {
      const Depth lap = at_.steps - marker.steps;
      if (loop_) continue;
      if (Equal{}(at_.state, marker.state)) {
        // If a whole round did not bring the walk back to a marker, that lies before the loop.
        find_prefix(marker.steps - earlier.steps >= lap ? earlier : start, lap);
        const Depth rounds = (steps - at_.steps) / lap;
        at_.steps += rounds * lap;
        at_.cost += static_cast<Sum>(rounds) * (at_.cost - marker.cost);
      } else if (lap > marker.steps / 2) {
        std::swap(earlier, marker);
        marker = at_;
      }
    }
  }

  whole_space::Position<S, CostOf<P>> position(std::optional<Stop> stopped_by) && {
    constexpr auto most = std::numeric_limits<Depth>::max();
    const bool fits = at_.cost >= -most && at_.cost <= most;
    const Depth cost = fits ? static_cast<Depth>(at_.cost) : at_.cost < 0 ? -most : most;
    whole_space::Position<S> whole{std::move(at_.state), at_.steps, stopped_by, cost, loop_};
    if constexpr (HasRealCost<P>) {
      return {std::move(whole), static_cast<double>(at_.cost)};
    } else {
      if (!fits) note_cost_overflow();
      return whole;
    }
  }

 private:
  struct Walker {
    S state;
    Depth steps = 0;
    Sum cost = 0;
  };

  /// False at a dead end.
  bool step(Walker& walker) const {
    std::optional<TransitionOf<P>> only;
    for_each_transition(problem_, walker.state, [&](const TransitionOf<P>& move) {
      if (only) throw UsageError("state_after needs at most one transition from each state");
      only = move;
    });
    if (!only) return false;
    if constexpr (requires { static_cast<Sum>(problem_.cost(walker.state, *only)); }) {
      walker.cost += static_cast<Sum>(problem_.cost(walker.state, *only));
    } else {
      ++walker.cost;
    }
    detail::advance(problem_, walker.state, *only);
    ++walker.steps;
    return true;
  }

  /// It goes over old ground, which generates no nodes.
  void find_prefix(Walker behind, Depth cycle) {
    Walker ahead = behind;
    for (Depth done = 0; done < cycle || !Equal{}(behind.state, ahead.state); ++done) {
      require_alive_at(static_cast<std::size_t>(done), &budget_);
      if (done >= cycle) step(behind);
      step(ahead);
    }
    loop_ = {behind.steps, cycle};
  }

  const P& problem_;
  Budget& budget_;
  Walker at_;
  std::optional<Loop> loop_;
};

template <Problem P>
auto run_state_after(const P& problem, Depth steps, Job& job, Outcome& outcome) {
  if (steps < 0) throw UsageError("state_after needs a number of steps that is not negative");
  const std::vector<StateOf<P>> starts = starts_of(problem);
  if (starts.size() != 1) throw UsageError("state_after needs exactly one start state");
  LoopSkipper<P> skipper(problem, starts.front(), job.budget);
  outcome = run_in_job(job, [&] {
    skipper.walk(steps);
    return Outcome{.status = job.budget.stopped() ? Status::unknown : Status::solved,
                   .statistics = {"cycle"}};
  });
  return std::move(skipper).position(outcome.stopped_by);
}

}  // namespace statewalk::detail

namespace statewalk::whole_space {

/// With one move a state: the state after `steps` of them. It takes time only until they loop.
template <detail::System Rules>
auto state_after(const Rules& rules, Depth steps, const Options& options = {}) {
  Outcome outcome;
  return detail::in_own_job(options, [&](detail::Job& job) {
    return detail::run_state_after(detail::view_of(rules), steps, job, outcome);
  });
}

}  // namespace statewalk::whole_space
