#pragma once

// A value of the author's own for each state, from the values of the states after it.

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <statewalk/search/whole_space.hpp>
#include <statewalk/space/detail/naming.hpp>

namespace statewalk::whole_space {

/// What `Solver::fold` returns. It refers to its rules, unless they were a temporary. Copies share
/// their data, and threads may read it at once.
template <class Rules, std::semiregular Value>
class Values {
  using Problem = detail::View<Rules>;

 public:
  using State = StateOf<Problem>;
  /// Each move of a state in the order offered, with the value of the state that it leads to. It
  /// is valid only during the call that is given it.
  using Next = std::vector<std::pair<TransitionOf<Problem>, const Value&>>;

  /// Use `Solver::fold`.
  Values(Problem problem, auto& value_of, detail::Job& job) {
    auto data = std::make_shared<Data>(std::move(problem));
    data->outcome = detail::run_in_job(job, [&] {
      data->fill(value_of, job);
      return Outcome{.status = job.budget.stopped() ? Status::unknown : Status::solved,
                     .statistics = {"dp"}};
    });
    data_ = std::move(data);
  }

  /// The limit that stopped the search. If there is one, no state is known.
  [[nodiscard]] std::optional<Stop> stopped_by() const { return data_->outcome.stopped_by; }
  [[nodiscard]] const Statistics& statistics() const { return data_->outcome.statistics; }

  [[nodiscard]] std::size_t size() const { return data_->states.size(); }
  [[nodiscard]] bool contains(const State& state) const { return number_of(state) != none; }
  /// After a limit it is `Value{}`. Otherwise it throws UsageError if no start leads to the state.
  [[nodiscard]] const Value& operator[](const State& state) const {
    if (const auto number = number_of(state); number != none) return data_->values[number];
    if (!stopped_by()) detail::fail_unreached(detail::describe(state));
    return data_->unknown;
  }

 private:
  using Number = detail::StoredStates::Number;
  static constexpr Number none = detail::StoredStates::none;

  struct Data {
    explicit Data(Problem given) : problem(std::move(given)) {}

    void fill(auto& value_of, detail::Job& job) {
      Next next;
      const auto finish = [&](Number number, detail::Record record, std::span<const Number> to) {
        const State state = expander.unpack(record);
        next.clear();
        detail::for_each_transition(problem, state, [&](const TransitionOf<Problem>& move) {
          if (next.size() == to.size()) detail::fail_replay();
          next.emplace_back(move, values[to[next.size()]]);
        });
        while (values.size() <= number) values.push_back({});
        values[number] = value_of(state, std::as_const(next));
      };
      const auto text_of = [&](detail::Record record) {
        return detail::describe(expander.unpack(record));
      };
      states = detail::fold_states(expander, job, finish, text_of);
    }

    Problem problem;
    detail::TypedExpander<Problem> expander{problem};
    detail::StoredStates states;
    detail::Arena<Value> values;
    Value unknown{};
    Outcome outcome;
  };

  [[nodiscard]] Number number_of(const State& state) const {
    return data_->expander.look_up(state, data_->states);
  }

  std::shared_ptr<const Data> data_;
};

}  // namespace statewalk::whole_space
