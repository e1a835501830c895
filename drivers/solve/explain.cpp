#include "solve/explain.hpp"

#include <statewalk/space/detail/drawing.hpp>

#include "table.hpp"

namespace statewalk::driver {
namespace {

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

}  // namespace statewalk::driver
