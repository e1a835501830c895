#include "solve/compare_engines.hpp"

#include <algorithm>

#include <boost/json/value.hpp>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/system.hpp>
#include <statewalk/plugin/detail/answer_text.hpp>
#include <statewalk/search/detail/engines.hpp>

#include "solve/trials.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

/// Greedy search finds no optimum, so it is asked for any path.
Question question_for(Engine engine, const Question& question) {
  return engine == Engine::greedy && question == shortest() ? any() : question;
}

/// It leaves out an engine that would only run as another.
std::vector<EngineTrial> plan_trials(const detail::Puzzle& puzzle, const Question& question,
                                     double weight) {
  std::vector<EngineTrial> trials;
  for (const detail::EngineInfo& row : detail::engines()) {
    // Only a run shows whether the puzzle is a walk.
    const detail::Shape shape{.cost = puzzle.uses("cost"),
                              .heuristic = puzzle.uses("heuristic") && !row.is_plain,
                              .backward = puzzle.uses("backward"),
                              .walk = row.traversal == detail::Traversal::sweep,
                              .estimate = puzzle.uses("estimate")};
    if (!row.engine || !row.is_distinct_for({question_for(*row.engine, question), shape})) continue;
    trials.push_back({*row.engine});
    if (row.engine == Engine::astar && weight != 1) trials.push_back({Engine::astar, weight});
  }
  return trials;
}

/// Memory is sampled whenever the search reports its progress, and at its end.
void run(const CaseTask& task, const Question& question, Options options, EngineTrial& trial) {
  options.engine = trial.engine;
  options.weight = trial.weight;
  task.workspace.clear();
  detail::trim_memory();
  const std::size_t before = detail::resident_bytes();
  std::size_t most = before;
  const auto sample = [&] { most = std::max(most, detail::resident_bytes()); };
  options.limits.on_progress = [&](const Progress& progress) {
    sample();
    task.options.limits.on_progress(progress);
  };
  trial.answer = task.solve({question_for(trial.engine, question)}, options);
  sample();
  trial.bytes = most - before;
}

std::string remark_on(const EngineTrial& trial) {
  const detail::Answer& answer = trial.answer;
  if (answer.stopped_by)
    return "stopped at the " + std::string(detail::name_of(*answer.stopped_by));
  if (!answer.solved()) return "no solution";
  if (trial.engine == Engine::greedy) return "any path";
  return trial.weight == 1 ? "" : "within " + detail::to_text(trial.weight) + " times the optimum";
}

}  // namespace

std::vector<EngineTrial> compare_engines(const CaseTask& task, const detail::Puzzle& puzzle,
                                         const Question& question) {
  std::vector<EngineTrial> plan = plan_trials(puzzle, question, task.options.weight);
  std::vector<EngineTrial> trials;
  std::size_t left = plan.size();
  for (EngineTrial& trial : plan) {
    try {
      run(task, question, options_for_trial(task, left--), trial);
      trials.push_back(std::move(trial));
    } catch (const UsageError&) {
      continue;  // The engine does not take this question.
    }
  }
  return trials;
}

std::string table_of(const std::vector<EngineTrial>& trials) {
  std::vector<std::vector<std::string>> rows{
      {"engine", "length", "cost", "nodes", "expanded", "KiB", "seconds"}};
  for (const EngineTrial& trial : trials) {
    const detail::Answer& answer = trial.answer;
    rows.push_back(
        {(trial.weight == 1 ? "" : "weighted ") + std::string(detail::name_of(trial.engine)),
         answer.solved() ? std::to_string(answer.length) : "-",
         answer.solved() ? detail::to_text(answer.cost) : "-",
         std::to_string(answer.statistics.nodes), std::to_string(answer.statistics.expanded),
         std::to_string(trial.bytes >> 10U), in_seconds(answer.statistics.time), remark_on(trial)});
  }
  return table(rows, "lrrrrrrl");
}

boost::json::array json_of(const std::vector<EngineTrial>& trials) {
  boost::json::array rows;
  for (const auto& [engine, weight, answer, bytes] : trials) {
    boost::json::object& row = rows.emplace_back(nullptr).emplace_object();
    row["engine"] = detail::name_of(engine);
    if (weight != 1) row["weight"] = weight;
    row["status"] = detail::name_of(answer.status);
    if (answer.solved()) {
      row["length"] = answer.length;
      std::visit([&](auto cost) { row["cost"] = cost; }, answer.cost);
    }
    row["nodes"] = answer.statistics.nodes;
    row["expanded"] = answer.statistics.expanded;
    row["bytes"] = bytes;
    row["seconds"] = answer.statistics.time.count();
    if (answer.stopped_by) row["stopped_by"] = detail::name_of(*answer.stopped_by);
  }
  return rows;
}

}  // namespace statewalk::driver
