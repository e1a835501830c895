#include <algorithm>
#include <array>
#include <ranges>
#include <stdexcept>
#include <string>
#include <vector>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/engines.hpp>

namespace statewalk::detail {
namespace {

constexpr Asks asks(auto... each) { return ((1U << static_cast<unsigned>(each)) | ...); }

constexpr Asks some_path = asks(Ask::any, Ask::at_most);
constexpr Asks best_path = asks(Ask::shortest);

constexpr std::string_view reason_if(bool holds, std::string_view reason) {
  return holds ? reason : std::string_view{};
}

/// A shortest path solves any() and at_most() too, but in a tree it is quicker to dive.
bool goes_by_shortest(const Task& task) {
  return task.question.ask == Ask::shortest || !task.shape.tree_like || task.shape.marks;
}

constexpr auto engine_table = std::to_array<EngineInfo>({
    {.name = "bfs",
     .engine = Engine::bfs,
     .traversal = Traversal::stored,
     .search = breadth_first,
     .is_plain = true,
     .finds = some_path,
     .counts = best_path,
     .without_cost = best_path,
     .suits =
         [](const Task& task) {
           return reason_if(goes_by_shortest(task),
                            task.question.ask == Ask::shortest
                                ? "every move costs 1, and there is no heuristic"
                                : "it took turns with dfs, which did not finish first");
         },
     .gave_way = "it took turns with bfs, and finished first"},
    {.name = "bidirectional",
     .engine = Engine::bidirectional,
     .traversal = Traversal::stored,
     .search = bidirectional,
     .finds = some_path | best_path,
     .without_cost = best_path,
     .needs = [](const Shape& shape) { return shape.backward; },
     .needs_text = "has no `backward`"},
    {.name = "ucs",
     .engine = Engine::ucs,
     .traversal = Traversal::stored,
     .search = best_first,
     .is_plain = true,
     .finds = some_path,
     .counts = best_path,
     .without_cost = some_path,
     .suits =
         [](const Task& task) {
           return reason_if(task.shape.cost, "moves have costs, and there is no heuristic");
         },
     .runs_as =
         [](const Task& task) {
           return task.shape.cost || task.shape.heuristic ? Engine::ucs : Engine::bfs;
         }},
    {.name = "astar",
     .engine = Engine::astar,
     .traversal = Traversal::stored,
     .search = best_first,
     .finds = some_path,
     .counts = best_path,
     .without_cost = some_path,
     .suits =
         [](const Task& task) {
           return reason_if(task.shape.heuristic && goes_by_shortest(task),
                            task.shape.reverses
                                ? "there is a heuristic, and marked fields can cut states"
                                : "there is a heuristic, but no `reverses`");
         },
     .runs_as =
         [](const Task& task) { return task.shape.heuristic ? Engine::astar : Engine::ucs; }},
    {.name = "greedy",
     .engine = Engine::greedy,
     .traversal = Traversal::stored,
     .search = best_first,
     .finds = asks(Ask::any),
     .needs = [](const Shape& shape) { return shape.heuristic || shape.estimate; },
     .needs_text = "has no `heuristic` or `estimate`"},
    {.name = "layers",
     .engine = std::nullopt,
     .traversal = Traversal::stored,
     .search = count_by_layers,
     .counts = asks(Ask::exactly, Ask::at_most),
     .suits =
         [](const Task& task) {
           return reason_if(task.question.counts && task.question.max_solutions == unlimited &&
                                !task.shape.tree_like && !task.lists && !task.is_observed,
                            "paths meet, so each state of a depth is expanded once");
         },
     .gave_way = "layers gave up: paths seldom meet, or memory is short"},
    {.name = "dp",
     .engine = std::nullopt,
     .traversal = Traversal::stored,
     .search = dynamic_programming,
     .counts = asks(Ask::any, Ask::longest),
     .suits =
         [](const Task& task) {
           const Question& question = task.question;
           return reason_if((question.ask == Ask::longest || (question.counts && !task.lists)) &&
                                question.max_solutions != 0 && question.bound >= unbounded &&
                                !task.shape.tree_like && !task.is_observed,
                            "a state's value follows from its successors'");
         },
     .gave_way = "dp gave up: paths seldom meet, pruners cut more, or memory is short"},
    {.name = "dfs",
     .engine = Engine::dfs,
     .traversal = Traversal::depth_first,
     .is_plain = true,
     .counts = ~Asks{0},
     .runs_as =
         [](const Task& task) {
           return task.question.ask == Ask::follow     ? Engine::cycle
                  : task.question.ask == Ask::shortest ? Engine::idastar
                                                       : Engine::dfs;
         }},
    {.name = "idastar",
     .engine = Engine::idastar,
     .traversal = Traversal::deepening,
     .finds = some_path,
     .counts = best_path,
     .without_cost = some_path,
     .suits =
         [](const Task& task) {
           if (task.shape.marks && task.wants_one()) return std::string_view{};
           if (task.shape.heuristic && task.shape.reverses && goes_by_shortest(task))
             return reason_if(true, "there is a heuristic, and `reverses`");
           return reason_if(task.shape.tree_like && task.question.ask == Ask::shortest &&
                                task.question.bound < unbounded,
                            "the problem is tree-like, and the cost is bounded");
         }},
    {.name = "frontier",
     .engine = Engine::frontier,
     .traversal = Traversal::sweep,
     .counts = ~asks(Ask::follow),
     .needs = [](const Shape& shape) { return shape.walk; },
     .needs_text = "is no grid::Walk"},
    {.name = "beam",
     .engine = Engine::beam,
     .traversal = Traversal::stored,
     .search = beam_search,
     .finds = asks(Ask::any, Ask::shortest, Ask::longest),
     .needs = [](const Shape& shape) { return !shape.walk; },
     .needs_text = "is a grid::Walk, whose own methods keep the best walk so far",
     .suits =
         [](const Task& task) {
           const Shape& shape = task.shape;
           if (task.question.ask == Ask::longest && (shape.marks || shape.upper_bound))
             return reason_if(true, "marked fields or an `upper_bound` can cut states");
           return reason_if(
               task.wants_best_so_far && !task.is_observed &&
                   (task.question.ask != Ask::any || shape.heuristic || shape.estimate),
               "good solutions are wanted early");
         }},
    {.name = "cycle",
     .engine = Engine::cycle,
     .traversal = Traversal::cycle,
     .is_plain = true,
     .counts = asks(Ask::follow),
     .suits = [](const Task&) { return reason_if(true, "there is one move a state"); }},
});

const EngineInfo& info_of(Engine engine) {
  return *std::ranges::find(engine_table, std::optional(engine), &EngineInfo::engine);
}

EngineChoice automatic_choice(const Task& task, bool with_beam) {
  for (const EngineInfo& row : std::views::reverse(engine_table)) {
    if (row.suits == nullptr || !row.answers(task)) continue;
    if (row.engine == Engine::beam && !with_beam) continue;
    const std::string_view reason = row.suits(task);
    // Either of such an engine and dfs can be exponentially faster than the other.
    const bool takes_turns =
        !row.gave_way.empty() && task.question.ask != Ask::shortest && !task.is_observed;
    if (!reason.empty()) return {row, reason, takes_turns};
  }
  return {info_of(Engine::dfs),
          task.shape.tree_like && (asks(task.question.ask) & some_path) != 0
              ? "the problem is tree-like"
              : "bfs keeps one path to each state, and this question needs the others"};
}

void require_fit_for_weight(Engine asked, const Task& task, double weight) {
  const char* const fault =
      !(weight > 1)                                          ? "must be at least 1"
      : !task.shape.heuristic                                ? "needs a problem with a `heuristic`"
      : asked != Engine::automatic && asked != Engine::astar ? "is only for the engine 'astar'"
      : task.question.ask != Ask::shortest                   ? "is only for the question 'shortest'"
      : !task.wants_one() ? "finds one solution, and cannot count or list them"
                          : nullptr;
  if (fault != nullptr) throw UsageError(std::string("a weight ") + fault);
}

[[noreturn]] void fail_engine(const EngineInfo& asked, const Task& task) {
  std::vector<std::string_view> others{name_of(Engine::automatic)};
  for (std::size_t i = 1; i != engine_names().size(); ++i) {
    if (info_of(static_cast<Engine>(i)).answers(task)) others.push_back(engine_names()[i]);
  }
  Task without_cost = task;
  without_cost.shape.cost = false;
  std::string cause;
  if (asked.needs != nullptr && !asked.needs(task.shape)) {
    cause = ", since this problem " + std::string(asked.needs_text);
  } else if (asked.finds == asks(Ask::any) && task.question.ask != Ask::any) {
    cause = ", but only 'any'";
  } else if (asked.answers({{task.question.ask, task.question.bound}, task.shape})) {
    cause = task.lists ? " with every solution listed, as --all asks" : " with a count";
  } else if (asked.answers(without_cost)) {
    cause = ", since moves have a `cost`";
  }
  throw UsageError("the engine '" + std::string(asked.name) + "' cannot answer '" +
                   std::string(name_of(task.question.ask)) + "'" + cause +
                   "; these can: " + join(others));
}

}  // namespace

bool EngineInfo::answers(const Task& task) const {
  const Asks possible =
      (counts | (task.wants_one() ? finds : 0)) & ~(task.shape.cost ? without_cost : 0);
  return (possible & asks(task.question.ask)) != 0 && (needs == nullptr || needs(task.shape));
}

bool EngineInfo::is_distinct_for(const Task& task) const {
  return engine && answers(task) && (runs_as == nullptr || runs_as(task) == engine);
}

std::span<const EngineInfo> engines() { return engine_table; }

std::span<const std::string_view> engine_names() {
  static constexpr auto names = [] {
    constexpr auto unnamed =
        std::ranges::count(engine_table, std::optional<Engine>{}, &EngineInfo::engine);
    std::array<std::string_view, 1 + engine_table.size() - unnamed> all{"auto"};
    for (const EngineInfo& row : engine_table) {
      if (row.engine) all.at(static_cast<std::size_t>(*row.engine)) = row.name;
    }
    return all;
  }();
  return names;
}

EngineChoice choose_engine(Engine asked, const Task& task, double weight) {
  if (weight != 1) {
    require_fit_for_weight(asked, task, weight);
    return {info_of(Engine::astar), "the heuristic is weighted"};
  }
  if (asked == Engine::automatic) return automatic_choice(task, true);
  const EngineInfo* row = &info_of(asked);
  if (!row->answers(task)) fail_engine(*row, task);
  while (!row->is_distinct_for(task)) row = &info_of(row->runs_as(task));
  return {*row};
}

EngineChoice choose_prover(const Task& task) { return automatic_choice(task, false); }

void fail_not_compiled() {
  throw std::logic_error("this plugin was compiled without the part that the command needs");
}

void fail_depth_first(Ask ask) {
  throw UsageError("depth_first_search answers exactly, at_most, any and longest; for " +
                   std::string(name_of(ask)) + ", call solve");
}

}  // namespace statewalk::detail
