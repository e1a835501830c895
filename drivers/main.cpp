#include <algorithm>
#include <string>
#include <vector>

#include <statewalk/core/detail/names.hpp>

#include "command.hpp"
#include "exit.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "plugins.hpp"
#include "search_flags.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

std::vector<Flag> common_flags() {
  return {
      {"plugin", "LIBRARY", "load the puzzles of a plugin; may be repeated", true},
      {"set", "KEY=VALUE", "a setting of the puzzle, as `list` shows; may be repeated", true},
      {"strict", "", "hold the input to the judge's size limits"},
      {"help,h", "", "show this help"},
      {"version", "", "show the version"},
  };
}

std::string overview(const std::vector<Command>& commands) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(commands.size());
  for (const Command& command : commands) {
    rows.push_back({std::string(command.name), std::string(command.summary)});
  }
  return "Usage: statewalk COMMAND [PROBLEM] [FILE...] [FLAG...]\n\nCommands:\n" +
         table(rows, "ll") +
         R"(
Examples:
  statewalk list
  statewalk solve tempter mazes.txt --show
  statewalk export tempter mazes.txt --graph search -o search.svg
  statewalk solve --help

Exit codes: 0 every case answered, 1 a fault found, 2 bad usage, bad input or a failed write,
3 some case UNKNOWN, 130 interrupted.
)";
}

std::string help(const Command& command) {
  std::string text = "Usage: statewalk " + std::string(command.name) + ' ' +
                     std::string(command.operands) + "\n\n" + std::string(command.summary) +
                     ".\n\n";
  if (command.operands.find("FILE") != std::string_view::npos) {
    text += std::string(command.without_file) + "\n\n";
  }
  if (!command.flags.empty()) text += describe(command.flags, "Flags") + '\n';
  if (command.searches) text += describe(search_flags(), "Search") + '\n';
  return text + describe(common_flags(), "Any command") + "\nExamples:\n" +
         std::string(command.examples);
}

/// The command's name is the first word that is neither a common flag nor the value of one.
std::vector<std::string>::iterator find_command_name(std::vector<std::string>& words) {
  auto word = words.begin();
  while (word != words.end() && word->starts_with('-')) {
    const bool has_value = *word == "--plugin" || *word == "--set";
    word += has_value && word + 1 != words.end() ? 2 : 1;
  }
  return word;
}

const Command& command_named(const std::string& name, const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  detail::fail_unknown("command", name, names);
}

Exit dispatch(std::vector<std::string> words) {
  const std::vector<Command> commands{
      list_command(),    solve_command(),    count_command(), play_command(),   export_command(),
      analyze_command(), generate_command(), check_command(), stress_command(), new_command()};
  if (!words.empty() && words.front() == "help") words.front() = "--help";
  const Command* command = nullptr;
  std::vector<Flag> flags;
  if (const auto name = find_command_name(words); name != words.end()) {
    command = &command_named(*name, commands);
    words.erase(name);
    flags = command->flags;
    if (command->searches) std::ranges::copy(search_flags(), std::back_inserter(flags));
  }
  std::ranges::copy(common_flags(), std::back_inserter(flags));

  Arguments arguments(words, flags);
  if (arguments.has("help")) {
    write_out(command != nullptr ? help(*command) : overview(commands));
  } else if (arguments.has("version")) {
    write_out("statewalk " STATEWALK_VERSION "\n");
  } else if (command == nullptr) {
    write_err(overview(commands));
    return Exit::error;
  } else {
    detail::Registry registry = load_puzzles(arguments.all("plugin"));
    return command->run({std::move(arguments), std::move(registry)});
  }
  return Exit::ok;
}

}  // namespace
}  // namespace statewalk::driver

int main(int argc, char** argv) {
  using namespace statewalk::driver;
  handle_signals();
  return conclude([&] { return dispatch({argv + 1, argv + argc}); });
}
