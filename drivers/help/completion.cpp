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

bool takes_pruners(const Flag& flag) { return flag.name == "pruners"; }

/// The values to offer, apart from paths and pruners. One that ends in '=' goes on with a number.
std::string values_of(const Flag& flag) {
  return flag.name == "ask" ? "exactly= at-most= any shortest longest" : words(flag.choices);
}

/// Prints the pruners of the puzzle `$2`, with `$1` for the command. A source file would have to be
/// compiled and run to find its pruners, so it has only `none`.
constexpr std::string_view list_pruners = R"sh(_statewalk_list_pruners() {
  echo none
  [[ $2 == *.* ]] || "$1" list "$2" 2>/dev/null | sed -n 's/^ *pruners: //p' | tr -d ,
}
)sh";

/// As `_arguments` wants a description.
std::string for_zsh(std::string_view text) {
  return escaped(text, {{'\\', "\\\\"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
}

std::string zsh_action(const Flag& flag) {
  if (takes_path(flag)) return "_files";
  if (takes_pruners(flag)) return "_statewalk_pruners";
  const std::string values = values_of(flag);
  return values.empty() ? " " : "{_statewalk_values " + values + '}';
}

std::string zsh_specification(const Flag& flag, const std::string& spelling) {
  // With '=', the value may also follow in the same word.
  const bool joins = spelling.starts_with("--") && !flag.value.empty();
  std::string text =
      (flag.repeats ? "*" : "") + spelling + (joins ? "=[" : "[") + for_zsh(flag.help) + ']';
  return flag.value.empty() ? text : text + ':' + for_zsh(flag.value) + ':' + zsh_action(flag);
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
      values += takes_path(flag)      ? ") return ;;\n"
                : takes_pruners(flag) ? ") is_value=pruners ;;\n"
                                      : ") words='" + values_of(flag) + "' is_value=1 ;;\n";
    }
    cases += "    " + std::string(command.name) + ")\n      flags='" + words(flags) +
             "'\n      case $previous in\n" + values + "      esac\n      ;;\n";
  }
  return "# shellcheck shell=bash\n" + std::string(list_pruners) + R"sh(_statewalk() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local flags='' words='' is_value='' listed='' file
  COMPREPLY=()
  # Bash makes three words of --engine=astar.
  if [[ $current == = ]]; then
    current=''
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case ${COMP_WORDS[1]} in
)sh" + cases +
         R"sh(  esac
  if ((COMP_CWORD == 1)); then
    words=')sh" +
         words(names) + R"sh( --help --version'
  elif [[ $is_value ]]; then
    compopt +o default 2>/dev/null
    if [[ $is_value == pruners ]]; then
      words=$(_statewalk_list_pruners "${COMP_WORDS[0]}" "${COMP_WORDS[2]}")
      listed=${current%"${current##*,}"}
    fi
  elif [[ $current == -* ]]; then
    words=$flags
  elif ((COMP_CWORD == 2)) && [[ $previous != new && $current != */* ]]; then
    words=$("${COMP_WORDS[0]}" list 2>/dev/null | grep -o '^[^ ]*')
    current=${current#[\"\']}
    current=${current//\\/}
    for file in "$current"*; do
      [[ -f $file && ($file == *.cpp || $file == *.cc || $file == *.cxx) ]] && COMPREPLY+=("$file")
    done
    # Bash then quotes the blanks in a name.
    ((${#COMPREPLY[@]} == 0)) || compopt -o filenames 2>/dev/null
  fi
  local -a offered
  mapfile -t offered < <(compgen -P "$listed" -W "${words//[\$\`]/}" -- "${current#"$listed"}")
  COMPREPLY=("${offered[@]}" "${COMPREPLY[@]}")
  [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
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
)sh" + std::string(list_pruners) +
         R"sh(_statewalk_pruners() {
  compset -P '*,'
  compadd -- $(_statewalk_list_pruners $program $line[1])
}
_statewalk_values() {
  compadd -S '' -- ${(M)@:#*=}
  compadd -- ${@:#*=}
}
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
