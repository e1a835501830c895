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
};

struct EngineChoice {
  Engine engine;              ///< Never Engine::automatic.
  std::string_view reason{};  ///< Empty if it was asked for by name.
};

/// Throws UsageError if `asked` cannot answer.
EngineChoice choose_engine(Engine asked, const Question& question, bool lists, Shape shape);

/// The names of `--engine`, in the order of the enumeration.
std::span<const std::string_view> engine_names();

/// Throws a UsageError saying that `engine` does not answer `ask`, and which engines do.
[[noreturn]] void fail_engine(Engine engine, Ask ask);

}  // namespace statewalk::detail
