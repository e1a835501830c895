#pragma once

// Makes a Problem of a puzzle that has `next` and no `answer`. Unlike a View it derives from the
// puzzle, and so keeps its members about cases and pictures.

#include <type_traits>
#include <utility>

#include <statewalk/core/detail/view.hpp>

namespace statewalk::detail {

STATEWALK_DETAIL_NAME(is_goal)
STATEWALK_DETAIL_NAME(question)
STATEWALK_DETAIL_NAME(answer)

// Each of these adds a member, and is left out where that would hide one of the author's.

template <class P>
struct WithCostOfNext : P {
  auto cost(const StateOf<P>& state, NextMove /*move*/) const { return P::cost(state); }
};

template <class P>
struct WithoutGoal : P {
  static bool is_goal(const StateOf<P>& /*state*/) { return false; }
};

template <class P>
struct Followed : P {
  static Question question() { return follow(); }
};

template <class P>
struct WithNextMove : P {
  using RulesWithNext = P;
  using Transition = NextMove;

  static void transitions(const StateOf<P>& /*state*/, auto&& offer) { offer(NextMove{}); }
  [[nodiscard]] StateOf<P> apply(StateOf<P> state, NextMove /*move*/) const {
    return P::next(std::move(state));
  }
};

template <bool Adds, template <class> class With, class P>
auto with_if(P puzzle) {
  if constexpr (Adds) {
    return With<P>{std::move(puzzle)};
  } else {
    return puzzle;
  }
}

/// Returns `read()`, with those members if it is such a puzzle.
auto completed(const auto& read) {
  using P = decltype(read());
  if constexpr (!OneMoveRules<P>) {  // NOLINT(bugprone-branch-clone): the next needs a class.
    return read();
  } else if constexpr (declared<Named_answer, P>() != Declared::no) {
    return read();
  } else {
    constexpr bool lacks_goal = declared<Named_is_goal, P>() == Declared::no;
    constexpr bool lacks_question = declared<Named_question, P>() == Declared::no;
    auto costed = with_if<HasCostOfNext<P>, WithCostOfNext>(read());
    auto ended = with_if<lacks_goal, WithoutGoal>(std::move(costed));
    auto asked = with_if<lacks_question, Followed>(std::move(ended));
    return WithNextMove<decltype(asked)>{std::move(asked)};
  }
}

}  // namespace statewalk::detail
