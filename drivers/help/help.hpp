#pragma once

// Everything that describes the command line is made from its one table.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"

namespace statewalk::driver {

struct CommandLine {
  std::vector<Command> commands;
  std::vector<Flag> common_flags;

  /// All that `command` takes.
  [[nodiscard]] std::vector<Flag> flags_of(const Command& command) const;
};

inline constexpr std::string_view what_a_problem_is =
    "PROBLEM is a name that `list` shows, or the path of a .cpp file that registers one puzzle.";
inline constexpr std::string_view exit_codes =
    "0 every case answered, 1 a fault found, 2 bad usage, bad input or a failed write,\n"
    "3 some case UNKNOWN, 130 interrupted.";

/// `text`, with each character that has an escape replaced by it.
std::string escaped(std::string_view text, const std::map<char, std::string_view>& escapes);

std::string overview(const CommandLine& line);
std::string help(const CommandLine& line, const Command& command);
std::string man_page(const CommandLine& line, std::string_view version);
std::string bash_completion(const CommandLine& line);
std::string zsh_completion(const CommandLine& line);

}  // namespace statewalk::driver
