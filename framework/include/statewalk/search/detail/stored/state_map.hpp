#pragma once

// What `distances`, `explore` and `fold` find, without the problem's types.

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include <statewalk/search/detail/store/expander.hpp>
#include <statewalk/search/detail/store/stored_states.hpp>

namespace statewalk::detail {

/// States by their numbers in a store. `Cost` is Depth or double; a cost that does not exist is
/// `endless_cost`. Threads may read it at once.
template <class Cost>
class StateMap {
 public:
  using Number = StoredStates::Number;
  static constexpr Number none = StoredStates::none;

  virtual ~StateMap() = default;

  /// Under a bound, some of them lie beyond it.
  [[nodiscard]] virtual const StoredStates& states() const = 0;
  [[nodiscard]] virtual std::size_t within_bound() const = 0;

  [[nodiscard]] virtual Cost from_start(Number state) const = 0;
  /// The state before this one on a cheapest path; `none` for a start.
  [[nodiscard]] virtual Number parent(Number state) const = 0;

  // Only with the way back.
  [[nodiscard]] virtual Cost to_goal(Number state) const = 0;
  [[nodiscard]] virtual Cost optimum() const = 0;
};

/// Null if the budget stops it. The expander must outlive the map.
template <class Cost>
std::unique_ptr<StateMap<Cost>> map_states(Expander& expander, Depth bound, bool with_way_back,
                                           Job& job);

/// Passes each state that exactly `steps` transitions can end in to `take`, unless the budget
/// stops.
void visit_last_layer(Expander& expander, Depth steps, Job& job,
                      const std::function<void(Record)>& take);

/// Is given a state's number and record, and the numbers of its successors.
using FinishState =
    std::function<void(StoredStates::Number, Record, std::span<const StoredStates::Number>)>;

/// Finishes each state after its successors. Returns no states if the budget stops it. Throws
/// UsageError at a cycle.
StoredStates fold_states(Expander& expander, Job& job, const FinishState& finish,
                         const std::function<std::string(Record)>& text_of);
[[noreturn]] void fail_unreached(const std::string& state);

}  // namespace statewalk::detail
