#include <algorithm>
#include <bit>
#include <limits>
#include <ranges>
#include <type_traits>

#include <statewalk/core/detail/cost.hpp>

#include "search/stored/best_first.hpp"
#include "search/stored/dominance.hpp"
#include "search/stored/node_log.hpp"
#include "search/stored/path_counter.hpp"

namespace statewalk::detail {
namespace {

/// A*, and without the heuristic uniform-cost search. A state that is reached more cheaply is
/// opened again, so the heuristic need not be consistent.
///
/// Two variations give up the optimum, and differ only in a state's priority. Weighted A*
/// multiplies the heuristic. Greedy search goes by the estimate or else the heuristic alone, and
/// opens no state again.
///
/// It takes states from the open list in waves. Without a heuristic, all the states of the least
/// whole cost are final, and make one wave. With one, taking the states nearest a goal one by one
/// pays only at the last priority. So a priority's first states go in waves too, but no more than
/// an eighth of the states met before it, which bounds what is wasted if it is the last. Floating
/// priorities seldom tie, so there a wave goes on to the next ones, under the same allowance.
template <class Cost>
class BestFirst {
 public:
  /// Without `seeks_goals`, it runs until no state is left.
  BestFirst(const StoredSearch& search, bool seeks_goals)
      : expander_(search.expander),
        traits_(expander_.traits()),
        question_(search.question),
        job_(search.job),
        on_route_(search.on_route),
        seeks_goals_(seeks_goals),
        dominance_(seeks_goals ? Dominance::of(search) : nullptr),
        scratch_(seeks_goals ? &job_.workspace : nullptr, traits_.type),
        store_(scratch_->store),
        costs_(scratch_->costs),
        log_(expander_, store_),
        ceiling_(std::is_floating_point_v<Cost> && question_.bound >= unbounded
                     ? cost_ceiling<Cost>
                     : static_cast<Cost>(std::min(question_.bound, unbounded - 1))) {}

  Found run() {
    Found found;
    found.statistics.engine = is_greedy_                                   ? "greedy"
                              : informed_                                  ? "astar"
                              : traits_.has_costs || traits_.has_heuristic ? "ucs"
                                                                           : "bfs";
    const bool is_intact = job_.budget.completes([&] {
      if (search()) conclude(found);
    });
    if (found.status == Status::unknown && !found.route && is_exact_) found.bound = floor_;
    log_.report(found.statistics);
    if (is_intact) scratch_.give_back();
    return found;
  }

  [[nodiscard]] std::shared_ptr<BestFirstScratch<Cost>> keep_scratch() const {
    return scratch_.keep();
  }

 private:
  static constexpr Cost unreached = std::numeric_limits<Cost>::max();
  /// An infinite cost. No whole one is, since a negative cost is refused before it is compared.
  static constexpr Cost impassable = std::is_integral_v<Cost> ? -1 : endless_cost<Cost>;
  static constexpr std::size_t fewest_for_waves = 4096;
  static constexpr std::size_t largest_wave = 128;

  /// False if the budget stopped it.
  bool search() {
    Expansion expansion(expander_, *scratch_, KeyPayload::number, job_);
    costs_.clear();
    scratch_->links.clear();
    scratch_->is_open.clear();
    scratch_->open.reset(job_.budget);

    const Batch& starts = expansion.insert_starts();
    add_states(starts.fresh.size());
    if (dominance_) classify(starts, std::views::iota(std::size_t{0}, starts.size));
    for (Choice place = 0; place != starts.size; ++place) {
      meet(starts.numbers[place], {no_state, place}, 0, 0, log_.start(place), place);
    }
    if (!job_.budget.spend(starts.size)) return false;

    for (std::uint64_t waves = 1; take_wave(); ++waves) {
      // A long run of stale entries and dead ends spends no nodes.
      if (waves % 4096 == 0 && !job_.budget.alive()) return false;
      if (is_exact_) job_.budget.publish_bound(floor_);
      if (seeks_goals_ && find_goals() && !counts_all_) break;
      const Parents parents{0, scratch_->wave.size(), scratch_->wave.data()};
      const auto consume = [&](const Successors& successors) {
        adopt(successors, parents);
        return job_.budget.spend(successors.batch.size);
      };
      if (!expansion.run(parents, consume)) return false;
    }
    return true;
  }

  /// False if no state of interest is left. The wave may be empty.
  bool take_wave() {
    OpenList& open = scratch_->open;
    Buffer<StateNumber>& wave = scratch_->wave;
    if (open.empty()) return false;
    wave.clear();
    const bool takes_all = std::is_integral_v<Cost> && !informed_;
    const Cost total = OpenList::total_of<Cost>(takes_all ? open.pop_least(wave) : open.pop(wave));
    if (is_exact_ && dearer(total, ceiling_, traits_.tolerance)) return false;
    const bool is_first_open = scratch_->is_open[wave[0]];
    if (!takes_all && is_exact_ && !needs_all_ && is_first_open) extend_wave(total);
    // A state's latest entry is its cheapest, so any other comes too late.
    StateNumber* kept = wave.begin();
    for (const StateNumber state : wave) {
      *kept = state;
      if constexpr (std::is_floating_point_v<Cost>) __builtin_prefetch(&costs_[state]);
      kept += std::exchange(scratch_->is_open[state], false) ? 1 : 0;
    }
    wave.end_at(kept);
    if (!wave.empty()) floor_ = std::max(floor_, total);
    return true;
  }

  /// Adds more states to a wave whose first has the priority `total`. The allowance is renewed once
  /// the search has passed all that were taken early, since then none of them was wasted.
  void extend_wave(Cost total) {
    OpenList& open = scratch_->open;
    if (total > farthest_ && costs_.size() >= fewest_for_waves) allowance_ = costs_.size() / 8;
    farthest_ = std::max(farthest_, total);
    if constexpr (std::is_integral_v<Cost>) {
      allowance_ -= open.pop_more(total, std::min(allowance_, largest_wave), scratch_->wave);
    } else {
      // The larger a share of the frontier is taken, the more states have to be opened again.
      std::size_t more = std::min({allowance_, largest_wave, open.scattered() / 64});
      for (allowance_ -= more; more != 0; --more)
        farthest_ = std::max(farthest_, OpenList::total_of<Cost>(open.pop(scratch_->wave)));
    }
  }

  /// The first goal is optimal. Counting goes on until nothing as cheap is left.
  bool find_goals() {
    const Buffer<StateNumber>& wave = scratch_->wave;
    if (wave.empty()) return false;
    scratch_->records.resize(wave.size());
    const std::span<Record> records = scratch_->records;
    for (std::size_t i = 0; i != wave.size(); ++i) records[i] = store_.record(wave[i]);
    if (wave.size() > 1) store_.prefetch(records);
    for (std::size_t i = 0; (i += expander_.find_goal(records.subspan(i))) != wave.size(); ++i) {
      if (std::is_floating_point_v<Cost> && i != 0) {
        put_back(i);
        break;
      }
      if (!counts_all_) log_.enter(wave[i]);
      log_.goal(wave[i]);
      if (goal_ == no_state) {
        goal_ = wave[i];
        floor_ = ceiling_ = costs_[goal_];
      }
      if (!counts_all_) break;
      paths_.add_goal(wave[i]);
    }
    return goal_ != no_state;
  }

  /// A goal that was taken early may not be the cheapest, so it waits for its turn. The states
  /// after it in the wave can lead to no cheaper one.
  void put_back(std::size_t place) {
    const StateNumber goal = scratch_->wave[place];
    scratch_->is_open[goal] = true;
    scratch_->open.push(OpenList::entry(costs_[goal], Cost{0}, goal));
    scratch_->wave.resize(place);
    allowance_ = 0;
  }

  void add_states(std::size_t count) {
    if (counts_all_) {
      for (std::size_t i = 0; i != count; ++i)
        paths_.reset(static_cast<StateNumber>(costs_.size() + i));
    }
    std::fill_n(costs_.append(count), count, unreached);
    std::fill_n(scratch_->is_open.append(count), count, false);
    scratch_->links.append(count);
  }

  void adopt(const Successors& successors, const Parents& parents) {
    const Batch& batch = successors.batch;
    log_.enter(parents.listed[successors.first_parent]);
    add_states(batch.fresh.size());
    if constexpr (std::is_integral_v<Cost>) {
      if (is_plain_ && adopt_plainly(successors, parents)) return;
    }
    const auto parent_of = [&](std::size_t place) {
      return parents.listed[successors.parent_of(place)];
    };
    const auto step_of = [&](std::size_t place) {
      return traits_.has_costs ? std::bit_cast<Cost>(batch.costs[place]) : 1;
    };

    // Most successors are no cheaper than a known path. They are sifted out without a branch.
    Buffer<std::uint32_t>& promising = scratch_->promising;
    promising.resize(batch.size);
    const bool needs_all = needs_all_;
    const bool is_level = (std::is_integral_v<Cost> && !informed_) || parents.count == 1;
    const Cost first = costs_[parents.listed[0]];
    const auto cost_before = [&](std::size_t place) {
      return is_level ? first : costs_[parent_of(place)];
    };
    if (parents.count > 1) {
      for (const StateNumber state : batch.numbers) __builtin_prefetch(&costs_[state]);
    }
    std::uint32_t* end = promising.begin();
    bool is_valid = true;
    for (std::uint32_t place = 0; place != batch.size; ++place) {
      const Cost step = step_of(place);
      is_valid &= step >= 0;
      *end = place;
      const Cost slack = costs_[batch.numbers[place]] - cost_before(place);
      end += static_cast<std::size_t>((std::min(step, cost_ceiling<Cost>) < slack) | needs_all);
    }
    if (!is_valid) fail_negative_cost();
    promising.end_at(end);
    log_.count_repeats(batch.size - promising.size());

    const bool is_slow =
        (informed_ || traits_.has_pruners) && job_.budget.outlasts_ration(batch.size);
    if (dominance_) classify(batch, promising);
    for (std::size_t i = 0; i != promising.size(); ++i) {
      if (is_slow) require_alive(job_.budget);
      const std::uint32_t place = promising[i];
      const Link link{parent_of(place), successors.choice_of(place)};
      meet(batch.numbers[place], link, cost_before(place), step_of(place),
           log_.successor(link.parent, link.choice), i);
    }
  }

  void classify(const Batch& batch, const auto& places) {
    scratch_->records.clear();
    for (const std::size_t place : places)
      scratch_->records.push_back(store_.record(batch.numbers[place]));
    dominance_->classify(scratch_->records);
  }

  /// What `adopt` comes to where only costs matter, and all parents have the same. Nothing branches
  /// on whether a path is cheaper. Does nothing, and is false, if a cost may be out of range.
  [[gnu::noinline]] bool adopt_plainly(const Successors& successors, const Parents& parents) {
    const Batch& batch = successors.batch;
    const std::span numbers(batch.numbers.data(), batch.size);
    CostBits* const steps = batch.costs.data();
    if (!traits_.has_costs) std::fill_n(steps, numbers.size(), CostBits{1});
    const Cost before = costs_[parents.listed[0]];
    std::uint64_t step_bits = 0;
    for (const CostBits step : std::span(steps, numbers.size())) {
      step_bits |= static_cast<std::uint64_t>(step);
    }
    if (step_bits > static_cast<std::uint64_t>(ceiling_ - before)) return false;

    // Most steps are sifted out by reading alone: a write for each would stall the reads after it.
    Cost* const costs = costs_.data();
    scratch_->promising.resize(numbers.size());
    std::uint32_t* const cheaper = scratch_->promising.data();
    std::size_t promising = 0;
    for (std::uint32_t place = 0; place != numbers.size(); ++place) {
      cheaper[promising] = place;
      promising += before + static_cast<Cost>(steps[place]) < costs[numbers[place]] ? 1 : 0;
    }
    std::size_t count = 0;
    for (const std::uint32_t place : std::span(cheaper, promising)) {
      const Cost cost = before + static_cast<Cost>(steps[place]);
      const Cost known = costs[numbers[place]];
      costs[numbers[place]] = std::min(cost, known);
      cheaper[count] = place;
      count += cost < known ? 1 : 0;
    }
    log_.count_repeats(numbers.size() - count);

    const Origin* const origins = batch.origins.data();
    const StateNumber* const parent = parents.listed + successors.first_parent;
    const unsigned shift = successors.shift();
    Link* const links = scratch_->links.data();
    bool* const is_open = scratch_->is_open.data();
    OpenList& open = scratch_->open;
    for (const std::uint32_t place : std::span(cheaper, count)) {
      const StateNumber state = numbers[place];
      const auto origin = static_cast<std::uint64_t>(origins[place]);
      links[state] = {parent[origin >> shift],
                      static_cast<Choice>(origin & ((std::uint64_t{1} << shift) - 1))};
      is_open[state] = true;
      open.push({before + static_cast<Cost>(steps[place]), 0, state});
    }
    return true;
  }

  /// `classified` is the state's place among those last given to `classify`.
  [[gnu::always_inline]] void meet(StateNumber state, Link link, Cost before, Cost step,
                                   NodeId node, std::size_t classified) {
    // Clamping keeps the sums from overflowing, and past the ceiling all values are alike.
    const Cost beyond = 2 * std::max<Cost>(ceiling_, 0) + 1;
    const Cost cost = before + std::min(step, beyond);
    if (!dearer(costs_[state], cost, tolerance_) || (is_greedy_ && costs_[state] != unreached)) {
      if (counts_all_ && !dearer(cost, costs_[state], tolerance_)) note_step(link, state, before);
      return log_.cut_as_repeat(node);
    }
    if (dearer(cost, ceiling_, traits_.tolerance)) return cut_by_bound(node, step != impassable);
    costs_[state] = cost;
    scratch_->links[state] = link;
    scratch_->is_open[state] = false;
    if (counts_all_) {
      paths_.reset(state);
      note_step(link, state, before);
    }
    if (dominance_ && is_dominated(state, cost, classified)) return log_.cut_as_dominated(node);
    if (traits_.has_pruners && expander_.prunes(store_.record(state), {0, steps_left(cost)},
                                                link.parent == no_state, node)) {
      return;
    }
    Cost estimate = 0;
    if (informed_) {
      estimate = std::bit_cast<Cost>(expander_.heuristic(store_.record(state)));
      const bool is_finite = estimate < endless_cost<Cost>;
      estimate = std::min(std::max<Cost>(0, estimate), beyond);
      if (dearer(cost + estimate, ceiling_, traits_.tolerance))
        return cut_by_bound(node, is_finite);
    }
    log_.keep(node, state);
    scratch_->is_open[state] = true;
    scratch_->open.push(is_greedy_ && traits_.has_estimate
                            ? OpenList::entry(expander_.estimate(store_.record(state)), state)
                            : OpenList::entry(priority_of(cost, estimate), estimate, state));
  }

  /// If it is not, it closes the open states that it dominates.
  bool is_dominated(StateNumber state, Cost cost, std::size_t classified) {
    const auto close = [&](std::uint64_t worse) {
      if (std::exchange(scratch_->is_open[worse], false))
        log_.cut_as_dominated(log_.node_of(worse));
    };
    const Merit merit = is_greedy_ ? 0 : merit_of(cost, false);
    return !dominance_->admit(classified, state, merit, close);
  }

  [[nodiscard]] Cost priority_of(Cost cost, Cost estimate) const {
    if (is_exact_) return cost + estimate;
    if (is_greedy_) return estimate;
    const double weighted =
        std::min(weight_ * static_cast<double>(estimate), static_cast<double>(cost_ceiling<Cost>));
    return cost + static_cast<Cost>(weighted);
  }

  void cut_by_bound(NodeId node, bool is_finite) {
    has_cut_finite_cost_ |= is_finite;
    log_.cut_by_bound(node);
  }

  [[nodiscard]] Depth steps_left(Cost cost) const {
    return traits_.has_costs ? unbounded : question_.bound - static_cast<Depth>(cost);
  }

  void note_step(Link link, StateNumber to, Cost before) {
    // A step too cheap to show in the sums could close a cycle, as one of no cost can.
    paths_.add_step(link.parent, link.choice, to, !dearer(costs_[to], before, tolerance_));
  }

  void conclude(Found& found) {
    if (goal_ == no_state) {
      if (has_cut_finite_cost_ && question_.bound >= unbounded) {
        fail_cost_ceiling(std::is_integral_v<Cost>);
      }
      found.status = Status::unsolvable;
      return;
    }
    if (counts_all_ && on_route_) {
      if (!paths_.list(question_.max_solutions, on_route_, found.count, job_.budget)) return;
    } else if (counts_all_) {
      const std::optional<Count> count = paths_.count(question_, job_.budget);
      if (!count) return;
      found.count = *count;
    } else if (question_.counts || on_route_) {
      found.count = question_.max_solutions;
    }
    const Route& route = found.route.emplace(route_to(goal_, scratch_->links));
    if (on_route_ && !counts_all_ && question_.max_solutions != 0) on_route_(route);
  }

  Expander& expander_;
  const Expander::Traits traits_;
  const Question& question_;
  Job& job_;
  const OnRoute& on_route_;
  const bool seeks_goals_;
  const std::unique_ptr<Dominance> dominance_;
  const bool is_greedy_ = seeks_goals_ && job_.options.engine == Engine::greedy;
  const bool informed_ =
      is_greedy_ || (seeks_goals_ && traits_.has_heuristic && job_.options.engine != Engine::ucs);
  const double weight_ = informed_ ? weight_in(job_) : 1;
  const bool is_exact_ = !is_greedy_ && weight_ == 1;
  const bool counts_all_ = (question_.counts || on_route_) && question_.max_solutions > 1;
  const double tolerance_ = counts_all_ ? traits_.tolerance : cost_tolerance;
  const bool needs_all_ = counts_all_ || traits_.is_observed;  // Even steps that improve nothing.
  const bool is_plain_ = !informed_ && !needs_all_ && !traits_.has_pruners && !dominance_;
  Pooled<BestFirstScratch<Cost>> scratch_;
  StateStore& store_;
  Buffer<Cost>& costs_;  // The least known, from a start.
  NodeLog log_;
  PathCounter paths_;
  Cost floor_ = 0;  // No solution costs less,
  Cost ceiling_;    // and none that costs more is wanted.
  StateNumber goal_ = no_state;
  bool has_cut_finite_cost_ = false;
  std::size_t allowance_ = 0;  // How many more states may be taken early.
  Cost farthest_ = 0;          // The highest priority of a state that was taken.
};

}  // namespace

Found best_first(const StoredSearch& search) {
  Expander& expander = search.expander;
  const Expander::Traits traits = expander.traits();
  // By free moves, a cheapest path may pass through two states of one class.
  expander.merges =
      !(traits.has_costs && search.question.counts) && !search.on_route && !traits.is_observed;
  return traits.has_real_costs ? BestFirst<double>(search, true).run()
                               : BestFirst<Depth>(search, true).run();
}

template <class Cost>
std::shared_ptr<BestFirstScratch<Cost>> reach_everything(Expander& expander, Depth bound,
                                                         Job& job) {
  const Question question = shortest(bound);
  const StoredSearch task{expander, question, job};
  BestFirst<Cost> search(task, false);
  return search.run().status == Status::unknown ? nullptr : search.keep_scratch();
}

template std::shared_ptr<BestFirstScratch<Depth>> reach_everything(Expander&, Depth, Job&);
template std::shared_ptr<BestFirstScratch<double>> reach_everything(Expander&, Depth, Job&);

}  // namespace statewalk::detail
