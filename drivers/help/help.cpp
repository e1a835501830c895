#include "help/help.hpp"

#include <algorithm>

#include "search_flags.hpp"
#include "table.hpp"

namespace statewalk::driver {

std::vector<Flag> CommandLine::flags_of(const Command& command) const {
  std::vector<Flag> flags = command.flags;
  if (command.searches) std::ranges::copy(search_flags(), std::back_inserter(flags));
  std::ranges::copy(common_flags, std::back_inserter(flags));
  return flags;
}

std::string escaped(std::string_view text, const std::map<char, std::string_view>& escapes) {
  std::string result;
  for (const char& letter : text) {
    const auto escape = escapes.find(letter);
    result += escape == escapes.end() ? std::string_view(&letter, 1) : escape->second;
  }
  return result;
}

std::string overview(const CommandLine& line) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(line.commands.size());
  for (const Command& command : line.commands) {
    rows.push_back({std::string(command.name), std::string(command.summary)});
  }
  return "Usage: statewalk COMMAND [PROBLEM] [FILE...] [FLAG...]\n\n" +
         std::string(what_a_problem_is) + "\n\nCommands:\n" + table(rows, "ll") +
         R"(
Examples:
  statewalk list
  statewalk solve tempter mazes.txt --show
  statewalk solve my-puzzle.cpp sample.in
  statewalk export tempter mazes.txt --graph search -o search.svg
  statewalk solve --help

Exit codes: )" +
         std::string(exit_codes) + '\n';
}

std::string help(const CommandLine& line, const Command& command) {
  std::string text = "Usage: statewalk " + std::string(command.name) + ' ' +
                     std::string(command.operands) + "\n\n" + std::string(command.summary) +
                     ".\n\n";
  if (command.takes("PROBLEM")) text.append(what_a_problem_is) += '\n';
  if (command.takes("FILE")) text.append(command.without_file) += '\n';
  if (command.takes("PROBLEM")) text += '\n';
  if (!command.flags.empty()) text += describe(command.flags, "Flags") + '\n';
  if (command.searches) text += describe(search_flags(), "Search") + '\n';
  return text + describe(line.common_flags, "Any command") + "\nExamples:\n" +
         std::string(command.examples);
}

}  // namespace statewalk::driver
