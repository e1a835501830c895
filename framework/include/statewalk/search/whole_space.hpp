#pragma once

// Questions about all the states of some rules, and not about one path. docs/whole-space.md has
// examples. The rules need no `is_goal` unless the question speaks of goals. Pruners, the
// heuristic, symmetry and the choice of engine play no part.

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/core/starting_at.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>
#include <statewalk/search/detail/stored/state_map.hpp>
#include <statewalk/search/state_after.hpp>

namespace statewalk::whole_space {

/// The least cost from a start to each state. It refers to its rules, unless they were a temporary.
/// Copies share their data, and threads may read it at once.
template <class Rules>
class Distances {
 protected:
  using Problem = detail::View<Rules>;

 public:
  using State = StateOf<Problem>;
  using Cost = CostOf<Problem>;

  /// The cost of what cannot be reached: above every other, and safe to add a cost to.
  static constexpr Cost never = detail::endless_cost<Cost>;

  /// Yields each state with its cost, in the order in which they were first met.
  class Iterator;

  /// Use `distances`, or the member of Solver.
  Distances(Problem problem, Depth bound, detail::Job& job)
      : Distances(std::move(problem), bound, false, job) {}

  /// The limit that stopped the search. If there is one, no state is known.
  [[nodiscard]] std::optional<Stop> stopped_by() const { return data_->outcome.stopped_by; }
  [[nodiscard]] const Statistics& statistics() const { return data_->outcome.statistics; }

  [[nodiscard]] std::size_t size() const { return data_->map ? data_->map->within_bound() : 0; }
  [[nodiscard]] bool contains(const State& state) const { return (*this)[state] != never; }
  Cost operator[](const State& state) const {
    const Number number = number_of(state);
    return number == Map::none ? never : map().from_start(number);
  }

  /// A cheapest path from a start; empty if there is none.
  [[nodiscard]] std::optional<Path<TransitionOf<Problem>>> path_to(const State& state) const {
    if (!contains(state)) return std::nullopt;
    Path<TransitionOf<Problem>> path;
    State to = state;
    for (Number at = map().parent(number_of(state)); at != Map::none; at = map().parent(at)) {
      State from = state_at(at);
      path.moves.push_back(cheapest_move(from, to));
      to = std::move(from);
    }
    std::reverse(path.moves.begin(), path.moves.end());
    for (const std::vector<State> starts = data_->problem.initials();
         !detail::Equal{}(State(starts.at(path.start)), to);)
      ++path.start;
    return path;
  }

  [[nodiscard]] Iterator begin() const { return Iterator(*this); }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

 protected:
  using Map = detail::StateMap<Cost>;
  using Number = typename Map::Number;

  Distances(Problem problem, Depth bound, bool with_way_back, detail::Job& job) {
    auto data = std::make_shared<Data>(std::move(problem));
    data->outcome = detail::run_in_job(job, [&] {
      data->map = detail::map_states<Cost>(data->expander, bound, with_way_back, job);
      return Outcome{.status = data->map ? Status::solved : Status::unknown, .statistics = {"ucs"}};
    });
    data_ = std::move(data);
  }

  [[nodiscard]] const Map& map() const { return *data_->map; }
  [[nodiscard]] Number number_of(const State& state) const {
    return data_->map ? data_->expander.look_up(state, map().states()) : Map::none;
  }

 private:
  struct Data {
    explicit Data(Problem given) : problem(std::move(given)) {}

    Problem problem;
    detail::TypedExpander<Problem> expander{problem};
    std::unique_ptr<Map> map;
    Outcome outcome;
  };

  [[nodiscard]] State state_at(Number number) const {
    return data_->expander.unpack(map().states().record(number));
  }

  [[nodiscard]] TransitionOf<Problem> cheapest_move(const State& from, const State& to) const {
    const Problem& problem = data_->problem;
    std::optional<TransitionOf<Problem>> best;
    detail::for_each_transition(problem, from, [&](const TransitionOf<Problem>& move) {
      if (best && detail::cost_of(problem, from, *best) <= detail::cost_of(problem, from, move))
        return;
      if (detail::Equal{}(detail::successor(problem, from, move), to)) best = move;
    });
    if (!best) detail::fail_replay();
    return *best;
  }

  std::shared_ptr<const Data> data_;
};

template <class Rules>
class Distances<Rules>::Iterator {
 public:
  using value_type = std::pair<State, Cost>;
  using difference_type = std::ptrdiff_t;

  Iterator() = default;
  explicit Iterator(const Distances& all)
      : all_(&all), end_(all.size() == 0 ? 0 : all.map().states().size()) {
    skip();
  }

  value_type operator*() const { return {all_->state_at(at_), all_->map().from_start(at_)}; }
  Iterator& operator++() {
    ++at_;
    skip();
    return *this;
  }
  void operator++(int) { ++*this; }
  bool operator==(std::default_sentinel_t /*end*/) const { return at_ == end_; }

 private:
  void skip() {
    while (at_ != end_ && all_->map().from_start(at_) == never) ++at_;
  }

  const Distances* all_ = nullptr;
  Number at_ = 0;
  Number end_ = 0;
};

/// The distances from the starts, and those to the goals.
template <class Rules>
class Exploration : public Distances<Rules> {
  using Base = Distances<Rules>;
  static_assert(detail::HasIsGoal<Rules>, "`explore` needs `bool is_goal(const State&) const`");

 public:
  using Base::never;
  using typename Base::Cost;
  using typename Base::State;

  /// Use `explore`, or the member of Solver.
  Exploration(typename Base::Problem problem, detail::Job& job)
      : Base(std::move(problem), unbounded, true, job) {}

  /// The cost of a solution; `never` if there is none.
  [[nodiscard]] Cost optimum() const { return this->size() == 0 ? never : this->map().optimum(); }

  /// The least cost to a goal; `never` also for a state that no start leads to.
  [[nodiscard]] Cost to_goal(const State& state) const {
    const auto number = this->number_of(state);
    return number == Base::Map::none ? never : this->map().to_goal(number);
  }

  /// Whether the state can be reached, and leads to no goal.
  [[nodiscard]] bool is_dead(const State& state) const {
    return this->contains(state) && to_goal(state) == never;
  }

  /// Whether the cost to the state and the cost from it add up to the optimum.
  [[nodiscard]] bool is_on_best_path(const State& state) const {
    const auto number = this->number_of(state);
    if (number == Base::Map::none || optimum() == never) return false;
    return !detail::dearer(this->map().from_start(number) + this->map().to_goal(number), optimum(),
                           detail::tolerance_of<typename Base::Problem>);
  }
};

/// The states that some number of steps can end in, each once.
template <class State>
struct Layer {
  std::vector<State> states{};
  std::optional<Stop> stopped_by{};  ///< If set, `states` is empty.

  [[nodiscard]] std::size_t size() const { return states.size(); }
  [[nodiscard]] auto begin() const { return states.begin(); }
  [[nodiscard]] auto end() const { return states.end(); }
};

}  // namespace statewalk::whole_space

namespace statewalk::detail {

template <class Rules>
concept GivesSystem = System<std::remove_cvref_t<Rules>>;

template <Problem P>
whole_space::Layer<StateOf<P>> run_states_after(const P& problem, Depth steps, Job& job,
                                                Outcome& outcome) {
  if (steps < 0) throw UsageError("states_after needs a number of steps that is not negative");
  std::vector<StateOf<P>> states;
  outcome = run_in_job(job, [&] {
    TypedExpander<P> expander(problem);
    visit_last_layer(expander, steps, job,
                     [&](Record record) { states.push_back(expander.unpack(record)); });
    return Outcome{.status = job.budget.stopped() ? Status::unknown : Status::solved,
                   .statistics = {"layers"}};
  });
  if (outcome.stopped_by) return {{}, outcome.stopped_by};
  return {std::move(states)};
}

}  // namespace statewalk::detail

namespace statewalk::whole_space {

/// The least cost to every state that costs at most `bound`, which is a whole number.
template <detail::GivesSystem Rules, std::integral Bound = Depth>
Distances<detail::RulesIn<Rules>> distances(Rules&& rules, Bound bound = unbounded,
                                            const Options& options = {}) {
  return detail::in_own_job(options, [&](detail::Job& job) {
    return Distances<detail::RulesIn<Rules>>(detail::view_of(std::forward<Rules>(rules)), bound,
                                             job);
  });
}

/// The same without a bound, and the least cost from every state to a goal.
template <detail::GivesSystem Rules>
Exploration<detail::RulesIn<Rules>> explore(Rules&& rules, const Options& options = {}) {
  return detail::in_own_job(options, [&](detail::Job& job) {
    return Exploration<detail::RulesIn<Rules>>(detail::view_of(std::forward<Rules>(rules)), job);
  });
}

/// The states that exactly `steps` transitions can end in. It takes time for each step.
template <detail::System Rules>
Layer<typename Rules::State> states_after(const Rules& rules, Depth steps,
                                          const Options& options = {}) {
  Outcome outcome;
  return detail::in_own_job(options, [&](detail::Job& job) {
    return detail::run_states_after(detail::view_of(rules), steps, job, outcome);
  });
}

}  // namespace statewalk::whole_space
