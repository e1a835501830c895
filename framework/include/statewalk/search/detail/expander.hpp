#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <statewalk/core/detail/rules.hpp>
#include <statewalk/search/detail/visited.hpp>

namespace statewalk::detail {

/// Generates successors somewhat before they are looked up, so that the cache misses of a large
/// table overlap instead of following one another.
template <Problem P>
class Expander {
 public:
  struct Child {
    Child(const P& problem, const StateOf<P>& parent, const TransitionOf<P>& made)
        : state(successor(problem, parent, made)), move(made) {}

    StateOf<P> state;
    TransitionOf<P> move;
    std::uint64_t key = 0;  ///< For Visited.
  };

  Expander(const P& problem, Visited<P>& visited) : problem_(problem), visited_(visited) {}

  /// The successors of a stored state, valid until the next call.
  std::span<Child> children_of(std::size_t parent) {
    begin_batch();
    generate(parent);
    return children_;
  }

  /// Calls `visit(parent, children)` for each stored state of the range, until that returns false.
  template <class Visit>
  bool expand(std::size_t first, std::size_t last, Visit visit) {
    while (first != last) {
      // A small table is in the cache, and a small search would feel the work done in vain.
      const std::size_t most = std::min(visited_.size() < 4096 ? 1 : most_parents, last - first);
      std::array<std::size_t, most_parents> ends;
      std::size_t parents = 0;
      for (begin_batch(); parents != most && children_.size() < enough_children; ++parents) {
        generate(first + parents);
        ends[parents] = children_.size();
      }
      for (std::size_t i = 0, begin = 0; i != parents; begin = ends[i++]) {
        if (!visit(first++, std::span(children_.data() + begin, ends[i] - begin))) return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t most_parents = 16;
  static constexpr std::size_t enough_children = 32;

  void begin_batch() {
    children_.clear();
    visited_.reconsider();
  }

  void generate(std::size_t parent) {
    const StateOf<P>& state = visited_[parent];
    for_each_transition(problem_, state, [&](const TransitionOf<P>& move) {
      Child& child = children_.emplace_back(problem_, state, move);
      child.key = visited_.key_of(child.state);
    });
  }

  const P& problem_;
  Visited<P>& visited_;
  std::vector<Child> children_;
};

}  // namespace statewalk::detail
