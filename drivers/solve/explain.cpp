#include "solve/explain.hpp"

#include <statewalk/plugin/detail/answer_text.hpp>
#include <statewalk/space/detail/drawing.hpp>

#include "table.hpp"

namespace statewalk::driver {
namespace {

/// The time that a picture may take once the case's own is over.
constexpr Seconds grace{0.2};

std::string what_ruled_it_out(const detail::Case& value, const detail::Answer& answer) {
  if (!answer.proof.empty())
    return "Ruled out: " + answer.proof + (answer.proof.ends_with('.') ? "\n" : ".\n");
  const std::uint64_t nodes = answer.statistics.nodes;
  std::vector<std::vector<std::string>> rows;
  for (const Cuts& row : answer.statistics.cuts) {
    if (row.nodes == 0) continue;
    const std::string name(row.pruner);
    const std::string reason(detail::reason_for_cut(value.pruners(), name));
    if (row.nodes == nodes) {
      return "Ruled out at the start by " + name + (reason.empty() ? "" : ": " + reason) + ".\n";
    }
    rows.push_back({grouped(row.nodes), "cut by " + name + (reason.empty() ? "" : ": " + reason)});
  }
  return "Ruled out by a complete search of " + grouped(nodes) +
         (nodes == 1 ? " node.\n" : " nodes.\n") + table(rows, "rl");
}

}  // namespace

std::string explain(const detail::Case& value, const Question& question,
                    const detail::Answer& answer, bool colour, detail::Budget& budget) {
  std::string text = detail::show(*value.space(), answer, colour, budget);
  if (answer.status == Status::unsolvable && question.ask != Ask::follow) {
    text += what_ruled_it_out(value, answer);
  }
  return text;
}

std::string explain_unknown(const CaseTask& task, const Question& question,
                            const detail::Answer& answer, bool colour) {
  Options options = task.options;
  options.limits.time = grace;
  options.limits.cancel = nullptr;
  detail::Budget budget(options.limits);
  const std::unique_ptr<detail::Space> space = task.value.space();
  const detail::Abilities can = space->abilities();
  detail::Answer drawn = answer;
  if (!drawn.route && !drawn.closest && (can.heuristic || can.estimate) &&
      (question == shortest(question.bound) || question == any())) {
    // No other engine keeps the closest state, since that would slow it.
    options = {.engine = Engine::beam,
               .pruners = options.pruners,
               .limits = options.limits,
               .record_path = true};
    options.limits.time = grace / 2;
    detail::Budget share(options.limits);
    detail::Job job{options, share, task.workspace};
    drawn = task.value.solve({question, task.number}, job);
  }
  if (!drawn.route && !drawn.closest) return {};
  const std::string caption =
      drawn.route ? "Not proved best: this solution costs " + detail::to_text(drawn.cost) + ".\n"
                  : "No solution yet: this way leads to the state that seems closest to a goal.\n";
  if (!drawn.route) drawn.route = std::move(drawn.closest);
  std::string picture;
  budget.completes([&] { picture = detail::show(*space, drawn, colour, budget) + caption; });
  return picture;
}

}  // namespace statewalk::driver
