#include <string>

#include <doctest/doctest.h>

#include "support/command.hpp"

using statewalk::test::contains;
using statewalk::test::shell;

namespace {

const std::string no = "4 4 5\nS.X.\n..X.\n..XD\n....\n";
const std::string yes = "3 4 5\nS.X.\n..X.\n...D\n";

/// Without pruners, this never ends.
const std::string endless = [] {
  std::string maze = "8 8 51\nS.......\n";
  for (int row = 0; row < 6; ++row) maze += "........\n";
  return maze + ".......D\n";
}();

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace

TEST_CASE("flags may stand anywhere, and files and standard input are read in order") {
  const auto ran = shell(
      "statewalk --strict solve --threads 1 tempter $SOURCE/problems/tempter/sample.in - --engine "
      "dfs",
      no);
  CHECK(ran.out == "NO\nYES\nNO\n");
  CHECK(ran.err.empty());
  CHECK(ran.exit_code == 0);
}

TEST_CASE("a mistyped name gets the valid ones, and a bad value is refused") {
  for (const auto& row : {std::pair{"slove", "solve"},
                          {"solve", "tempter"},
                          {"solve temper", "tempter"},
                          {"solve tempter --pruners party", "parity"},
                          {"solve tempter --stat", "--stats"},
                          {"solve tempter --engine fast", "dfs"},
                          {"solve tempter --ask exactly", "exactly=N"},
                          {"solve tempter --format xml", "json"},
                          {"solve tempter --set width=3", "unknown setting"},
                          {"solve tempter --ask at-most=9 --pruners free-cells", "not sound"},
                          {"solve tempter --node-limit -1", "--node-limit"},
                          {"solve tempter --time-limit nan", "--time-limit"},
                          {"solve tempter --memory-limit 5X", "--memory-limit"},
                          {"solve tempter --threads 0", "--threads"},
                          {"solve tempter --expect --stats", "--expect"},
                          {"solve tempter absent.in", "cannot open absent.in"},
                          {"solve tempter .", "cannot read ."}}) {
    INFO(std::string(row.first));
    const auto ran = shell(std::string("statewalk ") + row.first, yes);
    CHECK(ran.exit_code == 2);
    CHECK(ran.out.empty());
    CHECK(contains(ran.err, row.second));
  }
}

TEST_CASE("help has examples, and list has pruners") {
  CHECK(contains(shell("statewalk --help").out, "Examples:"));
  CHECK(contains(shell("statewalk count --help").out, "statewalk count tempter"));
  CHECK(contains(shell("statewalk list").out, "free-cells, parity, manhattan"));
  CHECK(shell("statewalk --version").out.starts_with("statewalk "));
}

TEST_CASE("--ask puts another question, and count counts") {
  const auto answer = [](const std::string& words) { return shell("statewalk " + words, no).out; };
  CHECK(answer("solve tempter --ask exactly=7") == "YES\n");
  CHECK(answer("solve tempter --ask at-most=6") == "NO\n");
  CHECK(answer("solve tempter --ask shortest") == "7\n");
  CHECK(answer("solve tempter --ask longest") == "9\n");
  CHECK(answer("count tempter") == "0\n");
  CHECK(answer("count tempter --ask shortest") == "4\n");
  CHECK(answer("count tempter --ask any --max-solutions 2") == "2\n");
  CHECK(answer("count tempter --ask exactly=2 --states") == "0 1\n1 2\n2 3\n");
}

TEST_CASE("--all lists the solutions after the answer") {
  CHECK(shell("statewalk solve tempter --all", no + yes).out ==
        "NO\nYES\nE S S E E\nS E S E E\nS S E E E\n");
}

TEST_CASE("--all is refused before any answer if the engine cannot list") {
  for (const std::string flags :
       {"--engine bidirectional", "--weight 2", "--engine greedy --ask any",
        "--engine bfs --ask any", "--engine bidirectional --format json"}) {
    INFO(flags);
    // The first case has no solution to list.
    const auto ran = shell("statewalk solve sliding-tiles --all " + flags, "0 2 1 3\n1 0 2 3\n");
    CHECK(ran.out.empty());
    CHECK(contains(ran.err, "list"));
    CHECK(ran.exit_code == 2);
  }
}

TEST_CASE("--all names the start where there are several") {
  const std::string friends = "1 3\nrar\n";
  const std::string out = shell("statewalk solve rescue --all", friends).out;
  CHECK(contains(out, "\nfrom (1, 1): E\n"));
  CHECK(contains(out, "\nfrom (1, 3): W\n"));
  CHECK(contains(shell("statewalk solve rescue --all --format json", friends).out,
                 R"("solutions":[["E"],["W"]],"starts":[0,1])"));
}

TEST_CASE("--show draws one solution of a case that counts") {
  const auto ran =
      shell("head -1 $SOURCE/problems/grid-paths/sample.in | statewalk solve grid-paths --show");
  CHECK(ran.out.starts_with("1\n"));
  CHECK(contains(ran.out, "48"));
}

TEST_CASE("--expect keeps its place past an UNKNOWN when answers take several lines") {
  const auto ran = shell(
      "cat >in; statewalk solve knights-journey in >out;"
      "statewalk solve knights-journey in --node-limit 20 --expect out",
      "2\n5 5\n1 1\n");
  CHECK(contains(ran.err, "1 of 1 answers are as expected; 1 UNKNOWN not compared"));
  CHECK(ran.exit_code == 3);
}

TEST_CASE("JSON has one object a case") {
  const std::string out = shell("statewalk solve tempter --format json --engine dfs", no + yes).out;
  CHECK(out.starts_with(R"({"case":1,"status":"unsolvable","answer":"NO",)"));
  CHECK(contains(out,
                 "}}\n"
                 R"({"case":2,"status":"solved","answer":"YES","length":5,"cost":5,)"));
  CHECK(contains(out, R"("moves":["E","S","S","E","E"])"));
  CHECK(contains(out, R"("cuts":{"free-cells":0,"parity":0,"manhattan":)"));
}

TEST_CASE("--show says what ruled out a NO, and --stats keeps off standard output") {
  CHECK(contains(shell("statewalk solve tempter --show --engine dfs", "2 2 2\nSD\n..\n").out,
                 "Ruled out at the start by parity"));
  CHECK(contains(shell("statewalk solve tempter --show", no).out,
                 "No way leads to the target within 5 steps"));
  const auto ran = shell("statewalk solve tempter --stats --pruners manhattan", no);
  CHECK(ran.out == "NO\n");
  CHECK(contains(ran.err, "cut by manhattan"));
}

TEST_CASE("--stats says how many states were stored, and in what form") {
  const std::string tiles = shell("statewalk count sliding-tiles --states --stats", "0 1 2 3").err;
  const std::string said = shell("tr -s ' '", tiles).out;
  CHECK(contains(said, " states stored 12\n bytes a state "));
  CHECK(contains(said, "M\n total states 12\n stored as objects, by `rank` in an array\n"));
  CHECK(contains(shell("statewalk count tempter --states --stats", no).err, "-bit keys in "));
  CHECK_FALSE(contains(shell("statewalk solve tempter --stats", no).err, "stored"));
}

TEST_CASE("count --states --show draws the farthest states, unless a limit leaves them unknown") {
  const std::string count = "statewalk count sliding-tiles --states --show";
  CHECK(shell(count, "0 1 2 3").out.ends_with("6 1\n1 of 1 at depth 6:\n32\n1.\n\n"));
  CHECK(shell(count + " --node-limit 5", "0 1 2 3").out.ends_with("UNKNOWN\n\n"));
  CHECK(
      contains(shell(count + " --format json", "0 1 2 3").out, R"("picture":"1 of 1 at depth 6)"));
  CHECK(shell("statewalk count tempter --states --show", "2 3 2\nS.X\nX.D\n")
            .out.ends_with("1 of 1 at depth 2:\n**X\nX@D\n\n"));
  CHECK(shell("statewalk count tempter --show", no).exit_code == 2);
}

TEST_CASE("--compare-pruners marks a run that meets a limit") {
  const std::string out =
      shell("statewalk solve tempter --compare-pruners --node-limit 999", endless).out;
  CHECK(contains(out, "all but parity"));
  CHECK(contains(out, "stopped at the node limit\n  only free-cells"));
}

TEST_CASE("a limit gives UNKNOWN and exit 3, and the next case runs") {
  for (const std::string limit : {"--node-limit 1000", "--time-limit 0.05"}) {
    const auto ran = shell("statewalk solve tempter --pruners none " + limit, endless + yes);
    CHECK(ran.out == "UNKNOWN\nYES\n");
    CHECK(ran.exit_code == 3);
  }
}

TEST_CASE("--expect finds wrong, missing and left-over answers; a fault outranks UNKNOWN") {
  const auto exit_code = [](const std::string& expected, const std::string& input) {
    return shell("printf '" + expected +
                     "' >out; statewalk solve tempter --pruners none --node-limit 999 --expect out",
                 input)
        .exit_code;
  };
  CHECK(exit_code(R"(\xEF\xBB\xBFno \r\n\r\nYES)", no + yes) == 0);
  CHECK(exit_code(R"(?\nYES\n)", no + yes) == 0);
  CHECK(exit_code(R"(NO\nNO\n)", no + yes) == 1);
  CHECK(exit_code(R"(NO\n)", no + yes) == 1);
  CHECK(exit_code(R"(NO\nYES\nYES\n)", no + yes) == 1);
  CHECK(exit_code(R"(NO\nYES\n)", endless + yes) == 3);
  CHECK(exit_code(R"(NO\nNO\n)", endless + yes) == 1);
  CHECK(exit_code(R"(NO\nNO\n)", yes + "2 2 1\nS?") == 2);
}

TEST_CASE("on any number of threads, answers come in order and an error follows those before it") {
  const std::string slow = "5 5 23\nS....\n.....\n.....\n.....\n....D\n";
  const std::string input = repeated(repeated(no + yes, 400) + slow, 6) + "2 2 1\nS?\n" + yes;
  for (const std::string threads : {"1", "2", "5"}) {
    const auto ran = shell("statewalk solve tempter --pruners none --threads " + threads, input);
    CHECK(ran.out == repeated(repeated("NO\nYES\n", 400) + "NO\n", 6));
    CHECK(contains(ran.err, "case 4807"));
    CHECK(ran.exit_code == 2);
  }
}

TEST_CASE("on any number of threads, a typed case is answered before the next is typed") {
  for (const std::string threads : {"1", "3"}) {
    const auto ran = shell("coproc statewalk solve tempter --threads " + threads + R"(
      pid=$COPROC_PID
      for steps in 1 2 3; do
        printf '2 2 %s\nSD\n..\n' $steps >&${COPROC[1]}
        read -t 60 answer <&${COPROC[0]} && echo $answer
      done
      echo 0 0 0 >&${COPROC[1]}
      wait $pid)");
    CHECK(ran.out == "YES\nNO\nYES\n");
    CHECK(ran.exit_code == 0);
  }
}

TEST_CASE("on any number of threads, Ctrl-C keeps the answers so far") {
  for (const std::string threads : {"1", "3"}) {
    const auto ran =
        shell("set -m; cat >in; statewalk solve tempter in --pruners none --threads " + threads +
                  R"( >out &
      for try in $(seq 3000); do [ -s out ] && break; sleep 0.02; done
      kill -INT $!; wait $!; code=$?; cat out; exit $code)",
              yes + endless + endless + yes);
    CHECK(ran.out == "YES\n");
    CHECK(ran.exit_code == 130);
  }
}

TEST_CASE("on any number of threads, a full disk or a closed pipe is exit 2") {
  for (const std::string threads : {"1", "3"}) {
    const std::string solve = "statewalk solve tempter --threads " + threads;
    const auto full = shell(solve + " >/dev/full", yes);
    CHECK(full.exit_code == 2);
    CHECK(contains(full.err, "cannot write"));
    CHECK(shell("yes '1 2 1 SD' | " + solve + " | head -1; exit ${PIPESTATUS[1]}").exit_code == 2);
  }
}
