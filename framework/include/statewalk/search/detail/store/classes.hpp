#pragma once

#include <utility>
#include <vector>

#include <statewalk/core/detail/marks.hpp>
#include <statewalk/core/problem.hpp>

namespace statewalk::detail {

/// The classes of a problem's states under its marks, as a problem with no moves. It serves only to
/// pack them, and has none of the problem's `rank` and `canonical`, which need not hold for them.
template <class P>
struct Classes {
  using State = StateOf<P>;
  using Transition = bool;

  std::vector<State> starts;

  [[nodiscard]] const std::vector<State>& initials() const { return starts; }
  static bool is_goal(const State& /*state*/) { return false; }
  static void transitions(const State& /*state*/, auto&& /*offer*/) {}
  static State apply(State state, bool /*move*/) { return state; }
};

template <class P>
concept HasMarks = !is_instance<P, Classes> && has_marks<StateOf<P>>();

}  // namespace statewalk::detail
