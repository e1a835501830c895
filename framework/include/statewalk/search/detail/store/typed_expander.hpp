#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/prune/detail/pruner_set.hpp>
#include <statewalk/search/detail/store/classes.hpp>
#include <statewalk/search/detail/store/expander.hpp>
#include <statewalk/search/detail/store/typed_packer.hpp>

namespace statewalk::detail {

/// Whether a function takes its first argument by value, so that moving into it saves a copy.
template <class Result, class First, class... Others>
std::negation<std::is_reference<First>> takes_by_value(Result (*)(First, Others...));
template <class Result, class Class, class First, class... Others>
std::negation<std::is_reference<First>> takes_by_value(Result (Class::*)(First, Others...) const);

/// Whether a successor can be made in the memory of the last one.
template <class P>
concept RecyclesStates = !std::is_trivially_copyable_v<StateOf<P>> &&
                         (AppliesInPlace<P> || decltype(takes_by_value(&P::apply))::value);

/// Turns a route through canonical states into a path from the real start.
template <HasCanonical P>
Path<TransitionOf<P>> path_among_classes(const P& problem, const Route& route) {
  Path<TransitionOf<P>> path{route.start};
  StateOf<P> real = start_of(problem, route.start);
  for (const Choice choice : route.choices) {
    const StateOf<P> from = canonical_of(problem, real);
    const TransitionOf<P> taken = transition_at(problem, from, choice);
    const StateOf<P> to = canonical_of(problem, successor(problem, from, taken));
    // The mirror image of a floating cost may differ in its last digit.
    const auto gap = [&](const TransitionOf<P>& move) {
      const auto more = static_cast<long double>(cost_of(problem, real, move)) -
                        static_cast<long double>(cost_of(problem, from, taken));
      return more < 0 ? -more : more;
    };
    std::optional<TransitionOf<P>> best;
    for_each_transition(problem, real, [&](const TransitionOf<P>& move) {
      if (best && gap(*best) <= gap(move)) return;
      if (Equal{}(canonical_of(problem, successor(problem, real, move)), to)) best = move;
    });
    if (!best)
      throw UsageError("`canonical` merges states whose moves differ; run `statewalk check`");
    detail::advance(problem, real, *best);
    path.moves.push_back(*best);
  }
  return path;
}

template <Problem P>
class TypedExpander final : public TypedPacker<P> {
  using Base = TypedPacker<P>;
  using typename Base::Reader;
  using typename Base::S;
  using typename Base::Writer;
  using T = TransitionOf<P>;

 public:
  explicit TypedExpander(const P& problem, PrunerMask pruners = 0,
                         const ObserverOf<P>* observer = nullptr)
      : Base(problem), starts_(starts_of(problem)), pruners_(problem, pruners), events_(observer) {
    if (!starts_.empty()) this->meet(starts_.front());
  }

  std::size_t add_goals_to_starts() override {
    const std::size_t count = starts_.size();
    if constexpr (HasBackward<P>) {
      for (const S& goal : problem_.backward().goals) starts_.push_back(goal);
      if (!starts_.empty()) this->meet(starts_.front());
    }
    return count;
  }

  [[nodiscard]] Expander::Traits traits() const override {
    return {&type_tag<P>,
            pruners_.enabled() != 0,
            HasHeuristic<P>,
            HasCost<P>,
            static_cast<bool>(events_),
            HasRealCost<P>,
            tolerance_of<P>,
            HasCanonical<P>,
            HasMarks<P>,
            HasUpperBound<P>,
            HasEstimate<P>};
  }

  [[nodiscard]] std::unique_ptr<Expander> clone() override {
    auto copy = std::make_unique<TypedExpander>(problem_);
    copy->merges = this->merges;
    copy->share_objects(*this);
    return copy;
  }

  void put_starts() override {
    this->write([&](Writer& writer) {
      for (std::uint32_t i = 0; i != starts_.size(); ++i) writer.put(start(i), Origin{i});
    });
  }

  void put_successors() override {
    if constexpr (Base::may_pack) {
      expand_inlined();
    } else {
      expand();
    }
  }

  std::size_t find_goal(std::span<const Record> records) override {
    const Reader reader(*this);
    std::size_t place = 0;
    while (place != records.size() && !problem_.is_goal(reader.get(records[place]))) ++place;
    return place;
  }

  CostBits heuristic([[maybe_unused]] Record record) override {
    if constexpr (HasHeuristic<P>) {
      return std::bit_cast<CostBits>(heuristic_of(problem_, Reader(*this).get(record)));
    }
    return {};
  }

  CostBits upper_bound([[maybe_unused]] Record record) override {
    if constexpr (HasUpperBound<P>) {
      return std::bit_cast<CostBits>(upper_bound_of(problem_, Reader(*this).get(record)));
    }
    return {};
  }

  double estimate([[maybe_unused]] Record record) override {
    if constexpr (HasEstimate<P>) {
      const auto guess = static_cast<double>(problem_.estimate(Reader(*this).get(record)).value);
      return guess == guess ? guess : 0;  // NaN has no place in an order.
    }
    return 0;
  }

  std::unique_ptr<Expander> make_class_packer() override {
    if constexpr (HasMarks<P>) {
      classes_.starts.assign(starts_.begin(), starts_.begin() + (starts_.empty() ? 0 : 1));
      return std::make_unique<TypedExpander<Classes<P>>>(classes_);
    }
    return nullptr;
  }

  void put_classes([[maybe_unused]] std::span<const Record> records,
                   [[maybe_unused]] Expander& packer, [[maybe_unused]] Merits& merits) override {
    if constexpr (HasMarks<P>) {
      const Reader reader(*this);
      static_cast<TypedExpander<Classes<P>>&>(packer).put_each([&](const auto& put) {
        merits.values.clear();
        merits.ends.clear();
        for (const Record record : records) {
          S state = reader.get(record);
          detail::strip_marks(state, merits.values);
          merits.ends.push_back(merits.values.size());
          put(state);
        }
      });
    }
  }

  bool prunes([[maybe_unused]] Record record, [[maybe_unused]] StepsLeft left,
              [[maybe_unused]] bool is_start, [[maybe_unused]] NodeId node) override {
    if constexpr (HasPruners<P>) {
      const S& state = Reader(*this).get(record);
      pruners_.charge_to(this->budget);
      const bool cut = is_start ? pruners_.cuts_root(problem_, state, left)
                                : pruners_.cuts(problem_, state, left);
      if (cut && events_) events_.cut(node, pruners_.last_cut(problem_));
      return cut;
    }
    return false;
  }

  void report(Statistics& statistics) override { pruners_.report(problem_, statistics); }

  NodeId announce_start(std::size_t place) override { return events_.root(start(place)); }

  NodeId announce(Record record, NodeId parent, Choice choice) override {
    const S& state = Reader(*this).get(record);
    const T move = transition_at(problem_, state, choice);
    return events_.child(successor(problem_, state, move), parent, move);
  }

  void tell(Expander::Event event, NodeId node, std::string_view cut) override {
    if (event == Expander::Event::enter) events_.enter(node);
    if (event == Expander::Event::goal) events_.goal(node);
    if (event == Expander::Event::cut) events_.cut(node, cut);
  }

  [[nodiscard]] Path<T> path_along(const Route& route) const {
    if constexpr (HasCanonical<P>) {
      if (this->merges) return path_among_classes(problem_, route);
    }
    return path_from(problem_, start(route.start), route);
  }

  /// Gives the result its types back.
  ResultOf<P> typed(Found&& found) const {
    ResultOf<P> result{std::move(static_cast<Outcome&>(found))};
    if (found.bound) result.bound = std::get<CostOf<P>>(*found.bound);
    if (found.upper_bound) result.upper_bound = std::get<CostOf<P>>(*found.upper_bound);
    if (found.closest) result.closest = path_along(*found.closest);
    if (found.cost) result.cost = std::get<CostOf<P>>(*found.cost);
    if constexpr (!HasCost<P>) result.cost = result.length = std::max(result.cost, result.length);
    if (found.best) {
      Path<T> path = path_along(*found.best);
      const CostOf<P> cost = cost_of(problem_, path);
      result.best = {std::move(path), cost};
    }
    if (found.route) set_solution(problem_, path_along(*found.route), result);
    return result;
  }

 private:
  using Base::problem_;

  [[nodiscard]] const S& start(std::size_t place) const
    requires(!std::same_as<S, bool>)
  {
    return starts_[place];
  }
  [[nodiscard]] bool start(std::size_t place) const
    requires std::same_as<S, bool>
  {
    return starts_[place];
  }

  /// The rules are all inlined, and their loops over directions unrolled. A problem with a hash or
  /// a rank of its own has been tuned, and may be large, so it is left to the compiler.
  [[gnu::flatten, STATEWALK_DETAIL_UNROLLED]] void expand_inlined() { expand(); }

  void expand() {
    const P& problem = problem_;
    const Reader reader(*this);
    this->write([&](Writer& writer) {
      std::size_t first_origin = 0;
      for (const Record record : this->batch->parents) {
        const S& state = reader.get(record);
        const std::size_t offset = first_origin - writer.size;
        first_origin += 1U << choice_bits;
        for_each_transition(problem, state, [&](const T& move) {
          const Origin origin{static_cast<std::uint32_t>(offset + writer.size)};
          if constexpr (HasCost<P>) {
            writer.put(next(problem, state, move), origin, cost_of(problem, state, move));
          } else {
            writer.put(next(problem, state, move), origin);
          }
        });
      }
    });
  }

  decltype(auto) next(const P& problem, const S& state, const T& move) {
    if constexpr (recycles) {
      child_ = state;
      detail::advance(problem, *child_, move);
      return std::as_const(*child_);
    } else {
      return successor(problem, state, move);
    }
  }

  static constexpr bool recycles = Base::kind == StateFormat::bytes && RecyclesStates<P>;

  std::vector<S> starts_;
  PrunerSet<P> pruners_;
  Events<P> events_;
  std::conditional_t<recycles, std::optional<S>, std::monostate> child_;
  std::conditional_t<HasMarks<P>, Classes<P>, std::monostate> classes_;
};

template <Problem P>
PrunerMask pruners_for(const P& problem, const Question& question, const Job& job) {
  return choose_pruners(PrunerSet<P>::infos(problem), job.options.pruners, question.ask);
}

}  // namespace statewalk::detail
