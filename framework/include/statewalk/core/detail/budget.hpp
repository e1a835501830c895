#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <new>
#include <optional>
#include <string_view>
#include <type_traits>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/core/limits.hpp>

namespace statewalk::detail {

/// Thrown at a limit by work that has no result until it is whole, such as growing a table or
/// drawing a picture. Budget::completes catches it.
struct [[gnu::visibility("default")]] LimitReached : std::exception {
  explicit LimitReached(Stop reason) : stop(reason) {}
  [[nodiscard]] const char* what() const noexcept override { return "a limit was reached"; }

  Stop stop;
};

/// A cost that one thread sets and others read.
class SharedAmount {
 public:
  template <class Cost>
  void set(Cost cost) {
    if constexpr (std::is_integral_v<Cost>) {
      whole_.store(cost, std::memory_order_relaxed);
    } else {
      real_.store(cost, std::memory_order_relaxed);
    }
  }
  void reset() {
    set(none<std::int64_t>);
    set(none<double>);
  }
  [[nodiscard]] std::optional<Amount> get() const;

 private:
  template <class Number>
  static constexpr Number none = std::numeric_limits<Number>::lowest();

  std::atomic<std::int64_t> whole_ = none<std::int64_t>;
  std::atomic<double> real_ = none<double>;
};

/// What a search has settled so far. It is kept outside the search, so that it is not lost if the
/// puzzle's code never returns. Another thread may read the atomic members at any time.
struct PartialResult {
  SharedAmount bound;  ///< The optimum is at least this.
  SharedAmount best;   ///< The cost of the best solution found.
  // The most that it has been seen to hold.
  std::atomic<std::uint64_t> states = 0;
  std::atomic<std::size_t> resident_bytes = 0;
  /// Whether the search has seen a limit, so that it has only its tables left to free.
  std::atomic<bool> has_stopped = false;
  /// A count of states passes it the size of each depth, as soon as that is known.
  std::function<void(std::uint64_t states)> on_depth{};
};

/// The largest store of states that a case's searches have filled.
struct StoreUse {
  std::uint64_t states = 0;
  std::size_t bytes = 0;    ///< At the most. Memory that the states themselves own is left out.
  std::string_view form{};  ///< "keys in a hash table".
  unsigned key_bits = 0;    ///< If the states are keys.
};

/// Counts one thread's nodes and holds it to the limits. Spending is a subtraction; the clock, the
/// cancel flag and the process's memory are looked at only when a ration of nodes runs out, and
/// the ration adapts so that this happens a few thousand times a second.
class Budget {
 public:
  /// Starts the clock. Reading it is much of a tiny case's time, so unless the budget is `timed`
  /// or has a time limit, that waits until the first ration is spent. `limits` must outlive it.
  /// Earlier work may have `used` some of the time.
  explicit Budget(const Limits& limits, bool timed = true, Seconds used = {});

  /// Records generated nodes. False once the search must stop, and from then on.
  [[nodiscard]] bool spend(std::uint64_t nodes = 1) {
    ration_ -= static_cast<std::int64_t>(nodes);
    return ration_ >= 0 || renew();
  }

  /// For the statistics alone.
  void count_expanded(std::uint64_t nodes) { expanded_ += nodes; }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

  /// How many nodes a tight loop may tally by itself before it has to spend them.
  [[nodiscard]] std::int64_t ration() const { return ration_; }

  /// About how many nodes are spent between two looks at the limits.
  [[nodiscard]] std::int64_t ration_size() const { return ration_size_; }

  /// Whether nodes are so slow, or so untried, that work on this many should look at the limits
  /// after each.
  [[nodiscard]] bool outlasts_ration(std::size_t nodes) const {
    return ration_size_ <= first_ration && nodes > first_ration;
  }

  /// Looks at every limit now, for long work that generates no nodes. Costs a clock reading.
  [[nodiscard]] bool alive() { return renew(); }

  /// Whether `bytes` more would stay within the memory limit. For tables that are optional.
  [[nodiscard]] bool affords(std::size_t bytes) const;

  /// The same for a table that the search cannot do without: if not, it stops.
  [[nodiscard]] bool require(std::size_t bytes);

  void stop(Stop reason);
  /// Returns `work()`. If that meets a limit or runs out of memory, it stops the budget and returns
  /// `otherwise()`.
  auto result_of(const auto& work, const auto& otherwise) {
    try {
      return work();
    } catch (const LimitReached& limit) {
      stop(limit.stop);
    } catch (const std::bad_alloc&) {
      stop(Stop::memory);
    }
    return otherwise();
  }
  /// The same for work without a result: whether it was done.
  bool completes(const auto& work) {
    const auto done = [&] {
      work();
      return true;
    };
    return result_of(done, [] { return false; });
  }
  [[nodiscard]] std::optional<Stop> stopped() const { return stopped_; }
  [[nodiscard]] std::uint64_t nodes() const { return granted_ - ration_; }
  [[nodiscard]] bool has_node_limit() const { return max_nodes_ != unlimited; }
  [[nodiscard]] Seconds elapsed() const {
    return began_ == Clock::time_point{} ? Seconds{} : Clock::now() - began_;
  }
  [[nodiscard]] const Limits& limits() const { return *limits_; }

  /// What progress reports say is going on; empty for searching.
  void set_activity(std::string_view activity) { activity_ = activity; }

  /// From now on the search keeps `partial` up to date.
  void publish_to(PartialResult& partial) { partial_ = &partial; }
  /// Publishes that the optimum is at least `cost`. A slice or fork may be searching for something
  /// else, so there it does nothing.
  template <class Cost>
  void publish_bound(Cost cost) {
    if (partial_ != nullptr && !is_part_) partial_->bound.set(cost);
  }
  /// Likewise for the cost of a solution.
  template <class Cost>
  void publish_best(Cost cost) {
    if (partial_ != nullptr && !is_part_) partial_->best.set(cost);
  }
  /// Under `longest`, a solution's cost is both.
  template <class Cost>
  void publish_longest(Cost cost) {
    publish_bound(cost);
    publish_best(cost);
  }
  /// Notes how many states a store holds, for the reports of progress.
  void note_states(std::uint64_t states) { states_ = states; }
  void publish_depth(std::uint64_t states) const {
    if (partial_ != nullptr && partial_->on_depth) partial_->on_depth(states);
  }

  /// From now on the stores of this budget and its slices keep `use` up to date.
  void measure_stores(StoreUse& use) { store_use_ = &use; }
  /// Null if nobody has asked.
  [[nodiscard]] StoreUse* store_use() const { return store_use_; }

  /// A budget for an attempt of at most `nodes` nodes, under the same limits. Absorb it afterwards.
  [[nodiscard]] Budget slice(std::uint64_t nodes) const;

  /// A slice for a search of the same question, which so publishes what it finds.
  [[nodiscard]] Budget stand_in(std::uint64_t nodes) const;
  /// Has `other_work()` called every few milliseconds, also in slices. If that returns false, the
  /// budget stops as if it were cancelled. It must outlive the budget's use.
  void pause_for(const std::function<bool()>& other_work) { other_work_ = &other_work; }

  /// A budget for another thread, which reports no progress. Absorb it afterwards.
  [[nodiscard]] Budget fork() const;

  /// Takes over the nodes of a slice or fork, and its stop unless it only used up its own share.
  void absorb(const Budget& part);
  /// The same for a part whose stop another way of searching may escape.
  void absorb_nodes(const Budget& part);

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::int64_t first_ration = 32;

  bool renew();
  void look_around(Seconds elapsed);

  const Limits* limits_;
  Seconds used_;
  Clock::time_point began_;
  Clock::time_point renewed_;
  Clock::time_point measured_;  // When memory was last measured and progress reported.
  std::uint64_t max_nodes_;
  std::uint64_t nodes_before_ = 0;  // The parent's, for progress reports.
  std::uint64_t expanded_ = 0;
  std::uint64_t granted_;
  std::int64_t ration_;
  std::int64_t ration_size_;
  std::optional<Stop> stopped_;
  std::string_view activity_;
  PartialResult* partial_ = nullptr;
  StoreUse* store_use_ = nullptr;
  std::uint64_t states_ = 0;
  const std::function<bool()>* other_work_ = nullptr;
  bool is_part_ = false;
  bool reports_ = true;
};

// For such work. Each stops the budget and throws LimitReached.

/// Throws unless `bytes` more fit.
void require_memory(Budget& budget, std::size_t bytes);
/// Throws if a limit has been met, other than that on nodes.
void require_alive(Budget& budget);

/// The same at every 4096th of a loop's cheap steps, if there is a budget.
inline void require_alive_at(std::size_t step, Budget* budget) {
  if (step % 4096 == 4095 && budget != nullptr) require_alive(*budget);
}

/// Half of what the process may use: see `usable_bytes`.
std::size_t default_memory_limit();

inline std::size_t memory_limit(const Limits& limits) {
  return limits.memory ? *limits.memory : default_memory_limit();
}

/// Whether the process's resident memory and `more` bytes stay within `limit`.
bool fits_in_memory(std::size_t more, std::size_t limit);

}  // namespace statewalk::detail
