#pragma once

#include <span>
#include <string_view>

#include <statewalk/search/options.hpp>

namespace statewalk::detail {

/// What the choice of engine depends on.
struct Shape {
  bool cost;
  bool heuristic;
  bool reverses;
  bool tree_like;
  bool backward = false;
};

struct EngineChoice {
  Engine engine;              ///< Never Engine::automatic.
  std::string_view reason{};  ///< Empty if it was asked for by name.
};

/// Throws UsageError if `asked` cannot answer.
EngineChoice choose_engine(Engine asked, const Question& question, bool lists, const Shape& shape,
                           double weight = 1);

/// The names of `--engine`, in the order of the enumeration.
std::span<const std::string_view> engine_names();

/// Whether the engine is BFS, uniform-cost search, A* or greedy search.
bool is_best_first(Engine engine);

/// Throws a UsageError saying that a plugin built only to solve has no such engine.
[[noreturn]] void fail_not_compiled(Engine engine);

/// Throws a UsageError saying that depth_first_search does not answer `ask`.
[[noreturn]] void fail_depth_first(Ask ask);

}  // namespace statewalk::detail
