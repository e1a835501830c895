#include <algorithm>
#include <optional>
#include <vector>

#include <statewalk/search/detail/cluster.hpp>
#include <statewalk/search/detail/store/arena.hpp>

#include "search/stored/dominance.hpp"
#include "search/stored/node_log.hpp"
#include "search/stored/path_counter.hpp"

namespace statewalk::detail {
namespace {

/// How each state was first reached, in four bytes a state.
class ParentLog {
 public:
  void clear() {
    origins_.clear();
    runs_.clear();
  }

  /// Returns room for the origins of the next `count` states. Each has `shift` bits for its move,
  /// and counts its parent from `first_parent`. Start states come first, and need no run.
  Origin* add_run(std::size_t count, std::uint64_t first_parent, unsigned shift) {
    runs_.push_back({origins_.size(), first_parent, shift});
    return origins_.append(count);
  }
  void add_start(Origin origin) { origins_.push_back(origin); }

  [[nodiscard]] Route route_to(std::uint64_t state, Depth length) const {
    Route route{0, std::vector<Choice>(length)};
    const Run* run = runs_.end();
    while (length != 0) {
      while ((--run)->first_state > state) {
      }
      const auto origin = static_cast<std::uint64_t>(origins_[state]);
      route.choices[--length] =
          static_cast<Choice>(origin & ((std::uint64_t{1} << run->shift) - 1));
      state = run->first_parent + (origin >> run->shift);
    }
    route.start = static_cast<std::size_t>(origins_[state]);
    return route;
  }

 private:
  struct Run {
    std::uint64_t first_state;
    std::uint64_t first_parent;
    unsigned shift;
  };

  Buffer<Origin> origins_;
  Buffer<Run> runs_;
};

struct BfsScratch : Scratch {
  ParentLog parent_log;
  Buffer<StateNumber> layer;  // With pruners or marks: the states of a layer that were not cut,
  Buffer<StateNumber> next;   // counted from its first state.
};

/// States are stored in the order of discovery, so a layer is a range of numbers and there is no
/// queue. A state is tested as it is generated, which spares the last and largest layer.
class BreadthFirst {
 public:
  explicit BreadthFirst(const StoredSearch& search)
      : expander_(search.expander),
        traits_(expander_.traits()),
        question_(search.question),
        job_(search.job),
        depth_first_(search.depth_first),
        dominance_(Dominance::of(search)),
        scratch_(&job_.workspace, traits_.type),
        store_(scratch_->store),
        log_(expander_, store_) {
    expander_.merges = !traits_.is_observed;
  }

  Found run() {
    Found found;
    found.statistics.engine = "bfs";
    bool finished = false;
    const bool is_intact = job_.budget.completes([&] { finished = search(); });
    if (question_.counts) found.count = capped(solutions_, question_.max_solutions);
    if (!finished) {
      found.gave_way = gave_way_;
      if (question_.ask == Ask::shortest) found.bound = depth_;
    } else if (goal_) {
      found.route = scratch_->parent_log.route_to(*goal_, depth_);
    } else {
      found.status = Status::unsolvable;
    }
    log_.report(found.statistics);
    if (is_intact) scratch_.give_back();
    return found;
  }

 private:
  static constexpr std::uint64_t first_turn = 1U << 14U;

  /// False if the budget stopped it, or depth-first search has the answer.
  bool search() {
    Expansion expansion(expander_, *scratch_,
                        question_.counts ? KeyPayload::number : KeyPayload::none, job_);
    scratch_->parent_log.clear();
    scratch_->next.clear();
    bool alive = job_.budget.spend(adopt_each({expansion.insert_starts(), 0}, nullptr));
    const bool is_plain = !sifts_ && !traits_.is_observed && !question_.counts;
    while (alive && !goal_ && layer_ != store_.size() && depth_ < question_.bound) {
      ++depth_;
      if (question_.ask == Ask::shortest) job_.budget.publish_bound(depth_);
      Parents parents{layer_, store_.size() - layer_};
      layer_ = store_.size();
      if (sifts_) {
        if (dominance_) drop_displaced(parents.first);
        scratch_->layer.swap(scratch_->next);
        scratch_->next.clear();
        parents = {parents.first, scratch_->layer.size(), scratch_->layer.data()};
      }
      if (question_.counts) ways_.release_before(parents.first);
      alive = expansion.run(parents, [&](const Successors& successors) {
        const std::size_t nodes =
            is_plain ? adopt_all(successors, parents) : adopt_each(successors, &parents);
        if (is_answered()) expansion.end_after(successors, nodes);
        if (!question_.counts) store_.drop_before(parents.number(successors.first_parent));
        return job_.budget.spend(nodes) && !is_answered();
      });
      gave_way_ = alive && depth_first_ && !goal_ && give_turn();
      if (gave_way_) return false;
    }
    return alive || is_answered();
  }

  /// Takes in a batch where only its new states matter. Returns the number of nodes.
  std::size_t adopt_all(const Successors& successors, const Parents& parents) {
    const Batch& batch = successors.batch;
    const std::size_t count = batch.fresh.size();
    const std::uint64_t first = store_.size() - count;
    Origin* origin = scratch_->parent_log.add_run(count, parents.number(successors.first_parent),
                                                  successors.shift());
    for (const std::uint32_t place : batch.fresh) *origin++ = batch.origins[place];
    const std::size_t before_goal = expander_.find_goal(store_.records(first, count));
    if (before_goal == count) {
      log_.count_repeats(batch.size - count);
      return batch.size;
    }
    goal_ = first + before_goal;
    log_.count_repeats(batch.fresh[before_goal] - before_goal);
    return batch.fresh[before_goal] + 1;
  }

  /// Takes in a batch node by node. Without `parents`, it holds the start states.
  std::size_t adopt_each(const Successors& successors, const Parents* parents) {
    const Batch& batch = successors.batch;
    const std::uint32_t* fresh = batch.fresh.begin();
    std::uint64_t state = store_.size() - batch.fresh.size();
    if (parents != nullptr) log_.enter(parents->number(successors.first_parent));
    if (dominance_) dominance_->classify(store_.records(state, batch.fresh.size()));
    first_classified_ = state;
    std::size_t place = 0;
    const bool is_slow = traits_.has_pruners && job_.budget.outlasts_ration(batch.size);
    for (; place != batch.size && !is_answered(); ++place) {
      if (is_slow) require_alive(job_.budget);
      std::optional<std::uint64_t> parent;
      if (parents != nullptr) parent = parents->number(successors.parent_of(place));
      const Choice choice = successors.choice_of(place);
      const NodeId node = parent ? log_.successor(*parent, choice) : log_.start(choice);
      if (fresh != batch.fresh.end() && *fresh == place) {
        ++fresh;
        if (parent) {
          *scratch_->parent_log.add_run(1, *parent, 32) = Origin{choice};
        } else {
          scratch_->parent_log.add_start(Origin{choice});
        }
        meet(state++, node, !parent);
      } else {
        log_.cut_as_repeat(node);
      }
      if (question_.counts && batch.numbers[place] >= layer_)
        count_ways(parent, batch.numbers[place]);
    }
    return place;
  }

  void meet(std::uint64_t state, NodeId node, bool is_start) {
    const Record record = store_.record(state);
    if (question_.counts) ways_.push_back({});
    if (depth_ > question_.bound) return log_.cut_by_bound(node);
    if (dominance_ && is_dominated(state)) return log_.cut_as_dominated(node);
    if (traits_.has_pruners &&
        expander_.prunes(record, {0, question_.bound - depth_}, is_start, node))
      return;
    if (sifts_) scratch_->next.push_back(static_cast<StateNumber>(state - layer_));
    log_.keep(node, state);
    if (expander_.find_goal({&record, 1}) != 0) return;
    log_.enter(state);
    log_.goal(state);
    if (question_.counts) ways_[state].is_goal = true;
    if (!goal_) goal_ = state;
  }

  /// Only a state of its own layer can be displaced by it.
  bool is_dominated(std::uint64_t state) {
    const auto displace = [&](std::uint64_t worse) { displaced_.push_back(worse); };
    return !dominance_->admit(state - first_classified_, state, merit_of(depth_, false), displace);
  }

  /// From the layer that begins at `first`, and is about to be expanded.
  void drop_displaced(std::uint64_t first) {
    std::ranges::sort(displaced_);
    const auto is_displaced = [&](StateNumber place) {
      const bool found = std::ranges::binary_search(displaced_, first + place);
      if (found) log_.cut_as_dominated(log_.node_of(first + place));
      return found;
    };
    scratch_->next.end_at(std::ranges::remove_if(scratch_->next, is_displaced).begin());
    displaced_.clear();
  }

  /// Each shortest path to `parent` makes one more to `child`.
  void count_ways(std::optional<std::uint64_t> parent, StateNumber child) {
    const Count more = parent ? ways_[*parent].count : 1;
    add_paths(ways_[child].count, more, modulus_of(question_));
    if (ways_[child].is_goal) add_paths(solutions_, more, modulus_of(question_));
  }

  [[nodiscard]] bool is_answered() const {
    return goal_ && (!question_.counts || reaches(solutions_, question_.max_solutions));
  }

  /// Depth-first search gets a turn each time that the states have doubled. While the last layer
  /// holds many of them, the search is growing exponentially and may never end, so the turn is
  /// long. Otherwise it is unlikely to be better, and its nodes cost several of ours.
  bool give_turn() {
    if (store_.size() < next_turn_) return false;
    next_turn_ = 2 * store_.size();
    const bool explodes = store_.size() - layer_ >= store_.size() / 4;
    return depth_first_(job_.budget, explodes ? store_.size() / 2 : store_.size() / 32);
  }

  struct Ways {
    Count count;
    bool is_goal = false;
  };

  Expander& expander_;
  const Expander::Traits traits_;
  const Question& question_;
  Job& job_;
  const DepthFirstTurn& depth_first_;
  const std::unique_ptr<Dominance> dominance_;
  const bool sifts_ = traits_.has_pruners || dominance_;
  std::uint64_t first_classified_ = 0;
  std::vector<std::uint64_t> displaced_;
  Pooled<BfsScratch> scratch_;
  StateStore& store_;
  NodeLog log_;
  Depth depth_ = 0;          // Of the layer being generated,
  std::uint64_t layer_ = 0;  // which begins here.
  std::optional<std::uint64_t> goal_;
  std::uint64_t next_turn_ = first_turn;
  bool gave_way_ = false;
  Arena<Ways> ways_;  // When counting: the shortest paths to each state of the last two layers.
  Count solutions_;
};

}  // namespace

Found breadth_first(const StoredSearch& search) {
  if (search.job.cluster != nullptr) return search.job.cluster->breadth_first(search);
  // Only the best-first loop keeps every best move, as a listing needs.
  return search.on_route ? best_first(search) : BreadthFirst(search).run();
}

}  // namespace statewalk::detail
