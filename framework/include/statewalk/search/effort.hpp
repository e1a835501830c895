#pragma once

#include <cstdint>

#include <statewalk/core/detail/budget.hpp>

namespace statewalk {
namespace detail {
class DatabaseBuilder;
}

/// How hard a search has become. Before each round, IDA* offers it to a problem that has
///
///     std::optional<Q> sharpened(Effort&) const;
///
/// and searches the result, if there is one, in the problem's place. `Q` may be the problem's own
/// type, or any with the same starts, transitions, costs, goals and pruners, in the same order, but
/// a better heuristic. Its State may differ, say to carry indices into tables. Cases that run side
/// by side call `sharpened` at the same time. An observed search does not call it.
class Effort {
 public:
  Effort(detail::Budget& budget, std::uint64_t nodes) : budget_(budget), nodes_(nodes) {}

  /// The nodes of the last round; 0 before the first. The next round is mostly some times larger.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// False once a limit has stopped the search. Long preparations should ask every millisecond.
  [[nodiscard]] bool alive() { return budget_.alive(); }

 private:
  friend detail::DatabaseBuilder;

  detail::Budget& budget_;
  std::uint64_t nodes_;
};

}  // namespace statewalk
