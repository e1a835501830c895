#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include <statewalk/search/detail/store/expander.hpp>

#include "search/store/state_store.hpp"

namespace statewalk::detail {

/// Stored states to expand: those in `listed`, or else `count` that follow one another.
struct Parents {
  std::uint64_t first = 0;  ///< The first number, or what is added to each listed one.
  std::size_t count = 0;
  const StateNumber* listed = nullptr;

  [[nodiscard]] std::uint64_t number(std::size_t i) const {
    return first + (listed != nullptr ? listed[i] : i);
  }
};

/// A batch of successors that has been inserted into the store.
struct Successors {
  const Batch& batch;
  std::size_t first_parent;  ///< The place of the batch's first parent among the Parents.

  [[nodiscard]] std::size_t end_parent() const { return first_parent + batch.parents.size(); }
  /// How many of an Origin's bits are for the move.
  [[nodiscard]] unsigned shift() const { return batch.parents.size() > 1 ? choice_bits : 32; }
  [[nodiscard]] std::size_t parent_of(std::size_t place) const {
    return first_parent + (static_cast<std::uint64_t>(batch.origins[place]) >> shift());
  }
  [[nodiscard]] Choice choice_of(std::size_t place) const {
    const auto origin = static_cast<std::uint64_t>(batch.origins[place]);
    return static_cast<Choice>(origin & ((std::uint64_t{1} << shift()) - 1));
  }
};

/// Generates the successors of stored states and inserts them, a batch at a time.
///
/// Where there are many parents, spare cores fill batches ahead. The calling thread alone inserts
/// them, in order, so states get the same numbers on any number of threads.
class Expansion {
 public:
  /// Opens the scratch's store. One that has not been closed keeps its states.
  Expansion(Expander& expander, Scratch& scratch, KeyPayload payload, Job& job);
  ~Expansion();

  /// Inserts the start states. A state's Origin is its place among them.
  const Batch& insert_starts();

  /// Calls `consume(successors)` for all the parents in order, unless that returns false.
  template <class Consume>
  bool run(const Parents& parents, const Consume& consume) {
    if (parents.count >= fewest_for_threads && start_helpers()) {
      const auto stop = [](Expansion* self) { self->stop_helpers(); };
      const std::unique_ptr<Expansion, decltype(stop)> guard(this, stop);
      return run_by(parents, consume,
                    [&](std::size_t at) -> auto& { return next_from_helpers(parents, at); });
    }
    return run_by(parents, consume,
                  [&](std::size_t at) -> auto& { return next_alone(parents, at); });
  }

  /// For a consumer that needed only so many `nodes` of a batch: the parents of the others do not
  /// count as expanded.
  void end_after(const Successors& successors, std::size_t nodes) {
    unused_parents_ = successors.end_parent() - successors.parent_of(nodes - 1) - 1;
  }
  /// Stores the successors of one state, which count for nothing in the statistics.
  const Batch& successors_of(StateNumber state) { return next_alone({state, 1}, 0); }

  /// Fills the batch with the successors of some of the parents from place `at` on. They are not
  /// stored, and may have no keys yet.
  Successors generate(const Parents& parents, std::size_t at);

 private:
  class Helpers;

  static constexpr std::size_t fewest_for_threads = 8192;

  bool run_by(const Parents& parents, const auto& consume, const auto& next) {
    for (std::size_t at = 0; at != parents.count;) {
      const Successors successors{next(at), at};
      at = successors.end_parent();
      const bool goes_on = consume(successors);
      job_.budget.count_expanded(at - successors.first_parent - std::exchange(unused_parents_, 0));
      if (!goes_on) return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t parents_for(std::int64_t nodes) const;
  void gather(Batch& batch, const Parents& parents, std::size_t at, std::size_t most) const;
  void fill(Expander& expander) const;

  const Batch& next_alone(const Parents& parents, std::size_t at);
  bool start_helpers();
  const Batch& next_from_helpers(const Parents& parents, std::size_t at);
  void stop_helpers();

  Expander& expander_;
  StateStore& store_;
  Job& job_;
  const StateFormat format_;
  const bool is_observed_;
  std::size_t branching_ = 8;  // In the last batch, rounded up.
  std::size_t unused_parents_ = 0;
  std::unique_ptr<Helpers> helpers_;
};

}  // namespace statewalk::detail
