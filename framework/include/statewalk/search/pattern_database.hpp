#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <statewalk/core/limits.hpp>
#include <statewalk/core/problem.hpp>
#include <statewalk/search/detail/stored/distance_search.hpp>
#include <statewalk/search/effort.hpp>

namespace statewalk {

/// A puzzle with some detail left out, played backward: a Problem with `rank` and whole costs that
/// starts at the puzzle's goals, and has a move back for each of the puzzle's moves that it can
/// tell from standing still. Its `is_goal` is not asked. It may also have
///
///     State project(const Real&) const;         // What is left of a state of the puzzle.
///     std::uint64_t entry(const State&) const;  // Where its distance is kept, if not at its rank.
///     std::uint64_t entry_count() const;        // States that share an entry keep the least.
template <class A>
concept Abstraction = Problem<A> && detail::HasRank<A> && !detail::HasRealCost<A>;

/// A table of distances for each of some abstractions, built in memory. An entry is a byte; 255
/// stands for that much or more. Every member may be called from several threads at once.
template <Abstraction A>
class PatternDatabases {
 public:
  /// Builds nothing yet.
  explicit PatternDatabases(std::vector<A> abstractions)
      : abstractions_(std::move(abstractions)),
        tables_(rank_counts(abstractions_), [this] { return searches(); }) {}

  /// For abstractions that are dear to make: `make` is not called until building starts. They have
  /// about `states` states together.
  PatternDatabases(std::uint64_t states, std::function<std::vector<A>()> make)
      : tables_(states, [this, make = std::move(make)] {
          abstractions_ = make();
          return searches();
        }) {}

  /// Builds the tables now, and says whether they are ready. A build that the time limit or the
  /// cancel flag cuts short goes on in the next call. One that runs out of memory is given up.
  bool build(const Limits& limits = {}) { return tables_.build(limits); }

  /// The same from a problem's `sharpened`, but only once the searches that asked have together
  /// generated about as many nodes as the abstractions have states. Small rounds do not count, so
  /// easy cases never pay. Building takes at most half of a search's time limit.
  bool build_if_hard(Effort& effort) { return tables_.build_if_hard(effort); }

  [[nodiscard]] bool ready() const { return tables_.ready(); }

  // The rest is for tables that are ready.

  /// The distances of abstraction `i`, by entry.
  [[nodiscard]] std::span<const std::uint8_t> table(std::size_t i) const {
    return tables_.table(i);
  }

  /// The distance from `state` to a goal as abstraction `i` sees it: a lower bound.
  [[nodiscard]] int distance(std::size_t i, const auto& state) const {
    const A& abstraction = abstractions_[i];
    return table(i)[detail::entry_of(abstraction, abstraction.project(state))];
  }

  /// The greatest of the distances: always a lower bound.
  [[nodiscard]] int max(const auto& state) const {
    int most = 0;
    for (std::size_t i = 0; i != abstractions_.size(); ++i)
      most = std::max(most, distance(i, state));
    return most;
  }

  /// Their sum: a lower bound if the abstractions together charge no move more than it costs.
  [[nodiscard]] int sum(const auto& state) const {
    int total = 0;
    for (std::size_t i = 0; i != abstractions_.size(); ++i) total += distance(i, state);
    return total;
  }

 private:
  static std::uint64_t rank_counts(const std::vector<A>& abstractions) {
    std::uint64_t total = 0;
    for (const A& abstraction : abstractions) {
      total += std::min(static_cast<std::uint64_t>(abstraction.rank_count()), unlimited - total);
    }
    return total;
  }

  [[nodiscard]] detail::DatabaseBuilder::Fillers searches() const {
    detail::DatabaseBuilder::Fillers all;
    for (const A& abstraction : abstractions_) {
      all.push_back(std::make_unique<detail::DistanceSearch<A>>(abstraction));
    }
    return all;
  }

  std::vector<A> abstractions_;
  detail::DatabaseBuilder tables_;
};

}  // namespace statewalk
