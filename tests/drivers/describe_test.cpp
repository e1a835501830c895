#include <string>

#include "support/output.hpp"

namespace statewalk::test {
namespace {

bool has(const std::string& program) {
  const bool found = shell("command -v " + program).exit_code == 0;
  if (!found) MESSAGE("skipped: no ", program);
  return found;
}

TEST_CASE("the man page and both completions have every flag of every --help") {
  CHECK(output_of(R"(
      for command in $(statewalk --help | awk '/^Commands/ { on = 1; next } !NF { on = 0 } on { print $1 }'); do
        statewalk $command --help | grep -oE '^  (-. \[ )?--[a-z-]+' | grep -o -- '--.*'
      done | sort -u > flags
      [ $(wc -l < flags) -gt 30 ]
      for format in man bash zsh; do
        statewalk --describe $format | tr -d '\\' > text
        while read -r flag; do grep -qe "$flag" text || echo "$format lacks $flag"; done < flags
      done)",
                  "")
            .empty());
}

TEST_CASE("bash completes commands, problems, flags and their values") {
  const auto completed = [](const std::string& words) {
    return output_of(
        "source <(statewalk --describe bash); set +e; touch temple.cpp; COMP_WORDS=(statewalk " +
            words + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _statewalk; echo ${COMPREPLY[*]}",
        "");
  };
  CHECK(completed("s") == "solve stress\n");
  CHECK(completed("solve tem") == "tempter temple.cpp\n");
  CHECK(completed("export tempter --an") == "--animate\n");
  CHECK(completed("solve tempter --an") == "\n");
  CHECK(completed("export tempter --graph s") == "states search solution\n");
  CHECK(completed("solve tempter --engine = as") == "astar\n");
  CHECK(completed("count tempter --format =") == "judge json\n");
  CHECK(completed("solve tempter --ask a") == "at-most= any\n");
  CHECK(completed("solve sokoban --pruners ''") == "none dead-square freeze blockade corral\n");
  CHECK(completed("solve tempter --pruners parity,man") == "parity,manhattan\n");
}

TEST_CASE("bash completes a source file whose name has a blank, as one word") {
  for (const std::string typed : {"my", "'my\\ p'", "'\"my p'"}) {
    CHECK(output_of("source <(statewalk --describe bash); set +e; touch 'my puzzle.cpp'\n"
                    "compopt() { echo $*; }; COMP_WORDS=(statewalk solve " +
                        typed + "); COMP_CWORD=2; _statewalk; printf '[%s]' \"${COMPREPLY[@]}\"",
                    "") == "-o filenames\n[my puzzle.cpp]");
  }
}

TEST_CASE("zsh completes source files, and the values of flags") {
  if (!has("zsh")) return;
  CHECK(contains(output_of(R"sh(
      statewalk --describe zsh > _statewalk; touch 'my puzzle.cpp'
      export T=$(printf '\t')
      timeout 60 zsh -fc 'zmodload zsh/zpty; zpty z TERM=dumb zsh -fi
        zpty -w z "fpath=(\$PWD \$fpath); autoload compinit; compinit -uD"
        zpty -w z "statewalk() { [[ \$1 == list ]] && command statewalk \$@ || echo ran \${(j:|:)@} done; }; echo set\"\"up"
        zpty -r z out "*setup*"
        zpty -w z "statewalk export tempter --graph sol$T--engine=as$T--ask exa${T}5 --pruners parity,man${T}my$T"
        zpty -r z out "*ran export*done*"; echo $out
        zpty -w z "statewalk solve my$T"
        zpty -r z out "*ran solve*done*"; echo $out' | grep -ao 'ran [es].* done')sh",
                           ""),
                 "ran export|tempter|--graph|solution|--engine=astar|--ask|exactly=5|--pruners|"
                 "parity,manhattan|my puzzle.cpp done\nran solve|my puzzle.cpp done\n"));
}

TEST_CASE("groff has no complaint about the man page") {
  if (!has("groff")) return;
  const Ran ran = shell("statewalk --describe man | groff -man -ww -Tascii -P-cbou");
  CHECK(ran.err == "");
  CHECK(contains(ran.out, "--time-limit SECONDS"));
}

}  // namespace
}  // namespace statewalk::test
