// Puzzles that slip, crash or hang, and what must survive them.

#include <string>

#include <doctest/doctest.h>

#include "support/command.hpp"

namespace {
using statewalk::test::contains;
using statewalk::test::Ran;
using statewalk::test::sanitized;

/// `$S` in the command is statewalk with the plugin loaded.
Ran shell(const std::string& command, std::string_view input = {}) {
  return statewalk::test::shell(
      "ulimit -c 0; S=\"statewalk --plugin $BUILD/tests/plugins/unruly.so\"; " + command, input);
}

const char* const is_json =
    " | python3 -c 'import json, sys; json.loads(sys.stdin.buffer.read().decode())'";

}  // namespace

TEST_CASE("members that lack const, or return a reference or a number, give what was meant") {
  const Ran ran = shell("$S solve slipshod", "3\n2\n");
  CHECK(ran.out == "150\n80\n");
  CHECK(ran.exit_code == 0);
  CHECK(contains(ran.err, "`heuristic` is not used: it is not const"));
  CHECK(ran.err.find("note:") == ran.err.rfind("note:"));
}

TEST_CASE("a move of infinite cost is impossible in analyze and play too") {
  CHECK(shell("$S solve slipshod --ask shortest", "7\n").out == "NO\n");
  CHECK(contains(shell("$S analyze slipshod --ask shortest --format json", "7\n").out,
                 R"("dead_states":1,)"));
  const std::string play =
      R"(f=$(mktemp); trap 'rm $f' EXIT; cat >$f; yes 1 | head -n $(cat $f) | $S play slipshod $f --ask shortest)";
  CHECK(shell(play, "6\n").exit_code == 0);
  CHECK(shell(play, "7\n").exit_code == 1);
}

TEST_CASE("list and check show the members that are used, and those that are not") {
  for (const char* command : {"$S list slipshod", "echo 3 | $S check slipshod"}) {
    const Ran ran = shell(command);
    CHECK(ran.exit_code == 0);
    CHECK(contains(ran.out, "optional members: cost, question, output\n"));
    CHECK(contains(ran.out, "NUMBER heuristic(const State&) const"));
  }
}

TEST_CASE("answer sees the path of a follow whatever the flags, and whatever the rank") {
  CHECK(shell("$S solve follower", "700\n5000\n").out == "700\n1000\n");
  CHECK(shell("$S solve follower --show", "700\n").out.starts_with("700\n"));
  CHECK(contains(shell("$S solve follower --format json", "700\n").out, R"("answer":"700")"));
}

TEST_CASE("an exception names the puzzle, the file and the case") {
  for (const char* command :
       {"solve unruly", "count unruly", "export unruly --case 2", "analyze unruly --case 2"}) {
    const Ran ran = shell(std::string("cat > a.in; $S ") + command + " a.in", "fine 1\nthrow 1\n");
    CHECK(ran.err == "statewalk: unruly: a.in: case 2: boom\n");
    CHECK(ran.exit_code == 2);
  }
}

TEST_CASE("the answers before a crash are written, on one thread or several") {
  for (const std::string threads : {"1", "3"}) {
    for (const std::string mode : {"abort", "unreadable"}) {
      const Ran ran = shell("$S solve unruly --threads " + threads + "; echo $?",
                            "fine 1\nfine 2\nfine 3\nfine 4\n" + mode + " 1\nfine 5\n");
      CHECK(ran.out == "3\n6\n9\n12\n134\n");
      CHECK(contains(ran.err, "unruly: <stdin>: case 5: crashed (signal 6"));
    }
  }
}

TEST_CASE("a puzzle that calls exit is an error, after the answers before it") {
  const Ran ran = shell("$S solve unruly", "fine 1\nexit 1\n");
  CHECK(ran.out == "3\n");
  CHECK(contains(ran.err, "case 2: called exit"));
  CHECK(ran.exit_code == 2);
}

TEST_CASE("a case that hangs is UNKNOWN at its limit, and with threads the next one runs") {
  const Ran ran = shell("[ $(nproc) -gt 1 ] || exit 77; $S solve unruly --time-limit 1",
                        "fine 1\nhang 1\nfine 2\n");
  if (ran.exit_code == 77) {
    MESSAGE("skipped: one core");
    return;
  }
  CHECK(ran.out == "3\nUNKNOWN\n6\n");
  CHECK(contains(ran.err, "unruly: <stdin>: case 2: did not return"));
  CHECK(ran.exit_code == 3);
}

TEST_CASE("on one thread no case runs beside one that is stuck") {
  const Ran stuck =
      shell("$S solve unruly --threads 1 --time-limit 0.5 --format json", "hang 1\nfine 2\n");
  CHECK(contains(stuck.out, R"("status":"unknown")"));
  CHECK(!contains(stuck.out, R"("case":2)"));
  CHECK(contains(stuck.err, "the cases after a stuck one cannot be run"));
  CHECK(stuck.exit_code == 3);
  CHECK(shell("$S solve unruly --threads 1 --time-limit 0.5", "slow 1\nfine 2\n")
            .out.ends_with("\n6\n"));
}

TEST_CASE("finished answers are written during a hang, and one signal ends it on any thread") {
  for (const std::string threads : {"1", "2"}) {
    const std::string start = "set -m; cat > a.in; $S solve unruly a.in --threads " + threads +
                              " > out & until [ -s out ]; do sleep 0.01; done; ";
    const Ran interrupted =
        shell(start + "kill -INT $!; wait $!; echo $?; cat out", "fine 1\nhang 1\n");
    CHECK(interrupted.out == "130\n3\n");
    CHECK(shell(start + "kill -TERM $!; wait $!; echo $?", "fine 1\nhang 1\n").out == "143\n");
  }
}

TEST_CASE("waiting for input does not count against the time limit") {
  CHECK(shell("(printf 'fine '; sleep 1.5; echo 2) | $S solve unruly --time-limit 1").out == "6\n");
  CHECK(shell("(printf 'fine '; sleep 1.5; echo 2) | $S export unruly --time-limit 1").exit_code ==
        0);
}

TEST_CASE("memory that a puzzle or its input takes ends the run" * doctest::skip(sanitized)) {
  const Ran hoard = shell("$S solve unruly --memory-limit 50M", "fine 1\nhoard 1\n");
  CHECK(hoard.out == "3\nUNKNOWN\n");
  CHECK(hoard.exit_code == 3);
  const Ran endless = shell("yes '# # #' | statewalk solve sokoban --memory-limit 20M");
  CHECK(endless.out == "UNKNOWN\n");
  CHECK(contains(endless.err, "while it was being read"));
}

TEST_CASE("export and analyze say where a puzzle hung, and leave no file") {
  const Ran ran = shell("$S export unruly --time-limit 0.2 -o a.dot; echo $?; ls -A", "hang 1\n");
  CHECK(ran.out == "3\n");
  CHECK(contains(ran.err, "unruly: <stdin>: case 1: met the time limit while solving"));
  CHECK(shell("$S analyze unruly --time-limit 0.2", "hang 1\n").exit_code == 3);
}

TEST_CASE("check shows the case that crashed, and the fault that it was shrinking") {
  const Ran given = shell("cat > a.in; $S check unruly a.in", "fine 1\nabort 7\nfine 1\n");
  CHECK(given.out.ends_with("crashed (signal 6, Aborted) on case 2 of a.in:\nabort 7\n"));
  CHECK(given.exit_code == 1);
  const Ran shrunk = shell("$S check unruly --cases 1");
  CHECK(shrunk.out.starts_with("FAULT: heuristic"));
  CHECK(contains(shrunk.out, "on a shrunken form of generated case 1 of seed 1:\nshrink 0\n"));
}

TEST_CASE("a sum past the ceiling is an error that states it") {
  const Ran ran = shell("$S solve unruly", "fine 700000000000000000\nfine 800000000000000000\n");
  CHECK(ran.out == "2100000000000000000\n");
  CHECK(contains(ran.err, "2305843009213693950"));
  CHECK(ran.exit_code == 2);
}

TEST_CASE("every format is valid whatever bytes the labels and the file's name hold") {
  CHECK(shell(std::string("cat > $'\\xff.in'; $S solve unruly ?.in --format json --show --all") +
                  is_json,
              "fine 1\n")
            .exit_code == 0);
  CHECK(shell(std::string("$S export unruly --format json") + is_json, "fine 1\n").exit_code == 0);
  const std::string is_xml =
      " | python3 -c 'import sys, xml.dom.minidom as x; x.parse(sys.stdin.buffer)'";
  CHECK(shell("$S export unruly --format graphml" + is_xml, "fine 1\n").exit_code == 0);
  CHECK(shell("$S export unruly --format svg" + is_xml, "fine 1\n").exit_code == 0);
}

TEST_CASE("GraphML spells booleans as words, and keeps every digit of a cost") {
  const Ran whole = shell("$S export unruly --format graphml", "fine 123456789\n");
  CHECK(contains(whole.out, ">true<"));
  CHECK(contains(whole.out, ">false<"));
  CHECK(contains(whole.out, ">123456789<"));
  CHECK(contains(shell("$S export slipshod --format graphml", "3\n").out, ">0.5<"));
}
