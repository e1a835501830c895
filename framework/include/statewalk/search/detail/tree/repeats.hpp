#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/typed_expander.hpp>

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

/// How a depth-first search treats the states that it meets again.
struct RepeatPolicy {
  RepeatCheck check;
  bool may_merge;        ///< Whether symmetric states may count as one.
  Workspace* workspace;  ///< Null on a thread that has none.
  double tolerance;      ///< Within which costs tie.
  std::uint64_t modulus = 0;
};

/// The part of Repeats that needs no problem, compiled once. `Cost` is Depth or double.
template <class Cost>
class RepeatTable {
 public:
  static std::unique_ptr<RepeatTable> make(const RepeatPolicy& policy, bool cheapest,
                                           Packer& packer, const void* type, Budget& budget);
  virtual ~RepeatTable() = default;

  /// Enters the state that `put(context)` puts in the packer's batch.
  virtual std::optional<Count> enter(void (*put)(const void*), const void* context, Cost spent) = 0;
  virtual void credit(const Count& solutions) = 0;
  virtual void leave(std::size_t depth) = 0;
};

/// The states that a depth-first search has entered. With `cheapest`, only the cheapest paths are
/// solutions, so a memo also drops a state that it has met with less spent.
template <Problem P>
class Repeats {
 public:
  Repeats(const P& problem, const RepeatPolicy& policy, bool cheapest, Budget& budget)
      : packer_(problem),
        table_(RepeatTable<CostOf<P>>::make(policy, cheapest, packer_, &type_tag<P>, budget)) {}

  /// Empty if the search should go on into the node; otherwise the solutions known to lie below.
  std::optional<Count> enter(const StateOf<P>& state, CostOf<P> spent) {
    const auto put = [&] { packer_.put_only(state); };
    return table_->enter([](const void* context) { (*static_cast<decltype(&put)>(context))(); },
                         &put, spent);
  }

  /// Credits solutions to the node entered last.
  void credit(const Count& solutions) { table_->credit(solutions); }

  /// Closes the nodes at `depth` and below, whose subtrees are done.
  void leave(std::size_t depth) { table_->leave(depth); }

 private:
  TypedExpander<P> packer_;
  std::unique_ptr<RepeatTable<CostOf<P>>> table_;
};

/// Stands in for Repeats where the problem needs no table.
struct NoRepeats {
  NoRepeats(const auto& /*problem*/, const RepeatPolicy& /*policy*/, bool /*cheapest*/,
            Budget& /*budget*/) {}
};

}  // namespace statewalk::detail
