#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <statewalk/core/limits.hpp>

namespace statewalk {

/// docs/engines.md says which engine answers which question.
enum class Engine : std::uint8_t {
  automatic,
  cycle,
  dfs,
  bfs,
  ucs,
  astar,
  idastar,
  frontier,
  greedy,
  bidirectional,
  beam
};

/// How to search. Apart from `weight`, none of it changes an answer, though a limit may leave one
/// unknown.
struct Options {
  Engine engine = Engine::automatic;
  /// The pruners to use, by name. By default, all that are sound for the question.
  std::optional<std::vector<std::string>> pruners{};
  Limits limits{};
  /// Whether follow() records its path, which takes memory in proportion to its length.
  bool record_path = false;
  /// Above 1, A* multiplies the heuristic by this, and one solution of shortest() is found sooner.
  /// This alone changes an answer: the path may cost up to that many times the optimum.
  double weight = 1;
  /// Whether Engine::automatic spends time on finding good solutions early, so that a result that a
  /// limit leaves unknown has a `best`.
  bool best_so_far = false;
  /// Above 0, the beam makes one pass of this width, and Engine::automatic is the beam.
  std::size_t beam_width = 0;
};

}  // namespace statewalk
