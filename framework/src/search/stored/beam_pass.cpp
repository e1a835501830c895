#include "search/stored/beam_pass.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <vector>

#include "search/stored/dominance.hpp"
#include "search/stored/node_log.hpp"

namespace statewalk::detail {
namespace {

/// A node's place on the trail.
using NodeIndex = std::uint32_t;
constexpr NodeIndex no_node = ~NodeIndex{0};

template <class Cost>
struct BeamScratch : Scratch {
  struct Node {
    Cost cost;
    NodeIndex parent;  ///< no_node for a start.
    Choice choice;     ///< Or the place among the starts.
  };
  struct Candidate {
    StateNumber state;
    NodeIndex earlier;  ///< The state's node of an earlier depth, if it has one.
  };
  /// A candidate that is not cut.
  struct Ranked {
    double rank;
    Cost bound;
    std::uint32_t place;
  };

  /// The nodes that were kept, depth after depth, and then the candidates for the next depth.
  Buffer<Node> trail;
  Buffer<NodeIndex> node_of;  // By state: its latest.
  Buffer<StateNumber> layer;  // The states of the last depth.
  Buffer<Candidate> candidates;
  Buffer<Record> records;
  Buffer<bool> is_dominated;
  Buffer<Ranked> ranked;
};

template <class Cost>
class BeamPass {
  using Node = typename BeamScratch<Cost>::Node;
  using Ranked = typename BeamScratch<Cost>::Ranked;
  static constexpr Cost none = Incumbent<Cost>::none;

 public:
  BeamPass(const StoredSearch& search, const PassOptions& options, Incumbent<Cost>& incumbent)
      : search_(search),
        options_(options),
        incumbent_(incumbent),
        scratch_(&search.job.workspace, traits_.type) {
    expander_.merges = !traits_.is_observed;
    expander_.drop_all();
    trail_.clear();
    node_of_.clear();
    candidates_.clear();
  }

  PassEnd run(Statistics& statistics) {
    PassEnd end = PassEnd::stopped;
    const bool is_intact = budget_.completes([&] { end = sweep(); });
    if (goal_) incumbent_.route = route_to(*goal_);
    if (closest_) incumbent_.closest = route_to(*closest_);
    log_.report_own(statistics);
    if (is_intact) scratch_.give_back();
    return end;
  }

 private:
  PassEnd sweep() {
    Expansion expansion(expander_, *scratch_, KeyPayload::number, search_.job);
    dominance_ = Dominance::of(search_);
    const Batch& starts = expansion.insert_starts();
    add_states(starts.fresh.size());
    for (Choice place = 0; place != starts.size; ++place) {
      if (admits(0)) meet(starts.numbers[place], {0, no_node, place}, log_.start(place));
    }
    if (!budget_.spend(starts.size)) return PassEnd::stopped;

    for (select(); !layer_.empty() && !is_settled(); select()) {
      if (has_lost_its_way()) return PassEnd::too_narrow;
      if (node_of_.size() > 4 * trail_.size() + fewest_to_compact) compact();
      const Parents parents{first_state_, layer_.size(), layer_.data()};
      const bool is_whole = expansion.run(parents, [&](const Successors& successors) {
        adopt(successors);
        return budget_.spend(successors.batch.size) && !(is_unprovable_ && options_.must_prove);
      });
      if (!is_whole) return budget_.stopped() ? PassEnd::stopped : PassEnd::unprovable;
      ++depth_;
    }
    if (is_settled()) return PassEnd::proved;
    if (least_dropped_ != none) return PassEnd::too_narrow;
    if (has_passed_ceiling_) fail_cost_ceiling(std::is_integral_v<Cost>);
    return is_unprovable_ ? PassEnd::unprovable : PassEnd::proved;
  }

  [[nodiscard]] bool is_settled() const {
    return incumbent_.cost != none && incumbent_.floor >= incumbent_.cost;
  }

  /// Without a solution to beat, a narrow beam may wander through a vast space.
  [[nodiscard]] bool has_lost_its_way() const {
    return options_.may_give_up && is_guided_ && incumbent_.cost == none &&
           least_dropped_ != none && depth_ > 2 * depth_of_nearest_ + 256;
  }

  // Taking in successors.

  void add_states(std::size_t count) { std::fill_n(node_of_.append(count), count, no_node); }

  void adopt(const Successors& successors) {
    const Batch& batch = successors.batch;
    add_states(batch.fresh.size());
    const auto first_parent = static_cast<NodeIndex>(first_candidate_ - layer_.size());
    if (!traits_.has_costs || sign_ == 0)
      std::fill_n(batch.costs.data(), batch.size, std::bit_cast<CostBits>(Cost{1}));
    if (!traits_.is_observed && are_ordinary(batch)) return adopt_plainly(successors, first_parent);

    if (traits_.is_observed)
      expander_.tell(Expander::Event::enter, ids_[first_parent + successors.first_parent]);
    for (std::size_t place = 0; place != batch.size; ++place) {
      const std::size_t i = successors.parent_of(place);
      const auto parent = static_cast<NodeIndex>(first_parent + i);
      const Choice choice = successors.choice_of(place);
      NodeId id = 0;
      if (traits_.is_observed)
        id = expander_.announce(store_.record(first_state_ + layer_[i]), ids_[parent], choice);
      const auto step = std::bit_cast<Cost>(batch.costs[place]);
      const Cost cost =
          step >= least_step_ && step < none ? trail_[parent].cost + sign_ * step : none;
      if (admits(cost)) {
        meet(batch.numbers[place], {cost, parent, choice}, id);
      } else {
        refuse(step, id);
      }
    }
  }

  /// Whether no cost is forbidden, and no sum can come near a bound.
  [[nodiscard]] bool are_ordinary(const Batch& batch) const {
    constexpr Cost small = none / 4;
    const Cost least = maximises_ ? -small : 0;
    bool are_small = is_unbounded_ && widest_cost_ < small;
    for (const CostBits bits : std::span(batch.costs.data(), batch.size)) {
      const auto step = std::bit_cast<Cost>(bits);
      are_small &= (step >= least) & (step < small);
    }
    return are_small;
  }

  /// What `adopt` comes to without an observer or a cost to refuse.
  void adopt_plainly(const Successors& successors, NodeIndex first_parent) {
    const Batch& batch = successors.batch;
    const std::span numbers(batch.numbers.data(), batch.size);
    const Origin* const origins = batch.origins.data();
    const CostBits* const steps = batch.costs.data();
    const unsigned shift = successors.shift();
    const auto first = static_cast<NodeIndex>(first_parent + successors.first_parent);
    const NodeIndex first_candidate = first_candidate_;
    const Cost sign = sign_;
    const NodeIndex* const node_of = node_of_.data();
    Node* const trail = trail_.room_for(numbers.size()) - trail_.size();
    for (const StateNumber state : numbers) __builtin_prefetch(node_of + state);
    std::size_t repeats = 0;
    for (std::size_t place = 0; place != numbers.size(); ++place) {
      const auto origin = static_cast<std::uint64_t>(origins[place]);
      const auto parent = static_cast<NodeIndex>(first + (origin >> shift));
      const Node node{trail[parent].cost + sign * std::bit_cast<Cost>(steps[place]), parent,
                      static_cast<Choice>(origin & ((std::uint64_t{1} << shift) - 1))};
      const NodeIndex known = node_of[numbers[place]];
      if (known == no_node || known < first_candidate) {
        meet(numbers[place], node, 0);
      } else {
        if (node.cost < trail[known].cost) trail[known] = node;
        ++repeats;
      }
    }
    log_.count_repeats(repeats);
  }

  [[nodiscard]] bool admits(Cost cost) const { return cost <= most_ && cost > -none; }

  void refuse(Cost step, NodeId id) {
    if (!maximises_ && !(step >= 0)) fail_negative_cost();
    // Under longest() it is an error only on the way to a goal, which another engine can tell.
    is_unprovable_ = is_unprovable_ || maximises_;
    const bool is_move = std::is_integral_v<Cost> || step < endless_cost<Cost>;
    has_passed_ceiling_ = has_passed_ceiling_ || (!maximises_ && is_move && is_unbounded_);
    log_.cut_by_bound(id);
  }

  void meet(StateNumber state, const Node& node, NodeId id) {
    const NodeIndex known = node_of_[state];
    if (known != no_node && known >= first_candidate_) {
      const bool is_better = node.cost < trail_[known].cost;
      if (traits_.is_observed && is_better) std::swap(id, ids_[known]);
      if (is_better) trail_[known] = node;
      log_.cut_as_repeat(id);
    } else if (known == no_node || reopens(known, node)) {
      node_of_[state] = static_cast<NodeIndex>(trail_.size());
      trail_.push_back(node);
      candidates_.push_back({state, known});
      if (traits_.is_observed) ids_.push_back(id);
    } else {
      log_.cut_as_repeat(id);
    }
  }

  /// Whether a state that was kept at an earlier depth is worth keeping again.
  bool reopens(NodeIndex earlier, const Node& node) {
    if (maximises_ && !is_acyclic_) {
      // A longest path that comes here later may or may not have been here before.
      is_unprovable_ = true;
      return false;
    }
    if (maximises_) {
      NodeIndex ancestor = node.parent;
      while (ancestor != no_node && ancestor > earlier) ancestor = trail_[ancestor].parent;
      if (ancestor == earlier) fail_promised_cycle();
    }
    return dearer(trail_[earlier].cost, node.cost);
  }

  // Choosing the next layer.

  void select() {
    if (trail_.size() > no_node / 2) throw LimitReached(Stop::memory);
    Buffer<Record>& records = scratch_->records;
    records.resize(candidates_.size());
    for (std::size_t i = 0; i != records.size(); ++i)
      records[i] = store_.record(first_state_ + candidates_[i].state);
    take_goals();
    if (dominance_) find_dominated();
    ranked_.clear();
    for (std::uint32_t place = 0; place != records.size(); ++place) {
      if (has_hints_ && place % 16 == 15) require_alive(budget_);
      node_of_[candidates_[place].state] = candidates_[place].earlier;
      rank(place, records[place]);
    }
    if (ranked_.size() > options_.width) drop_the_rest();
    keep_ranked();
  }

  void take_goals() {
    const std::span<const Record> records = scratch_->records;
    for (std::size_t i = 0; (i += expander_.find_goal(records.subspan(i))) != records.size(); ++i) {
      const Node& node = trail_[first_candidate_ + i];
      if (node.cost >= incumbent_.cost) continue;
      incumbent_.cost = node.cost;
      goal_ = node;
      if (traits_.is_observed) expander_.tell(Expander::Event::goal, id_of(i));
    }
  }

  void find_dominated() {
    constexpr std::size_t together = 256;
    const std::span<const Record> records = scratch_->records;
    Buffer<bool>& is_dominated = scratch_->is_dominated;
    is_dominated.resize(records.size());
    const auto displace = [&](std::uint64_t serial) {
      if (serial >= first_serial_) is_dominated[serial - first_serial_] = true;
    };
    for (std::size_t place = 0; place != records.size(); ++place) {
      if (place % together == 0) {
        require_alive(budget_);
        dominance_->classify(records.subspan(place, std::min(together, records.size() - place)));
      }
      const Merit cost = merit_of(trail_[first_candidate_ + place].cost, false);
      is_dominated[place] =
          !dominance_->admit(place % together, first_serial_ + place, cost, displace);
    }
    first_serial_ += records.size();
  }

  /// Cuts a candidate, or adds it to `ranked_`.
  void rank(std::uint32_t place, Record record) {
    const Node& node = trail_[first_candidate_ + place];
    if (dominance_ && scratch_->is_dominated[place]) return log_.cut_as_dominated(id_of(place));
    const Depth steps_left =
        traits_.has_costs || sign_ != 1 ? unbounded : search_.question.bound - depth_;
    if (traits_.has_pruners &&
        expander_.prunes(record, {0, steps_left}, node.parent == no_node, id_of(place)))
      return;

    const Cost rest = least_to_come(record);
    const Cost bound = rest == -none ? rest : node.cost + (sign_ == 0 ? 0 : rest);
    if (rest == none || bound >= incumbent_.cost || bound > most_) {
      // A goal that has just been taken is no cut.
      if (goal_ && goal_->parent == node.parent && goal_->choice == node.choice) return;
      return log_.cut_by_bound(id_of(place));
    }
    double guess = rest == -none ? 0 : static_cast<double>(rest);
    if (traits_.has_estimate) guess = expander_.estimate(record) * (maximises_ ? -1 : 1);
    if (is_guided_ && guess < nearest_) note_nearer(node, guess);
    ranked_.push_back({static_cast<double>(node.cost) + guess, bound, place});
  }

  /// A bound on the rest of a solution: `none` if there is none, and `-none` if nothing is known.
  Cost least_to_come(Record record) {
    if (maximises_) {
      if (!traits_.has_upper_bound || !is_acyclic_) return -none;
      return -std::clamp(std::bit_cast<Cost>(expander_.upper_bound(record)), -none, none);
    }
    if (!traits_.has_heuristic) return 0;
    return std::clamp<Cost>(std::bit_cast<Cost>(expander_.heuristic(record)), 0, none);
  }

  void note_nearer(const Node& node, double distance) {
    nearest_ = distance;
    depth_of_nearest_ = depth_;
    if (distance >= incumbent_.distance) return;
    incumbent_.distance = distance;
    closest_ = node;
  }

  void drop_the_rest() {
    Ranked* const end = ranked_.begin() + options_.width;
    std::nth_element(ranked_.begin(), end, ranked_.end(), [](const Ranked& a, const Ranked& b) {
      return std::tie(a.rank, a.place) < std::tie(b.rank, b.place);
    });
    for (const Ranked& dropped : std::span(end, ranked_.end())) {
      least_dropped_ = std::min(least_dropped_, dropped.bound);
      log_.cut_for_room(id_of(dropped.place));
    }
    ranked_.end_at(end);
    std::ranges::sort(ranked_, {}, &Ranked::place);
  }

  /// Moves the ranked candidates up to the kept nodes. Any solution that is better than the
  /// incumbent passes through one of them, or through a dropped one.
  void keep_ranked() {
    Cost floor = std::min(least_dropped_, incumbent_.cost);
    layer_.clear();
    NodeIndex next = first_candidate_;
    for (const Ranked& kept : ranked_) {
      floor = std::min(floor, kept.bound);
      trail_[next] = trail_[first_candidate_ + kept.place];
      if (traits_.is_observed) ids_[next] = id_of(kept.place);
      widest_cost_ = std::max(widest_cost_, std::abs(trail_[next].cost));
      layer_.push_back(candidates_[kept.place].state);
      node_of_[candidates_[kept.place].state] = next++;
    }
    trail_.resize(first_candidate_ = next);
    if (traits_.is_observed) ids_.resize(next);
    candidates_.clear();
    if (!is_unprovable_ && floor != none) incumbent_.floor = std::max(incumbent_.floor, floor);
  }

  /// Empties the store of the states that were not kept, so that memory follows the width.
  void compact() {
    Batch& batch = scratch_->batch;
    batch.parents.clear();
    const auto first_of_layer = static_cast<NodeIndex>(trail_.size() - layer_.size());
    StateNumber kept = 0;
    for (StateNumber state = 0; state != node_of_.size(); ++state) {
      const NodeIndex node = node_of_[state];
      if (node == no_node) continue;
      batch.parents.push_back(store_.record(first_state_ + state));
      if (node >= first_of_layer) layer_[node - first_of_layer] = kept;
      node_of_[kept++] = node;
    }
    node_of_.resize(kept);
    first_state_ = store_.keep_only_parents(expander_);
  }

  [[nodiscard]] Cost dearest_allowed() const {
    const auto bound = static_cast<Cost>(search_.question.bound);
    if constexpr (std::is_integral_v<Cost>) {
      return is_unbounded_ ? none - 1 : bound;
    } else {
      return is_unbounded_ ? std::nextafter(none, 0.0) : bound + traits_.tolerance * bound;
    }
  }

  [[nodiscard]] NodeId id_of(std::size_t candidate) const {
    return traits_.is_observed ? ids_[first_candidate_ + candidate] : 0;
  }

  [[nodiscard]] Route route_to(Node node) const {
    Route route;
    for (; node.parent != no_node; node = trail_[node.parent]) route.choices.push_back(node.choice);
    std::ranges::reverse(route.choices);
    route.start = node.choice;
    return route;
  }

  static constexpr std::size_t fewest_to_compact = std::size_t{1} << 15U;

  const StoredSearch& search_;
  const PassOptions options_;
  Incumbent<Cost>& incumbent_;
  Expander& expander_ = search_.expander;
  Budget& budget_ = search_.job.budget;
  const Expander::Traits traits_ = expander_.traits();
  const bool maximises_ = search_.question.ask == Ask::longest;
  const bool is_acyclic_ = has_promises(search_);
  const bool is_guided_ = !maximises_ && (traits_.has_heuristic || traits_.has_estimate);
  const bool has_hints_ = is_guided_ || is_acyclic_ || traits_.has_estimate || traits_.has_pruners;
  const bool is_unbounded_ = search_.question.bound >= unbounded;
  /// What a move's cost is multiplied by. Under any() all paths are as good.
  const Cost sign_ = maximises_ ? -1 : search_.question.ask == Ask::shortest ? 1 : 0;
  const Cost least_step_ = maximises_ ? -none : 0;
  const Cost most_ = dearest_allowed();

  Pooled<BeamScratch<Cost>> scratch_;
  StateStore& store_ = scratch_->store;
  Buffer<Node>& trail_ = scratch_->trail;
  Buffer<NodeIndex>& node_of_ = scratch_->node_of;
  Buffer<StateNumber>& layer_ = scratch_->layer;
  Buffer<typename BeamScratch<Cost>::Candidate>& candidates_ = scratch_->candidates;
  Buffer<Ranked>& ranked_ = scratch_->ranked;
  std::unique_ptr<Dominance> dominance_;
  NodeLog log_{expander_, store_};
  std::vector<NodeId> ids_;  // Of the trail's nodes, for an observer.

  std::uint64_t first_state_ = 0;  // The store's number for the first of `node_of_`.
  NodeIndex first_candidate_ = 0;
  std::uint64_t first_serial_ = 0;  // Among the candidates of all depths.
  Depth depth_ = 0;
  Cost widest_cost_ = 0;       // The farthest from zero of any kept node.
  Cost least_dropped_ = none;  // The best bound of a state that there was no room for.
  bool is_unprovable_ = false;
  bool has_passed_ceiling_ = false;
  std::optional<Node> goal_;
  std::optional<Node> closest_;
  double nearest_ = std::numeric_limits<double>::infinity();
  Depth depth_of_nearest_ = 0;
};

}  // namespace

template <class Cost>
PassEnd beam_pass(const StoredSearch& search, const PassOptions& options,
                  Incumbent<Cost>& incumbent, Statistics& statistics) {
  return BeamPass<Cost>(search, options, incumbent).run(statistics);
}

template PassEnd beam_pass(const StoredSearch&, const PassOptions&, Incumbent<Depth>&, Statistics&);
template PassEnd beam_pass(const StoredSearch&, const PassOptions&, Incumbent<double>&,
                           Statistics&);

}  // namespace statewalk::detail
