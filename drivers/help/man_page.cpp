#include "help/help.hpp"
#include "search_flags.hpp"

namespace statewalk::driver {
namespace {

/// `text` as roff that is set as it stands. It must not begin a line with a dot or an apostrophe.
std::string roff(std::string_view text) {
  return escaped(text, {{'\\', "\\e"}, {'-', "\\-"}, {'`', "\\(ga"}, {'\'', "\\(aq"}});
}

std::string list_of(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags) {
    text += ".TP\n";
    if (flag.name != flag.long_name()) text += std::string("\\fB\\-") + flag.name.back() + "\\fR, ";
    text += "\\fB" + roff("--" + flag.long_name()) + "\\fR";
    if (!flag.value.empty()) text += " \\fI" + roff(flag.value) + "\\fR";
    text += '\n' + roff(flag.help) + '\n';
  }
  return text;
}

}  // namespace

std::string man_page(const CommandLine& line, std::string_view version) {
  std::string text = R"(.TH STATEWALK 1 "" "statewalk )" + std::string(version) +
                     R"(" "User Commands"
.SH NAME
statewalk \- solve, count, check and draw state\-space puzzles
.SH SYNOPSIS
.B statewalk
.I COMMAND
[\fIPROBLEM\fR] [\fIFILE\fR...] [\fIFLAG\fR...]
.SH DESCRIPTION
)" + roff(what_a_problem_is) +
                     "\n.SH COMMANDS\n";
  for (const Command& command : line.commands) {
    text += ".SS \"" + roff(command.name) + ' ' + roff(command.operands) + "\"\n" +
            roff(command.summary) + ".\n";
    if (command.takes("FILE")) text += roff(command.without_file) + '\n';
    if (command.searches) text += "It takes the SEARCH FLAGS too.\n";
    text += list_of(command.flags) + ".PP\n.nf\n" + roff(command.examples) + ".fi\n";
  }
  return text + ".SH \"SEARCH FLAGS\"\n" + list_of(search_flags()) +
         ".SH \"FLAGS OF ANY COMMAND\"\n" + list_of(line.common_flags) + R"(.SH ENVIRONMENT
.TP
.BR CXX ", " CXXFLAGS
The compiler for a source file, c++ by default, and more flags for it.
.TP
.B XDG_CACHE_HOME
Compiled source files are kept in its folder statewalk. The default is ~/.cache.
.TP
.B STATEWALK_PLUGIN_PATH
Plugins, and folders of them, separated by colons.
.TP
.B NO_COLOR
If set, turns colour off.
.SH "EXIT STATUS"
)" + roff(exit_codes) +
         "\n.SH \"SEE ALSO\"\nThe manual is in share/doc/statewalk, under the prefix of the "
         "installation.\n";
}

}  // namespace statewalk::driver
