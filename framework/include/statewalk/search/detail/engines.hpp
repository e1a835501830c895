#pragma once

// The table of engines. It says what each answers and needs, and when `auto` picks it.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <statewalk/search/detail/store/expander.hpp>
#include <statewalk/search/options.hpp>

namespace statewalk::detail {

/// The members of a problem that the choice of engine depends on.
struct Shape {
  bool cost = false;
  bool heuristic = false;
  bool reverses = false;
  bool tree_like = false;
  bool backward = false;
  bool walk = false;
  bool estimate = false;
  bool marks = false;
  bool upper_bound = false;
};

/// What an engine is wanted for.
struct Task {
  Question question;
  Shape shape;
  bool lists = false;
  bool is_observed = false;
  bool wants_best_so_far = false;

  [[nodiscard]] bool wants_one() const { return !lists && !question.counts; }
};

/// The code that an engine needs from a problem. Each kind is compiled apart, and only if it can be
/// reached. All the engines that store states share one.
enum class Traversal : std::uint8_t { cycle, stored, depth_first, deepening, sweep };

/// A set of kinds of question, with bit i for the i-th Ask.
using Asks = unsigned;

struct EngineInfo {
  std::string_view name;
  std::optional<Engine> engine;  ///< Empty if only `auto` runs it.
  Traversal traversal;
  StoringEngine* search = nullptr;  ///< For Traversal::stored.
  /// Whether it uses no heuristic or promise, so that `check` can take it as the reference.
  bool is_plain = false;

  Asks finds = 0;         ///< One solution of these,
  Asks counts = 0;        ///< and also a count or a list of these,
  Asks without_cost = 0;  ///< but these only for a problem that has no `cost`.
  bool (*needs)(const Shape&) = nullptr;
  std::string_view needs_text{};  ///< Completes "this problem ...", where that is lacking.

  /// Why `auto` picks it for a task that it answers; empty if it does not.
  std::string_view (*suits)(const Task&) = nullptr;
  /// Why depth-first search answered, if the engine gave way to it.
  std::string_view gave_way{};
  /// The engine that takes its place in a task; by default, none.
  Engine (*runs_as)(const Task&) = nullptr;

  [[nodiscard]] bool answers(const Task& task) const;
  /// Whether it answers, and as itself.
  [[nodiscard]] bool is_distinct_for(const Task& task) const;
};

/// For each question, the plainer come first. `auto` picks the last that suits, and else
/// depth-first search.
std::span<const EngineInfo> engines();

/// "auto" and the others that `--engine` takes, in the order of the enumeration.
std::span<const std::string_view> engine_names();
inline std::string_view name_of(Engine engine) {
  return engine_names()[static_cast<std::size_t>(engine)];
}

struct EngineChoice {
  const EngineInfo& engine;
  std::string_view reason{};  ///< Empty if it was asked for by name.
  bool takes_turns = false;   ///< With depth-first search.
};

/// Throws UsageError if `asked` cannot answer.
EngineChoice choose_engine(Engine asked, const Task& task, double weight = 1);

/// The choice that the beam leaves the proof to.
EngineChoice choose_prover(const Task& task);

/// Throws std::logic_error: a plugin has been asked for a part that was left out of its build.
[[noreturn]] void fail_not_compiled();

/// Throws a UsageError saying that depth_first_search does not answer `ask`.
[[noreturn]] void fail_depth_first(Ask ask);

}  // namespace statewalk::detail
