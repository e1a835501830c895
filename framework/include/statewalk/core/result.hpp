#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/core/count.hpp>
#include <statewalk/core/limits.hpp>
#include <statewalk/core/question.hpp>

namespace statewalk {

enum class Status : std::uint8_t { solved, unsolvable, unknown };

/// How many nodes one pruner cut. An engine's own cuts, such as "repeat", are listed alike.
struct Cuts {
  std::string_view pruner;
  std::uint64_t nodes = 0;
};

struct Statistics {
  std::string_view engine{};
  std::uint64_t nodes = 0;  ///< States generated, the root and cut states included.
  Seconds time{};
  std::vector<Cuts> cuts{};    ///< In the order asked: the first pruner that objects gets the cut.
  std::string_view reason{};   ///< Why Engine::automatic chose the engine.
  std::uint64_t expanded = 0;  ///< The nodes whose transitions were asked for.
  /// Whether paths were tried one by one, because states come round again.
  bool tried_paths_on_cycles = false;

  /// Adds to the row of `pruner`, a name that must outlive these statistics.
  void add_cuts(std::string_view pruner, std::uint64_t count);
};

/// The loop that follow() ran into.
struct Loop {
  Depth prefix = 0;  ///< Steps before the first state that comes round again.
  Depth cycle = 0;   ///< Steps in one round.
};

/// What a search found, apart from the parts that have the problem's own types.
struct Outcome {
  Status status = Status::unknown;
  std::optional<Stop> stopped_by{};  ///< Set when unknown.
  Depth length = 0;                  ///< Of the solution; under follow(), of the way to a dead end.
  Count count{};                     ///< When counting or listing. If unknown, those found so far.
  std::optional<Loop> loop{};        ///< Under follow().
  std::string proof{};  ///< When unsolvable, and the engine can say more than its cuts.
  Statistics statistics{};

  [[nodiscard]] bool solved() const { return status == Status::solved; }
};

/// A start state, by its place among the problem's, and the transitions taken from it.
template <class Transition>
struct Path {
  std::size_t start = 0;
  std::vector<Transition> moves{};
};

template <class Transition, class Cost = Depth>
struct Result : Outcome {
  Path<Transition> path{};  ///< When solved, unless the question counts.
  Cost cost{};              ///< Of the solution; when counting optimal solutions, of each.

  struct Solution {
    Path<Transition> path{};
    Cost cost{};
  };

  /// When unknown, under shortest() and longest(): the optimum is at least this,
  std::optional<Cost> bound{};
  /// and at most this.
  std::optional<Cost> upper_bound{};
  /// When unknown: the best solution that was found. It is not proved to be the best there is.
  std::optional<Solution> best{};
  /// Where a beam has found none: the way to the state that its `heuristic` or `estimate` put
  /// nearest to a goal.
  std::optional<Path<Transition>> closest{};
};

}  // namespace statewalk
