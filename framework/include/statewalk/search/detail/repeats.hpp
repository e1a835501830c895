#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/problem.hpp>
#include <statewalk/search/detail/arena.hpp>

namespace statewalk::detail {

/// What depth-first search may do about a state that it meets again. Each is sound only for some
/// questions.
enum class RepeatCheck : std::uint8_t {
  /// Drop it if it is on the current path: for questions about paths that repeat no state.
  on_path,
  /// Drop it if it was entered before, no deeper: for one solution of at_most.
  no_deeper,
  /// Drop it if it was entered before at all: for one solution of any.
  ever,
  /// Reuse the number of solutions below the same state with the same amount spent.
  memo,
  /// The same, but only where that number is zero, so that the others can be listed.
  failures,
};

/// Keeps the states of a RepeatTable, which refers to them by index and so needs no state type.
class StateStore {
 public:
  /// Whether the state at `place` equals the one being entered.
  [[nodiscard]] virtual bool holds_entering(std::size_t place) const = 0;
  /// Puts the state being entered at `place`, which is a used one or the next.
  virtual void keep_entering(std::size_t place) = 0;

 protected:
  ~StateStore() = default;
};

/// The part of Repeats that needs no problem, compiled once. `Cost` is Depth or double.
template <class Cost>
class RepeatTable {
 public:
  static std::unique_ptr<RepeatTable> make(RepeatCheck check, bool cheapest, StateStore& store,
                                           std::size_t state_bytes);
  virtual ~RepeatTable() = default;

  virtual std::optional<Count> enter(std::size_t hash, Cost spent, Budget& budget) = 0;
  virtual void credit(const Count& solutions) = 0;
  virtual void leave(std::size_t depth) = 0;
};

/// The states that a depth-first search has entered. With `cheapest`, only the cheapest paths are
/// solutions, so a memo also drops a state that it has met with less spent.
template <Problem P>
class Repeats final : StateStore {
 public:
  Repeats(RepeatCheck check, bool cheapest)
      : table_(RepeatTable<CostOf<P>>::make(check, cheapest, *this, sizeof(StateOf<P>))) {}

  /// Empty if the search should go on into the node; otherwise the solutions known to lie below.
  std::optional<Count> enter(const StateOf<P>& state, CostOf<P> spent, Budget& budget) {
    entering_ = &state;
    return table_->enter(Hash{}(state), spent, budget);
  }

  /// Credits solutions to the node entered last.
  void credit(const Count& solutions) { table_->credit(solutions); }

  /// Closes the nodes at `depth` and below, whose subtrees are done.
  void leave(std::size_t depth) { table_->leave(depth); }

 private:
  [[nodiscard]] bool holds_entering(std::size_t place) const override {
    return Equal{}(states_[place], *entering_);
  }
  void keep_entering(std::size_t place) override {
    if (place == states_.size()) {
      states_.push_back(*entering_);
    } else {
      states_[place] = *entering_;
    }
  }

  Arena<StateOf<P>> states_;
  const StateOf<P>* entering_ = nullptr;
  std::unique_ptr<RepeatTable<CostOf<P>>> table_;
};

/// Stands in for Repeats where the problem needs no table.
struct NoRepeats {
  NoRepeats(RepeatCheck /*check*/, bool /*cheapest*/) {}
};

}  // namespace statewalk::detail
