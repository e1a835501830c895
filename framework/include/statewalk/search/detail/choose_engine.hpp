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

/// The engine to run, never Engine::automatic. Throws UsageError if `asked` cannot answer.
Engine choose_engine(Engine asked, const Question& question, bool lists, Shape shape);

/// The names of `--engine`, in the order of the enumeration.
std::span<const std::string_view> engine_names();

/// Throws a UsageError saying that `engine` does not answer `ask`, and which engines do.
[[noreturn]] void fail_engine(Engine engine, Ask ask);

}  // namespace statewalk::detail
