#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <statewalk/search/detail/path_sums.hpp>
#include <statewalk/search/detail/store/arena.hpp>

#include "search/stored/components.hpp"

namespace statewalk::detail {

/// A Count for each state, in a word while it fits one.
class CountColumn {
 public:
  void resize(std::size_t size) { words_.resize(size); }

  Count operator[](StateNumber state) const {
    const std::uint64_t word = words_[state];
    return word < first_big ? Count(word) : big_[word - first_big];
  }
  void set(StateNumber state, const Count& count) {
    const bool fits = count < first_big;
    words_[state] = fits ? count % first_big : first_big + big_.size();
    if (!fits) big_.push_back(count);
  }

 private:
  static constexpr std::uint64_t first_big = std::uint64_t{1} << 62U;

  Buffer<std::uint64_t> words_;
  Arena<Count> big_;
};

/// The dearest paths from each state to a goal that repeat no state: their cost and their number.
/// Under any() every move is free, so all paths tie. It is a Rule of ComponentSearch.
///
/// A path that leaves a component never comes back. So the value of the state at which it enters
/// one does not depend on what went before, and paths are tried one by one only inside it.
template <class Cost>
class PathValues {
 public:
  static constexpr Cost none = std::numeric_limits<Cost>::lowest();

  struct Value {
    Cost best = none;
    Count paths{};  ///< Only if the question counts.
  };

  /// `between_states()` says whether to go on. It is asked whenever the nodes have quadrupled.
  PathValues(ComponentSearch& search, Expander& expander, const Question& question, Budget& budget,
             std::function<bool()> between_states)
      : search_(search),
        expander_(expander),
        traits_(expander.traits()),
        question_(question),
        modulus_(modulus_of(question)),
        budget_(budget),
        between_states_(std::move(between_states)) {}

  bool enter(StateNumber state, bool is_start) {
    if (state >= best_.size()) {
      best_.resize(search_.store().size());
      if (question_.counts) paths_.resize(best_.size());
    }
    note_arrival();
    best_[state] = none;
    if (is_cut(search_.store().record(state), is_start)) return false;
    if (is_goal(state)) note_found(value_at_goal(best_[state] = 0));
    return true;
  }

  void finish(StateNumber state, MovesOut moves) {
    if (question_.counts) return set(state, value_of_leaving(state, moves));
    Cost best = best_[state];
    for (std::size_t i = 0; i != moves.to.size(); ++i) {
      const Cost rest = moves.to[i] == state ? none : best_from(moves.to[i]);
      if (rest != none) best = std::max(best, add_cost(rest, cost_of(moves, i)));
    }
    note_found({best_[state] = best});
  }

  void finish_cycle(std::span<const StateNumber> states);

  bool goes_on() {
    if (budget_.nodes() >= next_look_ && !is_over_) {
      is_over_ = !between_states_();
      next_look_ = 4 * budget_.nodes();
    }
    return !is_over_;
  }

  /// Once every state is finished: the value of the starts together.
  Value total();
  /// Passes the paths that cost `best` to `on_route`, in the order of their moves. With `ties`,
  /// those that only tie with it too. False if the budget stopped.
  bool list(Cost best, bool ties, const OnRoute& on_route);

  /// The best solution that the search so far can spell out. It spends from `spare`, and may raise
  /// the cost that is `found`.
  std::optional<Route> best_route(Budget& spare);

  /// Some solutions that exist, whenever the search ends.
  [[nodiscard]] const Value& found() const { return found_; }
  [[nodiscard]] bool has_enough() const {
    return !maximises_ && found_.best != none && reaches(found_.paths, question_.max_solutions);
  }
  /// Whether it ended at a cycle among classes of symmetric states. A path may pass through a class
  /// twice and yet repeat no state, so there the classes must not be merged.
  [[nodiscard]] bool has_merged_a_cycle() const { return has_merged_a_cycle_; }
  [[nodiscard]] bool has_tried_paths() const { return has_tried_paths_; }
  [[nodiscard]] std::uint64_t cut_by_bound() const { return cut_by_bound_; }

 private:
  /// Stands for the value of a state on a cycle, until a path enters its component there.
  static constexpr Cost untried = std::numeric_limits<Cost>::max();

  using Place = std::uint32_t;  // In `members_`.
  static constexpr Place nowhere = ~Place{0};

  /// A state on a cycle.
  struct Member {
    Value leaving;  ///< Of the paths that end here, or leave its component by their first move.
    std::size_t first_move;
    std::uint32_t moves;
    StateNumber state;
    bool is_on_path = false;
  };
  /// A move within a component.
  struct InnerMove {
    Cost cost;
    Place to;
    Choice choice;
  };

  [[nodiscard]] bool is_goal(StateNumber state) const {
    const Record record = search_.store().record(state);
    return expander_.find_goal({&record, 1}) == 0;
  }

  bool is_cut(Record record, bool is_start) {
    if (traits_.has_pruners && expander_.prunes(record, {}, is_start, 0)) return true;
    if (!traits_.has_heuristic || traits_.has_costs) return false;
    const bool is_dead = std::bit_cast<Depth>(expander_.heuristic(record)) >= unbounded;
    cut_by_bound_ += is_dead;
    return is_dead;
  }

  [[nodiscard]] Cost cost_of(CostBits bits) const {
    return !maximises_ ? 0 : traits_.has_costs ? std::bit_cast<Cost>(bits) : 1;
  }
  [[nodiscard]] Cost cost_of(MovesOut moves, std::size_t i) const {
    return cost_of(traits_.has_costs ? moves.costs[i] : CostBits{});
  }

  static Value value_at_goal(Cost best) { return {best, best == none ? 0U : 1U}; }

  Cost best_from(StateNumber state) {
    if (best_[state] == untried) [[unlikely]] {
      try_paths(state);
    }
    return best_[state];
  }

  void take_in(Value& value, Cost total, const Count& paths) const {
    if (value.best == none || dearer(total, value.best, traits_.tolerance)) {
      value.paths = paths;
    } else if (!dearer(value.best, total, traits_.tolerance)) {
      add_paths(value.paths, paths, modulus_);
    }
    value.best = std::max(value.best, total);
  }

  /// Leaves out the moves to unfinished states.
  Value value_of_leaving(StateNumber state, MovesOut moves);
  void set(StateNumber state, const Value& value);

  /// Keeps the cost of the way to the state being entered.
  void note_arrival() {
    constexpr Cost most = cost_ceiling<Cost>;
    const std::size_t depth = search_.depth();
    so_far_.resize(depth + 1);
    so_far_[depth] =
        depth == 0
            ? 0
            : std::clamp(so_far_[depth - 1] + std::clamp(cost_of(search_.last_cost()), -most, most),
                         -most, most);
  }
  /// `value` is that of the state at the end of the search's path.
  void note_found(const Value& value) {
    if (value.best == none) return;
    const Cost total = so_far_[search_.depth()] + value.best;
    if (total < found_.best || (total == found_.best && value.paths <= found_.paths)) return;
    found_ = {total, value.paths};
    is_over_ = is_over_ || has_enough();
  }

  [[nodiscard]] Place place_of(StateNumber state) const {
    return state < places_.size() ? places_[state] : nowhere;
  }
  [[nodiscard]] std::span<const InnerMove> inner_moves(const Member& member) const {
    return {inner_moves_.data() + member.first_move, member.moves};
  }
  void try_paths(StateNumber entry);

  /// Of a path that is being listed. Its costs count from where it entered the state's component.
  struct Step {
    StateNumber state;
    Choice choice;
    std::size_t depth;
    Cost so_far;
    Cost target;
  };
  bool list_from(std::vector<Step> steps, bool ties, const OnRoute& on_route, Budget& budget);

  ComponentSearch& search_;
  Expander& expander_;
  const Expander::Traits traits_;
  const Question& question_;
  const bool maximises_ = question_.ask == Ask::longest;
  const std::uint64_t modulus_;
  Budget& budget_;
  std::function<bool()> between_states_;
  std::uint64_t next_look_ = std::uint64_t{1} << 16U;
  bool is_over_ = false;

  // By state. Until one is finished, its `best_` says only whether it is a goal.
  Buffer<Cost> best_;
  CountColumn paths_;
  std::vector<Place> places_;

  std::vector<Member> members_;
  Buffer<InnerMove> inner_moves_;
  Buffer<Cost> so_far_;  // By depth.
  Value found_;
  bool has_merged_a_cycle_ = false;
  bool has_tried_paths_ = false;
  std::uint64_t cut_by_bound_ = 0;
};

}  // namespace statewalk::detail
