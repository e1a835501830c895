#include <boost/algorithm/string/replace.hpp>

#include "help/help.hpp"
#include "shell_word.hpp"

namespace statewalk::driver {
namespace {

std::string words(const auto& items) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : " ").append(item);
  return text;
}

bool takes_path(const Flag& flag) { return flag.value == "FILE" || flag.value == "LIBRARY"; }

/// As `_arguments` wants a description.
std::string for_zsh(std::string_view text) {
  std::string result(text);
  for (const std::string special : {"\\", "[", "]", ":"})
    boost::replace_all(result, special, '\\' + special);
  return result;
}

std::string zsh_specification(const Flag& flag, const std::string& spelling) {
  std::string text = (flag.repeats ? "*" : "") + spelling + '[' + for_zsh(flag.help) + ']';
  if (flag.value.empty()) return text;
  return text + ':' + for_zsh(flag.value) + ':' +
         (!flag.choices.empty() ? '(' + words(flag.choices) + ')'
          : takes_path(flag)    ? "_files"
                                : " ");
}

}  // namespace

std::string bash_completion(const CommandLine& line) {
  std::vector<std::string_view> names;
  std::string cases;
  for (const Command& command : line.commands) {
    names.push_back(command.name);
    std::vector<std::string> flags;
    std::string values;
    for (const Flag& flag : line.flags_of(command)) {
      flags.push_back("--" + flag.long_name());
      if (flag.value.empty()) continue;
      values += "        " + flags.back();
      if (flag.name != flag.long_name()) values += std::string(" | -") + flag.name.back();
      values += takes_path(flag) ? ") return ;;\n"
                                 : ") words='" + words(flag.choices) + "' is_value=1 ;;\n";
    }
    cases += "    " + std::string(command.name) + ")\n      flags='" + words(flags) +
             "'\n      case $previous in\n" + values + "      esac\n      ;;\n";
  }
  return R"sh(# shellcheck shell=bash
_statewalk() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local flags='' words='' is_value=''
  COMPREPLY=()
  case ${COMP_WORDS[1]} in
)sh" + cases +
         R"sh(  esac
  if ((COMP_CWORD == 1)); then
    words=')sh" +
         words(names) + R"sh( --help --version'
  elif [[ $is_value ]]; then
    compopt +o default 2>/dev/null
  elif [[ $current == -* ]]; then
    words=$flags
  elif ((COMP_CWORD == 2)) && [[ $previous != new && $current != */* ]]; then
    words="$("${COMP_WORDS[0]}" list 2>/dev/null | grep -o '^[^ ]*') $(compgen -G '*.cpp')"
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words//[\$\`]/}" -- "$current")
}
complete -o default -F _statewalk statewalk
)sh";
}

std::string zsh_completion(const CommandLine& line) {
  std::string commands;
  std::string cases;
  for (const Command& command : line.commands) {
    commands +=
        "    " + shell_word(std::string(command.name) + ':' + for_zsh(command.summary)) + '\n';
    cases += "  " + std::string(command.name) + ") _arguments";
    const auto add = [&](const std::string& specification) {
      cases += " \\\n    " + shell_word(specification);
    };
    for (const Flag& flag : line.flags_of(command)) {
      add(zsh_specification(flag, "--" + flag.long_name()));
      if (flag.name != flag.long_name())
        add(zsh_specification(flag, std::string("-") + flag.name.back()));
    }
    if (command.takes("PROBLEM")) add("1:problem:_statewalk_problems");
    if (command.takes("FILE")) add("*:file:_files");
    cases += " ;;\n";
  }
  return R"sh(#compdef statewalk

local program=$words[1]
_statewalk_problems() {
  compadd -- ${(f)"$($program list 2>/dev/null | grep -o '^[^ ]*')"}
  _files -g '*.(cpp|cc|cxx)'
}

if ((CURRENT == 2)); then
  local -a subcommands=(
)sh" + commands +
         R"sh(  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
)sh" + cases +
         "esac\n";
}

}  // namespace statewalk::driver
