#include <array>
#include <optional>
#include <string>
#include <vector>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/choose_engine.hpp>

namespace statewalk::detail {
namespace {

EngineChoice automatic_engine(const Question& question, bool wants_one, const Shape& shape) {
  constexpr EngineChoice idastar{Engine::idastar, "there is a heuristic, and `reverses`"};
  constexpr EngineChoice astar{Engine::astar, "there is a heuristic, but no `reverses`"};
  switch (question.ask) {
    case Ask::follow:
      return {Engine::cycle, "there is one move a state"};
    case Ask::shortest:
      if (shape.heuristic && shape.reverses) return idastar;
      if (shape.tree_like && question.bound < unbounded) {
        return {Engine::idastar, "the problem is tree-like, and the cost is bounded"};
      }
      if (shape.heuristic) return astar;
      if (shape.cost) return {Engine::ucs, "moves have costs, and there is no heuristic"};
      return {Engine::bfs, "every move costs 1, and there is no heuristic"};
    case Ask::any:
    case Ask::at_most:
      if (shape.tree_like) return {Engine::dfs, "the problem is tree-like"};
      if (!wants_one) break;
      // A shortest path is a solution too, and a heuristic is the quickest way to one.
      if (shape.heuristic && !shape.cost) return shape.reverses ? idastar : astar;
      return {Engine::bfs, "it took turns with dfs, which did not finish first"};
    default:
      break;
  }
  return {Engine::dfs, "bfs keeps one path to each state, and this question needs the others"};
}

/// Empty if `asked` cannot answer.
std::optional<EngineChoice> fitting_engine(Engine asked, const Question& question, bool lists,
                                           Shape shape) {
  const Ask ask = question.ask;
  const bool wants_one = !lists && !question.counts;
  const bool any_path_will_do = wants_one && (ask == Ask::any || ask == Ask::at_most);
  switch (asked) {
    case Engine::automatic:
      return automatic_engine(question, wants_one, shape);
    case Engine::dfs:
      // Depth-first search of a system with one move a state is the cycle detector's walk.
      if (ask == Ask::follow) return EngineChoice{Engine::cycle};
      return EngineChoice{ask == Ask::shortest ? Engine::idastar : Engine::dfs};
    case Engine::cycle:
      if (ask == Ask::follow) return EngineChoice{asked};
      break;
    case Engine::bfs:
      if (any_path_will_do || (ask == Ask::shortest && !shape.cost)) return EngineChoice{asked};
      break;
    case Engine::ucs:
    case Engine::astar:
    case Engine::idastar:
      if (ask == Ask::shortest || (any_path_will_do && !shape.cost)) return EngineChoice{asked};
      break;
    case Engine::greedy:
      if (wants_one && ask == Ask::any && shape.heuristic) return EngineChoice{asked};
      break;
    case Engine::bidirectional:
      if (shape.backward &&
          (any_path_will_do || (wants_one && ask == Ask::shortest && !shape.cost)))
        return EngineChoice{asked};
      break;
    case Engine::frontier:
      break;
  }
  return std::nullopt;
}

}  // namespace

std::span<const std::string_view> engine_names() {
  static constexpr std::array<std::string_view, 10> names{
      "auto",  "cycle",   "dfs",      "bfs",    "ucs",
      "astar", "idastar", "frontier", "greedy", "bidirectional"};
  return names;
}

bool is_best_first(Engine engine) {
  return engine == Engine::bfs || engine == Engine::ucs || engine == Engine::astar ||
         engine == Engine::greedy;
}

void fail_not_compiled(Engine engine) {
  throw UsageError("the engine '" + std::string(engine_names()[static_cast<std::size_t>(engine)]) +
                   "' was left out when this puzzle was compiled; --engine auto brings it in");
}

void fail_depth_first(Ask ask) {
  throw UsageError("depth_first_search answers exactly, at_most, any and longest; for " +
                   std::string(name_of(ask)) + ", call solve");
}

EngineChoice choose_engine(Engine asked, const Question& question, bool lists, const Shape& shape,
                           double weight) {
  if (weight != 1) {
    const char* const fault =
        !(weight > 1)      ? "must be at least 1"
        : !shape.heuristic ? "needs a problem with a `heuristic`"
        : asked != Engine::automatic && asked != Engine::astar ? "is only for the engine 'astar'"
        : question.ask != Ask::shortest ? "is only for the question 'shortest'"
        : question.counts || lists      ? "finds one solution, and cannot count or list them"
                                        : nullptr;
    if (fault != nullptr) throw UsageError(std::string("a weight ") + fault);
    return {Engine::astar, "the heuristic is weighted"};
  }
  if (asked == Engine::automatic)
    return automatic_engine(question, !lists && !question.counts, shape);
  if (const auto choice = fitting_engine(asked, question, lists, shape)) return *choice;
  std::vector<std::string_view> others;
  for (std::size_t i = 0; i != engine_names().size(); ++i) {
    if (fitting_engine(static_cast<Engine>(i), question, lists, shape)) {
      others.push_back(engine_names()[i]);
    }
  }
  Shape without_costs = shape;
  without_costs.cost = false;
  const char* const cause =
      asked == Engine::frontier                     ? ", since this problem is no grid::Walk"
      : asked == Engine::greedy && !shape.heuristic ? ", since this problem has no `heuristic`"
      : asked == Engine::greedy && question.ask != Ask::any ? ", but only 'any', as --ask any asks"
      : asked == Engine::bidirectional && !shape.backward ? ", since this problem has no `backward`"
      : fitting_engine(asked, {question.ask, question.bound}, false, shape)
          ? (lists ? " with every solution listed, as --all asks" : " with a count")
      : fitting_engine(asked, question, lists, without_costs) ? ", since moves have a `cost`"
                                                              : "";
  throw UsageError("the engine '" + std::string(engine_names()[static_cast<std::size_t>(asked)]) +
                   "' cannot answer '" + std::string(name_of(question.ask)) + "'" + cause +
                   "; these can: " + join(others));
}

}  // namespace statewalk::detail
