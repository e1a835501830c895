#include "solve/explain.hpp"

#include <algorithm>

#include <statewalk/plugin/detail/drawing.hpp>

#include "table.hpp"

namespace statewalk::driver {
namespace {

std::string reason_of(const detail::Case& value, std::string_view pruner) {
  const auto pruners = value.pruners();
  const auto info = std::ranges::find(pruners, pruner, &detail::PrunerInfo::name);
  if (info != pruners.end()) return std::string(info->reason);
  if (pruner == detail::repeat_cut) return "the state had been met before";
  return pruner == detail::bound_cut ? "no goal is near enough for the bound" : "";
}

std::string what_ruled_it_out(const detail::Case& value, const detail::Answer& answer) {
  if (!answer.proof.empty())
    return "Ruled out: " + answer.proof + (answer.proof.ends_with('.') ? "\n" : ".\n");
  const std::uint64_t nodes = answer.statistics.nodes;
  std::vector<std::vector<std::string>> rows;
  for (const Cuts& row : answer.statistics.cuts) {
    if (row.nodes == 0) continue;
    const std::string name(row.pruner);
    const std::string reason = reason_of(value, name);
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
                    const detail::Answer& answer, bool colour) {
  std::string text = detail::show(*value.space(), answer, colour);
  if (answer.status == Status::unsolvable && question.ask != Ask::follow) {
    text += what_ruled_it_out(value, answer);
  }
  return text;
}

}  // namespace statewalk::driver
