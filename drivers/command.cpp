#include "command.hpp"

#include <statewalk/core/detail/names.hpp>

namespace statewalk::driver {

std::vector<Flag> common_flags() {
  return {
      {"plugin", "LIBRARY", "load the puzzles of a plugin or a .cpp file; may be repeated", true},
      {"debug", "", "compile a .cpp file with assertions, symbols and sanitizers"},
      {"set", "KEY=VALUE", "a setting of the puzzle, as `list` shows; may be repeated", true},
      {"strict", "", "hold the input to the judge's size limits"},
      {"help,h", "", "show this help"},
      {"version", "", "show the version"},
  };
}

const Command* take_command(std::vector<std::string>& words, const std::vector<Command>& commands) {
  // Its name is the first word that is neither a common flag nor the value of one.
  auto word = words.begin();
  while (word != words.end() && word->starts_with('-')) {
    const bool has_value = *word == "--plugin" || *word == "--set" || *word == "--describe";
    word += has_value && word + 1 != words.end() ? 2 : 1;
  }
  if (word == words.end()) return nullptr;
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == *word) return words.erase(word), &command;
    names.push_back(command.name);
  }
  detail::fail_unknown("command", *word, names);
}

}  // namespace statewalk::driver
