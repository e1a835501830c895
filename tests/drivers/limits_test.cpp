// The limits in every phase, and the files that an export touches. How far a limit is overrun is a
// matter of timing, and so is left to bench/limits.py.

#include <string>

#include <doctest/doctest.h>

#include "support/command.hpp"

namespace {
using statewalk::test::contains;
using statewalk::test::Ran;
using statewalk::test::sanitized;
using statewalk::test::shell;

std::string room(int rows, int cols, int steps) {
  std::string cells(static_cast<std::size_t>(rows) * cols, '.');
  cells.front() = 'S';
  cells.back() = 'D';
  return std::to_string(rows) + ' ' + std::to_string(cols) + ' ' + std::to_string(steps) + '\n' +
         cells + '\n';
}

std::string snake(int side) {
  std::string text = std::to_string(side) + ' ' + std::to_string(side) + " 1\n";
  for (int row = 0; row < side; row += 2) {
    text += std::string(side - 1, 'E') + "S\nS" + std::string(side - 1, 'W') + '\n';
  }
  return text;
}

const std::string small = room(2, 2, 2);

/// Puts a `dot` on the PATH that runs `script`.
std::string with_dot(const std::string& script) {
  return "mkdir bin; printf '#!/bin/sh\\n%s\\n' '" + script +
         "' > bin/dot; chmod +x bin/dot; PATH=$PWD/bin:$PATH; ";
}

/// `$S` in the command is statewalk with the unruly puzzles, and `await FILE` waits for that file.
/// The input is in a.in. Without `set -m`, the shell would have its background jobs ignore SIGINT.
Ran with_unruly(const std::string& command, const std::string& input) {
  return shell(
      "set -m; cat > a.in; S=\"statewalk --plugin $BUILD/tests/plugins/unruly.so\"; "
      "await() { until [ -e $1 ]; do sleep 0.01; done; }; " +
          command,
      input);
}

}  // namespace

TEST_CASE("cases that fit alone are answered on many threads" * doctest::skip(sanitized)) {
  std::string rooms;
  for (int i = 0; i != 8; ++i) rooms += room(350, 700, 200'000);
  const std::string solve = "statewalk solve tempter --memory-limit 45M --threads ";
  const Ran alone = shell(solve + "1", rooms);
  REQUIRE(alone.exit_code == 0);
  CHECK(shell(solve + "16", rooms).out == alone.out);
}

TEST_CASE("the states of a corridor take memory linear in it" * doctest::skip(sanitized)) {
  const std::string corridor = room(1, 40'000, 39'999);
  CHECK(shell("statewalk count tempter --states --memory-limit 80M", corridor)
            .out.ends_with("\n39999 1\n"));
  CHECK(shell("statewalk analyze tempter --memory-limit 80M", corridor).exit_code == 0);
  const Ran exported = shell("statewalk export tempter --format json --memory-limit 80M", corridor);
  CHECK(exported.exit_code == 0);
  CHECK(exported.out.size() < std::size_t{1000} * 40'000);
}

TEST_CASE(
    "a walk on a large board has the states, the search tree and the verdicts of a small one") {
  const std::string rows[] = {"S..", ".X.", "...", "..D"};
  const auto padded = [&](int cols) {
    std::string text = "4 " + std::to_string(cols) + " 7\n";
    for (const std::string& row : rows) text += row + std::string(cols - 3, 'X') + '\n';
    return text;
  };
  for (const std::string command :
       {"count tempter --states", "analyze tempter | head -15",
        "check tempter --threads 1 | grep pruner",
        "export tempter --graph search --pruners manhattan --format json | sed -E "
        R"('/^("board"|\[)/d; s/"label":"[^"]*"//; s/"changes":\[.*\]\],("base":[0-9]+,)?//')"}) {
    const Ran narrow = shell("statewalk " + command, padded(100));
    CHECK(narrow.exit_code == 0);
    CHECK(shell("statewalk " + command, padded(1100)).out == narrow.out);
  }
}

TEST_CASE("check counts no verdict of a pruner that had nothing to look at") {
  CHECK(contains(shell("statewalk check tempter | grep forced", room(1, 300, 299)).out,
                 "NOT TESTED"));
}

TEST_CASE("a picture or a list of moves that does not fit is UNKNOWN" * doctest::skip(sanitized)) {
  const std::string solve = "statewalk solve robot-motion --memory-limit 40M ";
  const Ran shown = shell(solve + "--show", snake(1400));
  CHECK(shown.out == "1960000 step(s) to exit\nUNKNOWN\n\n");
  CHECK(shown.exit_code == 3);
  CHECK(shell(solve + "--all", snake(1400)).out == "1960000 step(s) to exit\nUNKNOWN\n");
  const Ran json = shell(solve + "--format json", snake(1400) + snake(2));
  CHECK(contains(json.out, R"("stopped_by":"memory limit")"));
  CHECK(contains(json.out, R"("moves":["E","S","W","S"])"));
}

TEST_CASE("a walk's pruners keep to the memory limit" * doctest::skip(sanitized)) {
  const Ran ran = shell("statewalk solve tempter --engine dfs --node-limit 20 --memory-limit 40M",
                        room(1000, 1000, 888'888));
  CHECK(ran.err.starts_with("case 1: UNKNOWN: met the node limit\n"));
}

TEST_CASE("a count of states keeps the depths that it finished") {
  const Ran ran =
      shell("statewalk count sliding-tiles --states --node-limit 100", "0 1 2 3 4 5 6 7 8\n");
  CHECK(ran.out.starts_with("0 1\n1 2\n2 4\n3 8\n"));
  CHECK(ran.out.ends_with("\nUNKNOWN\n"));
  CHECK(ran.exit_code == 3);
}

TEST_CASE("a count of states writes each depth as it is finished, in the order of the cases") {
  for (const std::string threads : {"1", "3"}) {
    const Ran ran = with_unruly(
        ": > out; $S count unruly a.in --states --threads " + threads +
            " > out & until [ $(wc -l < out) = 7 ]; do sleep 0.01; done; kill -KILL $!; cat out",
        "fine 1\nspin 1\nfine 1\n");
    CHECK(ran.out == "0 1\n1 1\n2 1\n3 1\n0 1\n1 1\n2 1\n");
  }
}

TEST_CASE("the finished depths and the bound outlast a puzzle that does not return") {
  const auto run = [](const std::string& words) {
    return with_unruly("$S " + words + " unruly a.in --time-limit 1", "spin 5\n");
  };
  CHECK(run("count --states").out == "0 1\n1 1\n2 1\nUNKNOWN\n");
  CHECK(contains(run("count --states --format json").out, R"("states":[1,1,1])"));
  const Ran solved = run("solve");
  CHECK(contains(solved.err, "met the time limit; the optimum is at least 10\n"));
  CHECK(contains(solved.err, "case 1: did not return"));
  CHECK(run("solve --threads 1").err == solved.err);
}

TEST_CASE("a puzzle is not blamed for the time that freeing its memory takes") {
  const Ran ran =
      with_unruly("$S solve unruly a.in & await searching; kill $!; wait $!", "bulky 1\n");
  CHECK(contains(ran.err, "the optimum is at least"));
  CHECK(!contains(ran.err, "did not return"));
}

TEST_CASE("an answer outlasts a picture that is never drawn") {
  CHECK(with_unruly("$S solve unruly a.in --show --time-limit 1", "undrawable 1\n").out ==
        "3\nUNKNOWN\n");
}

TEST_CASE("the finished depths and the bound outlast a signal, whether or not the puzzle returns") {
  for (const std::string signal : {"INT", "TERM"}) {
    for (const std::string mode : {"endless", "spin"}) {
      INFO(signal, " ", mode);
      const auto run = [&](const std::string& words) {
        return with_unruly("$S " + words + " unruly a.in & await " +
                               (mode == "spin" ? "spinning" : "searching") + "; kill -" + signal +
                               " $!; wait $!",
                           mode + " 5\n");
      };
      const Ran counted = run("count --states");
      CHECK(counted.out.starts_with("0 1\n1 1\n2 1\n"));
      CHECK(counted.exit_code == (signal == "INT" ? 130 : 143));
      CHECK(contains(run("count --states --format json").out, R"("states":[1,1,1)"));
      const Ran solved = run("solve");
      CHECK(solved.out.empty());
      CHECK(contains(solved.err, "case 1: UNKNOWN: interrupted; the optimum is at least "));
      CHECK(contains(solved.err, "did not return") == (mode == "spin"));
    }
  }
}

TEST_CASE("Ctrl-C ends the process by its own signal, so that a shell's loop ends too") {
  const Ran ran = with_unruly(R"(python3 - $S solve unruly a.in <<'END'
import os, signal, subprocess, sys, time
child = subprocess.Popen(sys.argv[1:], preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
while not os.path.exists("searching"):
    time.sleep(0.01)
child.send_signal(2)
print(child.wait())
END)",
                              "fine 1\nendless 1\n");
  CHECK(ran.out == "3\n-2\n");
}

TEST_CASE("a signal that is ignored at the start stays ignored") {
  const Ran ran = shell(R"(trap '' INT TERM HUP; mkfifo cases answers
    statewalk solve tempter < cases > answers &
    exec 3> cases 4< answers
    echo 1 2 1 SD >&3; head -1 <&4
    kill -INT $!; kill -TERM $!; kill -HUP $!
    echo 1 2 2 SD >&3; exec 3>&-; cat <&4; wait $!)");
  CHECK(ran.out == "YES\nNO\n");
  CHECK(ran.exit_code == 0);
}

TEST_CASE("under an unlimited stack, rules may recurse as deep on any thread" *
          doctest::skip(sanitized)) {
  // The first case keeps the first thread for ever, so another answers the second.
  const Ran ran = with_unruly(
      "ulimit -s unlimited && [ $(nproc) -gt 1 ] || exit 77; "
      "$S solve unruly a.in --threads 2 --time-limit 1",
      "hang 1\nrecurse 1\n");
  if (ran.exit_code == 77) {
    MESSAGE("skipped: one core, or a hard limit on the stack");
    return;
  }
  CHECK(ran.out == "UNKNOWN\n3\n");
}

TEST_CASE("the default memory limit is half of what ulimit allows" * doctest::skip(sanitized)) {
  const Ran ran =
      shell("ulimit -v 300000; statewalk solve sliding-tiles --engine bfs --threads 1",
            "0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n0 15 14 13 12 11 10 9 8 7 6 5 4 3 1 2\n");
  CHECK(contains(ran.err, "(--memory-limit is 146M, and ulimit allows 292M)"));
  CHECK(ran.exit_code == 3);
}

TEST_CASE("an export writes through descriptors and links, and spares what is not its own") {
  const std::string write =
      "cat > a.in; w() { statewalk export tempter a.in --format dot -o $1; }; ";
  CHECK(shell(write + "echo old > log; w /dev/stdout >> log; head -2 log", small).out ==
        "old\ndigraph states {\n");
  CHECK(shell(write + "ln -s new link; w link; [ -L link ] && head -1 new", small).out ==
        "digraph states {\n");
  CHECK(shell(write + "echo old > kept; chmod a-w kept; w kept; echo $?; cat kept", small).out ==
        "2\nold\n");
  CHECK(shell(write + "w a.in; echo $?; cat a.in", small).out == "2\n" + small);
  CHECK(shell(write + "umask 027; w b; stat -c %a b; ls -A", small).out == "640\na.in\nb\n");
}

TEST_CASE("a signal during an export ends GraphViz, and leaves no file") {
  for (const std::string signal : {"TERM", "HUP"}) {
    const Ran ran =
        shell(with_dot("echo $$ > ../pid; exec sleep 60") +
                  "cat > a.in; mkdir out; cd out; statewalk export tempter ../a.in -o a.svg & "
                  "until [ -s ../pid ]; do sleep 0.01; done; kill -" +
                  signal + " $!; wait $!; kill -l $?; kill -0 $(cat ../pid) && echo alive; ls -A",
              small);
    CHECK(ran.out == signal + '\n');
  }
}

TEST_CASE("writing an export has a time limit, GraphViz included") {
  const Ran ran = shell(with_dot("exec sleep 60") +
                            "statewalk export tempter --time-limit 0.5 -o a.svg; echo $?; ls -A",
                        small);
  CHECK(ran.out == "3\nbin\n");
  CHECK(contains(ran.err, "GraphViz met the time limit"));
}

TEST_CASE("GraphViz's failure is given in its own words, and its warnings are hidden") {
  const std::string write = "statewalk export tempter -o a.svg";
  const Ran failed =
      shell(with_dot("echo Warning: a >&2; echo Error: no plugin >&2; exit 1") + write, small);
  CHECK(contains(failed.err, "Error: no plugin"));
  CHECK(!contains(failed.err, "Warning"));
  CHECK(!contains(failed.err, "--max-nodes"));
  CHECK(shell(with_dot("echo Warning: a >&2; echo picture") + write, small).err.empty());
}

TEST_CASE("an engine that cannot answer says why, before any output") {
  const Ran frontier = shell("statewalk solve tempter --engine frontier --all", small);
  CHECK(frontier.out.empty());
  CHECK(contains(frontier.err, "--all"));
  const Ran costs = shell("statewalk solve rescue --engine bfs", "1 2\nra\n");
  CHECK(
      contains(costs.err, "since moves have a `cost`; these can: auto, dfs, ucs, astar, idastar"));
}
