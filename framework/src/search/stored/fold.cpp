#include <string>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/stored/state_map.hpp>

#include "search/stored/components.hpp"

namespace statewalk::detail {
namespace {

std::string the_state(const std::string& text) {
  return text.empty() ? "a state" : "the state " + text;
}

struct FoldRule {
  const ComponentSearch& search;
  const FinishState& finish_state;
  const std::function<std::string(Record)>& text_of;

  static bool enter(StateNumber /*state*/, bool /*is_start*/) { return true; }
  void finish(StateNumber state, MovesOut moves) const {
    finish_state(state, search.store().record(state), moves.to);
  }
  [[noreturn]] void finish_cycle(std::span<const StateNumber> states) const {
    throw UsageError("`fold` needs states that never come round again, but " +
                     the_state(text_of(search.store().record(states.front()))) +
                     " lies on a cycle; put the steps left in the state, or offer no move back");
  }
  /// There is no need to see all of a component that may be endless.
  [[nodiscard]] bool goes_on() const {
    if (const StateNumber state = search.first_on_cycle(); state != no_state)
      finish_cycle({&state, 1});
    return true;
  }
};

}  // namespace

StoredStates fold_states(Expander& expander, Job& job, const FinishState& finish,
                         const std::function<std::string(Record)>& text_of) {
  ComponentSearch search(expander, job);
  FoldRule rule{search, finish, text_of};
  return StoredStates(search.run(rule) ? search.keep_store() : nullptr);
}

void fail_unreached(const std::string& state) {
  throw UsageError("`fold` has no value for " + the_state(state) + ", to which no start leads");
}

}  // namespace statewalk::detail
