#include "cases/tally.hpp"

#include <algorithm>
#include <iterator>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/system.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/plugin/detail/answer_text.hpp>

#include "output.hpp"
#include "search_flags.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

std::string table_of(const Statistics& statistics, const Tally::Rows& more = {}) {
  std::vector<std::vector<std::string>> rows{{"nodes", std::to_string(statistics.nodes)}};
  rows.push_back({"expanded", std::to_string(statistics.expanded)});
  for (const Cuts& row : statistics.cuts) {
    rows.push_back({"cut by " + std::string(row.pruner), std::to_string(row.nodes)});
  }
  rows.push_back({"seconds", in_seconds(statistics.time)});
  rows.insert(rows.end(), more.begin(), more.end());
  return table(rows, "lr");
}

Tally::Rows rows_of(const detail::StoreUse& store, const Followers* followers) {
  if (store.states == 0) return {};
  const double each = static_cast<double>(store.bytes) / static_cast<double>(store.states);
  Tally::Rows rows{{"states stored", std::to_string(store.states)},
                   {"bytes a state", fixed(each, 1)}};
  if (followers != nullptr) {
    std::ranges::move(followers->statistics(), std::back_inserter(rows));
  } else {
    rows.push_back({"peak memory", in_mebibytes(detail::peak_resident_bytes())});
  }
  return rows;
}

std::string form_of(const detail::StoreUse& store) {
  if (store.states == 0) return {};
  const std::string bits = store.key_bits != 0 ? std::to_string(store.key_bits) + "-bit " : "";
  return "  stored as " + bits + std::string(store.form) + '\n';
}

std::string why_unknown(const detail::Answer& answer, const Limits& limits) {
  std::string text = "UNKNOWN";
  if (answer.stopped_by == Stop::cancelled) {
    text += ": interrupted";
  } else if (answer.stopped_by) {
    text += ": met the " + std::string(detail::name_of(*answer.stopped_by));
  }
  if (answer.stopped_by == Stop::memory) {
    text += " (--memory-limit is " + in_mebibytes(detail::memory_limit(limits));
    if (const auto space = detail::address_space_limit()) {
      text += ", and ulimit allows " + in_mebibytes(*space);
    }
    text += ')';
  }
  if (answer.route)
    text += "; the best solution found costs " + detail::to_text(answer.cost) +
            ", and is not proved best";
  const auto is_news = [&](const std::optional<detail::Amount>& bound) {
    return bound && !(answer.route && *bound == answer.cost);
  };
  if (is_news(answer.bound)) text += "; the optimum is at least " + detail::to_text(*answer.bound);
  if (is_news(answer.upper_bound))
    text += "; the optimum is at most " + detail::to_text(*answer.upper_bound);
  if (answer.count != 0) text += "; " + answer.count.to_string() + " found so far";
  return text;
}

}  // namespace

Tally::Tally(const Invocation& invocation, bool offers_best)
    : invocation_(invocation),
      offers_best_(offers_best && invocation.followers == nullptr),
      wants_stats_(invocation.arguments.has(stats_flag.name)),
      several_files_(invocation.files().size() > 1) {}

std::string Tally::name_of(const CaseOutput& task) const {
  return (several_files_ ? task.file + ": case " : "case ") + std::to_string(task.number);
}

/// The next thing to try after UNKNOWN.
std::string Tally::advice_for(const detail::Answer& answer) const {
  const detail::Puzzle& puzzle = invocation_.puzzle();
  const Arguments& arguments = invocation_.arguments;
  if (answer.statistics.tried_paths_on_cycles) {
    return "States come round again, so paths were tried one by one. It takes linear time if none "
           "can:\n  put the steps left in the state, or offer no move back. Pruners help too.";
  }
  const bool optimises = (answer.bound || answer.upper_bound) && answer.count == 0;
  if (optimises && offers_best_ && !arguments.has(best_so_far_flag.name)) {
    return answer.route ? "Add --best-so-far to print that solution."
                        : "Try --best-so-far, for a solution that may not be the best.";
  }
  if (answer.stopped_by == Stop::width) return "Try a wider beam, or leave out --beam-width.";
  const std::string more = answer.stopped_by == Stop::memory ? "Try a higher --memory-limit"
                           : answer.stopped_by == Stop::time ? "Try a higher --time-limit"
                                                             : "Try a higher --node-limit";
  if (optimises && !puzzle.uses("heuristic") && !puzzle.uses("estimate") &&
      !puzzle.uses("upper_bound"))
    return more + ", or give the puzzle a hint: see \"When a search is too large\" in the manual.";
  return more + ", or see \"When a search is too large\" in the manual.";
}

void Tally::note(const CaseOutput& task, const detail::Answer& answer, Rows more) {
  const bool unknown = answer.status == Status::unknown;
  const Statistics& statistics = answer.statistics;
  std::string why;
  if (unknown) {
    why = name_of(task) + ": " + why_unknown(answer, task.options.limits) + '\n';
    if (statistics.nodes != 0)
      why += "  after " + effort_of(statistics.nodes, statistics.time, &task.partial.search) + '\n';
  }
  const bool advises = unknown && statistics.nodes != 0 && answer.stopped_by != Stop::cancelled;
  std::string advice = advises ? "  " + advice_for(answer) + '\n' : "";
  std::string text;
  if (wants_stats_) {
    const std::string engine(statistics.engine.empty() ? "none" : statistics.engine);
    text += name_of(task) + ": engine " + engine + '\n';
    if (!statistics.reason.empty()) text += "  because " + std::string(statistics.reason) + '\n';
    Rows rows = rows_of(answer.store, invocation_.followers);
    std::ranges::move(more, std::back_inserter(rows));
    text += table_of(statistics, rows) + form_of(answer.store);
    if (statistics.engine == "greedy" && answer.solved())
      text += "  its path has " + detail::counted(answer.length, "move") + '\n';
  }
  task.report.then([this, unknown, statistics, why = std::move(why), advice = std::move(advice),
                    text = std::move(text)] {
    write_err(why);
    if (!advice.empty() && advice != std::exchange(last_advice_, advice)) write_err(advice);
    write_err(text);
    any_unknown_ = any_unknown_ || unknown;
    ++cases_;
    total_.nodes += statistics.nodes;
    total_.expanded += statistics.expanded;
    total_.time += statistics.time;
    for (const Cuts& row : statistics.cuts) total_.add_cuts(row.pruner, row.nodes);
  });
}

Exit Tally::finish() const {
  if (wants_stats_ && cases_ > 1) {
    write_err("total of " + std::to_string(cases_) + " cases\n" + table_of(total_));
  }
  return any_unknown_ ? Exit::unknown : Exit::ok;
}

}  // namespace statewalk::driver
