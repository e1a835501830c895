#include <statewalk/core/detail/names.hpp>

#include "command.hpp"
#include "output.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

Exit run_list(const Invocation& invocation) {
  const std::vector<std::string>& operands = invocation.arguments.operands();
  if (operands.size() > 1) throw UsageError("list takes one PROBLEM at most");
  const detail::Puzzle* const only = operands.empty() ? nullptr : &invocation.puzzle();
  std::string text;
  for (const auto& [puzzle, origin] : invocation.registry.entries()) {
    if (only != nullptr && puzzle != only) continue;
    std::vector<std::vector<std::string>> rows;
    std::vector<std::string_view> pruners;
    for (const detail::PrunerInfo& info : puzzle->pruners) pruners.push_back(info.name);
    if (!pruners.empty()) rows.push_back({"pruners: " + detail::join(pruners)});
    for (const Setting& setting : puzzle->settings) {
      const std::string fallback(setting.fallback);
      rows.push_back({"--set " + std::string(setting.key) + ": " + std::string(setting.help) +
                      (fallback.empty() ? "" : " (default " + fallback + ')')});
    }
    if (only != nullptr) {
      for (std::string& line : detail::describe_members(*puzzle)) rows.push_back({std::move(line)});
    }
    if (!origin.empty()) rows.push_back({"plugin: " + origin});
    text +=
        std::string(puzzle->name) + "  " + std::string(puzzle->summary) + '\n' + table(rows, "l");
  }
  write_out(text);
  return Exit::ok;
}

}  // namespace

Command list_command() {
  return {"list",
          "[PROBLEM]",
          "List the problems, with their pruners and settings; for one, its optional members too",
          {},
          false,
          "  statewalk list\n  statewalk list --plugin build/ice-maze.so\n",
          run_list};
}

}  // namespace statewalk::driver
