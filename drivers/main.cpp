#include <array>
#include <string>
#include <vector>

#include <statewalk/core/detail/system.hpp>

#include "command.hpp"
#include "exit.hpp"
#include "help/help.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "plugins.hpp"

namespace statewalk::driver {
namespace {

constexpr std::array<std::string_view, 3> descriptions{"man", "bash", "zsh"};
/// Only without a command.
constexpr Flag describe_flag{"describe", "FORMAT", "", false, descriptions};

std::string description(const CommandLine& line, const std::string& format) {
  return format == "man"    ? man_page(line, STATEWALK_VERSION)
         : format == "bash" ? bash_completion(line)
                            : zsh_completion(line);
}

Exit dispatch(char** argv, std::vector<std::string> words) {
  const CommandLine line{
      {list_command(), solve_command(), count_command(), play_command(), export_command(),
       analyze_command(), generate_command(), check_command(), stress_command(), new_command()},
      common_flags()};
  if (!words.empty() && words.front() == "help") words.front() = "--help";
  const Command* const command = take_command(words, line.commands);
  std::vector<Flag> flags = line.common_flags;
  if (command != nullptr) {
    flags = line.flags_of(*command);
  } else {
    flags.push_back(describe_flag);
  }

  Arguments arguments(words, flags);
  if (arguments.has("help")) {
    write_out(command != nullptr ? help(line, *command) : overview(line));
  } else if (arguments.has("version")) {
    write_out("statewalk " STATEWALK_VERSION "\n");
  } else if (arguments.has(describe_flag.name)) {
    write_out(description(line, arguments.choice(describe_flag)));
  } else if (command == nullptr) {
    write_err(overview(line));
    return Exit::error;
  } else {
    return command->run(load_puzzles(*command, std::move(arguments), argv));
  }
  return Exit::ok;
}

}  // namespace
}  // namespace statewalk::driver

int main(int argc, char** argv) {
  using namespace statewalk::driver;
  handle_signals();
  statewalk::detail::size_thread_stacks();
  return conclude([&] { return dispatch(argv, {argv + 1, argv + argc}); });
}
