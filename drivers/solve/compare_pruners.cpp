#include "solve/compare_pruners.hpp"

#include <statewalk/core/detail/names.hpp>

#include "solve/trials.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

std::vector<PrunerTrial> plan_trials(const std::vector<std::string>& all) {
  std::vector<PrunerTrial> trials{{"none", {}}};
  if (all.size() > 1) {
    for (const std::string& name : all) trials.push_back({"only " + name, {name}});
    for (const std::string& name : all) {
      std::erase(trials.emplace_back(PrunerTrial{"all but " + name, all}).pruners, name);
    }
  }
  if (!all.empty()) trials.push_back({"all", all});
  return trials;
}

}  // namespace

std::vector<PrunerTrial> compare_pruners(const CaseTask& task, const Question& question) {
  const auto pruners = task.value.pruners();
  const detail::PrunerMask chosen =
      detail::choose_pruners(pruners, task.options.pruners, question.ask);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < pruners.size(); ++i) {
    if ((chosen >> i & 1U) != 0) names.emplace_back(pruners[i].name);
  }

  std::vector<PrunerTrial> trials = plan_trials(names);
  std::size_t left = trials.size();
  for (PrunerTrial& trial : trials) {
    Options options = options_for_trial(task, left--);
    if (task.options.limits.time && task.deadline.elapsed() >= *task.options.limits.time) {
      trial.stopped_by = Stop::time;  // On a large board, even setting up a search takes time.
      continue;
    }
    if (options.engine == Engine::automatic) options.engine = Engine::dfs;
    options.pruners = trial.pruners;
    const detail::Answer answer = task.solve({question}, options);
    trial.statistics = answer.statistics;
    trial.stopped_by = answer.stopped_by;
  }
  return trials;
}

std::string table_of(const std::vector<PrunerTrial>& trials) {
  std::vector<std::vector<std::string>> rows{{"pruners", "nodes", "seconds"}};
  for (const PrunerTrial& trial : trials) {
    rows.push_back(
        {trial.label, std::to_string(trial.statistics.nodes), in_seconds(trial.statistics.time),
         trial.stopped_by ? "stopped at the " + std::string(detail::name_of(*trial.stopped_by))
                          : ""});
  }
  return table(rows, "lrrl");
}

}  // namespace statewalk::driver
