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
  CHECK(ran.err == "case 1: UNKNOWN: met the node limit\n");
}

TEST_CASE("a count of states keeps the depths that it finished") {
  const Ran ran =
      shell("statewalk count sliding-tiles --states --node-limit 100", "0 1 2 3 4 5 6 7 8\n");
  CHECK(ran.out.starts_with("0 1\n1 2\n2 4\n3 8\n"));
  CHECK(ran.out.ends_with("\nUNKNOWN\n"));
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
