// Breadth-first search and the count of states, over a SharedSweep.

#include <algorithm>
#include <limits>
#include <optional>
#include <string>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/network_cluster.hpp>
#include <statewalk/search/detail/path_sums.hpp>

#include "search/cluster/shared_sweep.hpp"
#include "search/stored/node_log.hpp"

namespace statewalk::detail {
namespace {

void append_number(std::uint64_t number, Message& message) {
  message.end_at(write_number(number, message.room_for(longest_number)));
}

/// A count goes as its number or, if it is too large, as this and then its digits.
constexpr std::uint64_t large_count = std::numeric_limits<std::int64_t>::max();

void append_count(const Count& count, Message& message) {
  if (count < large_count) return append_number(count % large_count, message);
  const std::string digits = count.to_string();
  append_number(large_count, message);
  append_number(digits.size(), message);
  append_text(digits, message);
}

Count read_count(const Byte* in) {
  if (const std::uint64_t number = read_number(in); number != large_count) return number;
  const std::size_t digits = read_number(in);
  return Count::from_string(text_in({in, digits}));
}

/// How a state was first reached, in one word.
struct Link {
  static constexpr unsigned state_bits = 40;
  static constexpr unsigned move_bits = 64 - state_bits;

  /// Its number in its store times the ranks, plus its rank. For a start, its place among them.
  std::uint64_t parent : state_bits;
  std::uint64_t choice : move_bits;

  static Link of(std::uint64_t parent, std::uint64_t choice) {
    constexpr std::uint64_t last_parent = unlimited >> move_bits;
    constexpr std::uint64_t last_choice = unlimited >> state_bits;
    if (parent > last_parent) throw LimitReached(Stop::memory);
    if (choice > last_choice) throw UsageError("a state has too many moves for a shared search");
    return {parent & last_parent, choice & last_choice};
  }
};

/// Each state travels with its parent and move or, for a count, with the number of its paths.
class SharedBreadthFirst {
 public:
  SharedBreadthFirst(Network& network, const StoredSearch& search)
      : network_(network),
        expander_(search.expander),
        question_(search.question),
        budget_(search.job.budget),
        sweep_(network, expander_, question_.counts ? KeyPayload::number : KeyPayload::none,
               search.job,
               {[this](std::uint64_t parent, Choice choice, Message& tag) {
                  write_tag(parent, choice, tag);
                },
                [this](const SharedSweep::Arrivals& arrivals) { return adopt(arrivals); }}),
        log_(expander_, sweep_.store()) {
    expander_.merges = true;
  }

  Found run() {
    SharedSweep::Layer layer = sweep_.start();
    for (; layer.goes_on() && !counts_goals() && depth_ < question_.bound;) layer = advance();

    Found found;
    found.statistics = statistics();
    if (layer.is_stopped && !layer.is_answered) {
      if (question_.ask == Ask::shortest) found.bound = depth_;
    } else if (layer.is_answered || counts_goals()) {
      found.status = Status::solved;
      if (question_.counts) {
        found.count = capped(count_solutions(), question_.max_solutions);
        found.cost = found.length = depth_;
      } else {
        found.route = trace();
      }
    } else {
      found.status = Status::unsolvable;
    }
    return found;
  }

  std::vector<RankLoad> finish() { return sweep_.finish(); }

 private:
  SharedSweep::Layer advance() {
    ++depth_;
    if (question_.ask == Ask::shortest) budget_.publish_bound(depth_);
    Parents parents = sweep_.share();
    first_parent_ = parents.first;
    parent_ways_ = std::exchange(ways_, {});
    const std::vector<StateNumber> listed = std::exchange(survivors_, {});
    if (has_pruners_) parents = {parents.first, listed.size(), listed.data()};
    return sweep_.advance(parents);
  }

  void write_tag(std::uint64_t parent, Choice choice, Message& tag) const {
    if (question_.counts)
      return append_count(depth_ == 0 ? 1 : parent_ways_[parent - first_parent_], tag);
    append_number(parent, tag);
    append_number(choice, tag);
  }

  [[nodiscard]] Link read_link(const Byte* tag, std::size_t sender) const {
    const std::uint64_t parent = read_number(tag);
    const std::uint64_t choice = read_number(tag);
    return depth_ == 0 ? Link::of(choice, 0) : Link::of(parent * network_.ranks + sender, choice);
  }

  /// True at a goal, unless the rest of its layer may hold more paths to count.
  bool adopt(const SharedSweep::Arrivals& arrivals) {
    const Batch& batch = arrivals.batch;
    log_.count_repeats(batch.size - batch.fresh.size());
    std::uint64_t state = sweep_.store().size() - batch.fresh.size();
    for (const std::uint32_t place : batch.fresh) {
      if (!question_.counts) links_.push_back(read_link(arrivals.tags[place], arrivals.sender));
      meet(state++);
      if (!question_.counts && !goals_.empty()) return true;
    }
    if (question_.counts) count_ways(arrivals);
    return false;
  }

  void meet(std::uint64_t state) {
    if (depth_ > question_.bound) return log_.cut_by_bound(0);
    const Record record = sweep_.store().record(state);
    if (has_pruners_) {
      if (budget_.outlasts_ration(unlimited)) require_alive(budget_);
      if (expander_.prunes(record, {0, question_.bound - depth_}, depth_ == 0, 0)) return;
      survivors_.push_back(static_cast<StateNumber>(state - sweep_.share().first));
    }
    if (expander_.find_goal({&record, 1}) == 0) goals_.push_back(state);
  }

  void count_ways(const SharedSweep::Arrivals& arrivals) {
    const Parents share = sweep_.share();
    ways_.resize(share.count);
    for (std::size_t place = 0; place != arrivals.batch.size; ++place) {
      const StateNumber state = arrivals.batch.numbers[place];
      if (state < share.first) continue;
      add_paths(ways_[state - share.first], read_count(arrivals.tags[place]),
                modulus_of(question_));
    }
  }

  // All ranks call each of the rest together.

  bool counts_goals() {
    return question_.counts && std::ranges::max(network_.gather(goals_.size())) != 0;
  }

  /// Only rank 0 gets the sum.
  Count count_solutions() {
    Count own;
    for (const std::uint64_t goal : goals_)
      add_paths(own, ways_[goal - sweep_.share().first], modulus_of(question_));
    Count sum;
    for (const std::string& digits : network_.collect(own.to_string()))
      add_paths(sum, Count::from_string(digits), modulus_of(question_));
    return sum;
  }

  /// Follows the links back from a goal. At each step, the owner of the state tells the others.
  Route trace() {
    const std::size_t ranks = network_.ranks;
    const std::uint64_t goal = goals_.empty() ? unlimited : goals_.front() * ranks + network_.rank;
    std::uint64_t state = std::ranges::min(network_.gather(goal));
    Route route{0, std::vector<Choice>(depth_)};
    for (Depth depth = depth_; depth >= 0; --depth) {
      const std::size_t owner = state % ranks;
      const Link link =
          network_.gather(owner == network_.rank ? links_[state / ranks] : Link{})[owner];
      if (depth != 0) route.choices[depth - 1] = link.choice;
      state = link.parent;
    }
    route.start = state;
    return route;
  }

  Statistics statistics() {
    Statistics own;
    log_.report(own);
    own.add_cuts(bound_cut, 0);  // So that every rank has the same rows.
    Statistics all{.engine = "bfs"};
    for (const Cuts& row : own.cuts) {
      for (const std::uint64_t nodes : network_.gather(row.nodes)) {
        if (nodes != 0 || row.pruner != bound_cut) all.add_cuts(row.pruner, nodes);
      }
    }
    return all;
  }

  Network& network_;
  Expander& expander_;
  const bool has_pruners_ = expander_.traits().has_pruners;
  const Question& question_;
  Budget& budget_;
  SharedSweep sweep_;
  NodeLog log_;
  Depth depth_ = 0;  // Of the layer being filled.

  // These are of this rank's states alone.
  Buffer<Link> links_;
  std::vector<std::uint64_t> goals_;
  std::vector<StateNumber> survivors_;  // Of the layer, from its first state: those not cut.
  std::vector<Count> ways_;             // The shortest paths to each state of the layer,
  std::vector<Count> parent_ways_;      // and of the one before,
  std::uint64_t first_parent_ = 0;      // which begins here.
};

}  // namespace

Found NetworkCluster::breadth_first(const StoredSearch& search) {
  SharedBreadthFirst engine(network_, search);
  Found found = engine.run();
  loads_ = engine.finish();
  return network_.rank == 0 ? found : Found{};
}

std::vector<std::uint64_t> NetworkCluster::count_layers(Expander& expander, Depth bound, Job& job,
                                                        const OnLayer& on_layer) {
  std::vector<std::uint64_t> layers;
  SharedSweep sweep(network_, expander, KeyPayload::none, job, {});
  for (SharedSweep::Layer layer = sweep.start(); layer.goes_on() && bound >= 0; --bound) {
    layers.push_back(layer.states);
    job.budget.publish_depth(layer.states);
    const Parents share = sweep.share();
    if (on_layer) on_layer(sweep.store().records(share.first, share.count));
    if (bound > 0) layer = sweep.advance(share);
  }
  loads_ = sweep.finish();
  return layers;
}

}  // namespace statewalk::detail
