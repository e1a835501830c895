#include <sstream>
#include <string>

#include <doctest/doctest.h>

#include "support/command.hpp"

namespace statewalk::test {
namespace {

Ran stress(const std::string& arguments, const std::string& mistake) {
  const std::string timeout = mistake == "hang" ? " --timeout 0.2" : " --timeout 60";
  return shell("statewalk stress " + arguments + timeout + " -- \"$BUILD/tests/contestant\" " +
               mistake);
}

/// The number of cells of the first grid in a report.
int cells_in(const std::string& report) {
  const std::string label = "Input:\n";
  REQUIRE(contains(report, label));
  std::istringstream input(report.substr(report.find(label) + label.size()));
  int rows = 0;
  int cols = 0;
  input >> rows >> cols;
  return rows * cols;
}

TEST_CASE(
    "a report says if only empty lines differ, and draws a path where the answer is a count") {
  CHECK(contains(
      shell("statewalk stress knights-journey -- sh -c 'statewalk solve knights-journey | grep .'")
          .out,
      "Only empty lines differ"));
  CHECK(contains(shell("statewalk stress grid-paths --per-file 1 -- echo 0").out, "→"));
}

TEST_CASE("the second pass shows what it added to the lines, and can be skipped") {
  const std::string fussy =
      " -- sh -c 'cat > in; ! grep -qP \"\\r\" in && statewalk solve tempter in'";
  const Ran both = shell("statewalk stress tempter --cases 8" + fussy);
  CHECK(contains(both.out, "0 0 0␍\n"));
  CHECK(contains(both.out, "--one-pass"));
  CHECK(shell("statewalk stress tempter --cases 8 --one-pass" + fussy).exit_code == 0);
}

TEST_CASE("a hang is reported with the processor time that the program had") {
  CHECK(contains(shell("statewalk stress tempter --cases 1 --timeout 0.05 -- sleep 9").out,
                 "s of CPU time"));
}

TEST_CASE("each common mistake is exposed on a small grid") {
  for (const std::string mistake : {"shortest", "within", "start-unmarked", "through-door",
                                    "free-count", "off-grid", "no-gaps", "robot-entry"}) {
    for (const std::string seed : {"1", "2", "3"}) {
      const std::string puzzle = mistake.starts_with("robot") ? "robot-motion" : "tempter";
      const Ran ran = stress(puzzle + " --seed " + seed, mistake);
      INFO(mistake, ", seed ", seed, "\n", ran.out, ran.err);
      REQUIRE(ran.exit_code == 1);
      CHECK(ran.out.starts_with("WRONG ANSWER\n\nInput:"));
      CHECK(cells_in(ran.out) <= 16);
    }
  }
}

TEST_CASE("a right program passes both passes, and leaves no file") {
  for (const auto& [puzzle, mode] : {std::pair{"tempter", "none"}, {"robot-motion", "robot"}}) {
    const Ran ran = shell(std::string("statewalk stress ") + puzzle +
                          " --cases 200 -- \"$BUILD/tests/contestant\" " + mode + " && ls");
    CHECK(ran.exit_code == 0);
    CHECK(ran.out ==
          "First pass: right on 200 cases in 8 files.\n"
          "Second pass, with trailing blanks and CRLF: right on 50 cases in 2 files.\n");
  }
}

TEST_CASE("the input is saved within the judge's limits, beside earlier ones") {
  const Ran ran = shell(
      "echo mine > stress-tempter-1.in\n"
      "statewalk stress tempter -- \"$BUILD/tests/contestant\" within | grep -c tempter-2.in\n"
      "cat stress-tempter-1.in\n"
      "statewalk solve tempter --strict stress-tempter-2.in\n"
      "\"$BUILD/tests/contestant\" within < stress-tempter-2.in");
  CHECK(ran.out == "1\nmine\nNO\nYES\n");
}

TEST_CASE("a fault that takes two cases is shown with two") {
  const Ran ran = stress("tempter", "no-reset");
  CHECK(ran.exit_code == 1);
  CHECK(contains(ran.out, "reset between cases"));
  CHECK(contains(ran.out,
                 "Expected:\nYES\nNO\n\nThe program's output:\nYES\nYES\n\nThe right answer to "
                 "case 2, drawn:"));
}

TEST_CASE("a program that reads one case passes with one case a file") {
  CHECK(contains(stress("tempter", "one-case").out, "--per-file 1"));
  CHECK(stress("tempter --per-file 1 --cases 20", "one-case").exit_code == 0);
}

TEST_CASE("a fault that takes odd line ends is labelled, and saved with them") {
  const Ran ran = shell(
      "statewalk stress tempter --cases 100 -- \"$BUILD/tests/contestant\" getchar\n"
      "grep -q ' $' stress-tempter-1.in");
  CHECK(contains(ran.out, "Second pass: this shows only when lines end in a trailing blank,"));
  CHECK(ran.exit_code == 0);
}

TEST_CASE("crashes, exit codes, hangs and floods are faults") {
  const Ran crash = stress("tempter", "crash");
  CHECK(crash.out.starts_with("CRASH: the program was ended by signal 15"));
  CHECK(cells_in(crash.out) == 6);

  const Ran code = shell("statewalk stress tempter -- sh -c 'echo oops >&2; exit 7'");
  CHECK(code.out.starts_with("CRASH: the program exited with code 7"));
  CHECK(contains(code.out, "Its standard error:\noops\n"));

  const Ran flood = shell("statewalk stress tempter -- yes");
  CHECK(flood.exit_code == 1);
  CHECK(flood.out.starts_with("HANG: the program wrote output without end"));
  CHECK(flood.out.size() < 1000);

  const Ran hang = stress("tempter", "hang");
  CHECK(hang.exit_code == 1);
  CHECK(hang.out.starts_with("HANG: the program did not finish within 0.2 s"));
}

TEST_CASE("a program that reads nothing of a large input is just wrong") {
  const Ran ran = shell("statewalk stress robot-motion --size 300 --cases 25 -- true");
  CHECK(ran.out.starts_with("WRONG ANSWER"));
  CHECK(cells_in(ran.out) == 1);
}

TEST_CASE("an interrupt ends the program and all that it started") {
  // The grandchild holds the pipe open, so `cat` ends only if that was killed too.
  const Ran ran = shell(
      "mkfifo held; cat held & reader=$!\n"
      "set -m\n"
      "statewalk stress tempter --timeout 100 -- sh -c '(touch began; sleep 100) > held & wait' &\n"
      "until [ -e began ]; do sleep 0.01; done\n"
      "kill -INT $!; wait $!; echo $?; wait $reader; ls");
  CHECK(ran.out == "130\nbegan\nheld\n");
}

TEST_CASE("a report says if only the letter case differs") {
  const Ran ran = shell("statewalk stress tempter -- sh -c 'statewalk solve tempter | tr O o'");
  CHECK(ran.out.starts_with("WRONG ANSWER\nOnly the letter case differs"));
}

TEST_CASE("time for which stress is stopped does not count against the program") {
  const Ran ran = shell(
      "statewalk stress tempter --cases 1 --one-pass --timeout 1 -- sh -c "
      "'kill -STOP $PPID; statewalk solve tempter; sleep 1.2; kill -CONT $PPID'");
  CHECK(ran.out == "First pass: right on 1 case in 1 file.\n");
}

TEST_CASE("Ctrl-Z and fg reach the program, and Ctrl-\\ ends it") {
  // The program holds the pipe open, so `cat` ends only if that was killed.
  const Ran ran = shell(R"sh(
      ulimit -c 0; mkfifo held; cat held & reader=$!
      set -m
      statewalk stress tempter --timeout 100 -- sh -c 'exec > held; echo $$ > pid; exec sleep 100' &
      set +m
      is_stopped() { [ "$(cut -d ' ' -f 3 /proc/$1/stat)" = T ]; }
      until [ -s pid ]; do sleep 0.01; done
      kill -TSTP $!; until is_stopped $! && is_stopped $(cat pid); do sleep 0.01; done
      kill -CONT $!; while is_stopped $(cat pid); do sleep 0.01; done
      kill -QUIT $!; wait $reader; echo ended)sh");
  CHECK(ran.out == "ended\n");
}

TEST_CASE("stress leaves an ignored signal ignored, and ends by SIGTERM like any command") {
  const std::string stress_with = "statewalk stress tempter --cases 1 --one-pass --timeout 100 -- ";
  CHECK(shell("nohup " + stress_with + "sh -c 'kill -HUP $PPID; statewalk solve tempter'").out ==
        "First pass: right on 1 case in 1 file.\n");
  CHECK(shell("env --ignore-signal=INT " + stress_with +
              "sh -c 'kill -TERM $PPID; sleep 100'; echo $?")
            .out == "143\n");
}

TEST_CASE("a program's exit code is seen even if SIGCHLD was ignored") {
  CHECK(shell("env --ignore-signal=CHLD statewalk stress tempter -- "
              "sh -c 'statewalk solve tempter; exit 7'")
            .out.starts_with("CRASH: the program exited with code 7"));
}

TEST_CASE("the program's input lies in TMPDIR, and a missing TMPDIR is named") {
  const Ran ran = shell(
      "mkdir mine; TMPDIR=mine statewalk stress tempter -- readlink /proc/self/fd/0; rmdir mine");
  CHECK(contains(ran.out, "/mine/statewalk-"));
  CHECK(ran.exit_code == 0);
  for (const std::string command :
       {"stress tempter -- true", "export tempter $SOURCE/problems/tempter/sample.in -o a.svg"}) {
    const Ran missing = shell("TMPDIR=absent statewalk " + command);
    CHECK(missing.exit_code == 2);
    CHECK(contains(missing.err, "temporary file in absent: No such file or directory; set TMPDIR"));
  }
}

TEST_CASE("the command's words reach the program as they are") {
  const Ran ran = shell("statewalk stress tempter -- printf '%s\\n' '$HOME; x' --help --seed");
  CHECK(contains(ran.out, "The program's output:\n$HOME; x\n--help\n--seed\n"));
}

TEST_CASE("a command that is missing or cannot be run is bad usage") {
  const Ran missing = shell("statewalk stress tempter");
  CHECK(missing.exit_code == 2);
  CHECK(contains(missing.err, "-- "));

  const Ran absent = shell("statewalk stress tempter -- ./absent");
  CHECK(absent.exit_code == 2);
  CHECK(contains(absent.err, "cannot run './absent'"));
}

TEST_CASE("a run whose cases were all left unknown is no pass") {
  const Ran ran = shell("statewalk stress grid-paths --cases 3 --node-limit 1 --seed 2 -- false");
  CHECK(ran.exit_code == 3);
}

}  // namespace
}  // namespace statewalk::test
