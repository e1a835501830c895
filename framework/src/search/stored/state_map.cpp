#include <algorithm>
#include <bit>
#include <limits>
#include <new>
#include <numeric>
#include <vector>

#include <statewalk/search/detail/stored/state_map.hpp>

#include "search/store/expansion.hpp"
#include "search/stored/best_first.hpp"
#include "search/stored/cost_column.hpp"

namespace statewalk::detail {
namespace {

template <class T>
void release(Buffer<T>& buffer) {
  Buffer<T>().swap(buffer);
}

/// The moves into each state. They are found by expanding every state twice, to count and then to
/// place them, which takes four bytes a move where a list of pairs would take twelve.
template <class Cost>
class MovesInto {
 public:
  MovesInto(Expander& expander, Scratch& scratch, Job& job)
      : has_costs_(expander.traits().has_costs) {
    Budget& budget = job.budget;
    const std::size_t states = scratch.store.size();
    Expansion expansion(expander, scratch, KeyPayload::number, job);
    const auto for_each_move = [&](const auto& visit) {
      expansion.run({0, states}, [&](const Successors& successors) {
        if (scratch.store.size() != states) fail_replay();
        for (std::size_t place = 0; place != successors.batch.size; ++place)
          visit(successors, place);
        require_alive(budget);
        return true;
      });
    };

    require_memory(budget, states * sizeof(std::uint32_t));
    first_.resize(states + 1);
    std::uint64_t moves = 0;
    for_each_move([&](const Successors& successors, std::size_t place) {
      ++first_[successors.batch.numbers[place]];
      ++moves;
    });
    if (moves > std::numeric_limits<std::uint32_t>::max()) throw LimitReached(Stop::memory);
    std::partial_sum(first_.begin(), first_.end(), first_.begin());

    require_memory(budget, moves * sizeof(StateNumber));
    sources_.resize(moves);
    if (has_costs_) costs_ = CostColumn<Cost>(moves, budget);
    for_each_move([&](const Successors& successors, std::size_t place) {
      const std::uint32_t at = --first_[successors.batch.numbers[place]];
      if (at >= moves) fail_replay();
      sources_[at] = static_cast<StateNumber>(successors.parent_of(place));
      if (has_costs_) costs_.set(at, std::bit_cast<Cost>(successors.batch.costs[place]));
    });
  }

  /// Calls `visit(source, cost)`.
  void for_each(StateNumber state, const auto& visit) const {
    for (std::uint32_t at = first_[state]; at != first_[state + 1]; ++at) {
      visit(sources_[at], has_costs_ ? costs_[at] : 1);
    }
  }

 private:
  bool has_costs_;
  std::vector<std::uint32_t> first_;  // By state.
  Buffer<StateNumber> sources_;
  CostColumn<Cost> costs_;
};

template <class Cost>
class StoredMap final : public StateMap<Cost> {
  using Number = typename StateMap<Cost>::Number;

 public:
  /// Keeps what the search found, in less memory.
  StoredMap(std::shared_ptr<BestFirstScratch<Cost>> found, Budget& budget)
      : scratch_(std::move(found)), store_(scratch_->store), from_start_(store_.size(), budget) {
    release(scratch_->is_open);
    scratch_->open = {};
    for (Number state = 0; state != stored(); ++state) {
      require_alive_at(state, &budget);
      if (scratch_->costs[state] == std::numeric_limits<Cost>::max()) continue;
      from_start_.set(state, scratch_->costs[state]);
      ++within_bound_;
    }
    release(scratch_->costs);
    std::ranges::transform(scratch_->links, parents_.append(stored()), &Link::parent);
    release(scratch_->links);
  }

  /// Dijkstra's algorithm from the goals, against the moves.
  void find_way_back(Expander& expander, Job& job) {
    const MovesInto<Cost> moves(expander, *scratch_, job);
    to_goal_ = CostColumn<Cost>(stored(), job.budget);
    OpenList open;
    open.reset(job.budget);
    const std::span<const Record> records = store_.records(0, stored());
    for (Number goal = 0;
         (goal += static_cast<Number>(expander.find_goal(records.subspan(goal)))) != stored();
         ++goal) {
      to_goal_.set(goal, 0);
      open.push(OpenList::entry(Cost{0}, Cost{0}, goal));
      optimum_ = std::min(optimum_, from_start_[goal]);
    }
    std::vector<bool> is_closed(stored());
    std::size_t closed = 0;
    for (Buffer<StateNumber> wave; !open.empty(); wave.clear()) {
      open.pop_least(wave);
      for (const StateNumber state : wave) {
        if (is_closed[state]) continue;
        is_closed[state] = true;
        require_alive_at(closed++, &job.budget);
        const Cost rest = to_goal_[state];
        moves.for_each(state, [&](StateNumber source, Cost step) {
          if (is_closed[source] || (std::is_floating_point_v<Cost> && step == endless_cost<Cost>))
            return;
          const Cost total = add_cost(rest, step);
          if (total >= to_goal_[source]) return;
          to_goal_.set(source, total);
          open.push(OpenList::entry(total, Cost{0}, source));
        });
      }
    }
  }

  [[nodiscard]] const StoredStates& states() const override { return states_; }
  [[nodiscard]] std::size_t within_bound() const override { return within_bound_; }
  [[nodiscard]] Cost from_start(Number state) const override { return from_start_[state]; }
  [[nodiscard]] Number parent(Number state) const override { return parents_[state]; }
  [[nodiscard]] Cost to_goal(Number state) const override { return to_goal_[state]; }
  [[nodiscard]] Cost optimum() const override { return optimum_; }

 private:
  [[nodiscard]] Number stored() const { return static_cast<Number>(store_.size()); }

  std::shared_ptr<BestFirstScratch<Cost>> scratch_;
  const StateStore& store_;
  const StoredStates states_{{scratch_, &store_}};
  CostColumn<Cost> from_start_;
  Buffer<StateNumber> parents_;
  std::size_t within_bound_ = 0;
  CostColumn<Cost> to_goal_;
  Cost optimum_ = endless_cost<Cost>;
};

}  // namespace

template <class Cost>
std::unique_ptr<StateMap<Cost>> map_states(Expander& expander, Depth bound, bool with_way_back,
                                           Job& job) {
  auto found = reach_everything<Cost>(expander, bound, job);
  if (!found) return nullptr;
  auto map = std::make_unique<StoredMap<Cost>>(std::move(found), job.budget);
  if (with_way_back) map->find_way_back(expander, job);
  if (job.budget.stopped()) return nullptr;
  return map;
}

template std::unique_ptr<StateMap<Depth>> map_states(Expander&, Depth, bool, Job&);
template std::unique_ptr<StateMap<double>> map_states(Expander&, Depth, bool, Job&);

}  // namespace statewalk::detail
