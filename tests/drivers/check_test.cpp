#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/command.hpp"

namespace statewalk::test {
namespace {

std::vector<std::string> bundled_puzzles() {
  std::istringstream folders(shell("cd \"$SOURCE/problems\" && ls -d */ | tr -d / | tr _ -").out);
  std::vector<std::string> names;
  for (std::string name; folders >> name;) names.push_back(name);
  REQUIRE(!names.empty());
  return names;
}

TEST_CASE("every bundled puzzle passes on generated cases, with nothing left untested") {
  for (const std::string& puzzle : bundled_puzzles()) {
    const Ran ran = shell("statewalk check " + puzzle + " --cases 20 --max-states 500");
    INFO(puzzle, "\n", ran.out, ran.err);
    CHECK(ran.exit_code == 0);
    CHECK(ran.out.starts_with("No fault in 20 generated cases."));
    CHECK(!contains(ran.out, "NOT TESTED"));
  }
}

TEST_CASE("every bundled puzzle's generated file is within the judge's limits") {
  for (const std::string& puzzle : bundled_puzzles()) {
    const Ran ran = shell("statewalk generate " + puzzle + " --cases 100 | statewalk solve " +
                          puzzle + " --strict --node-limit 100 --format json | wc -l");
    INFO(puzzle);
    CHECK(ran.out == "100\n");
    CHECK(!contains(ran.err, "<stdin>:"));
  }
}

TEST_CASE("a seed fixes the cases, on every platform") {
  CHECK(shell("statewalk generate tempter --seed 5 --cases 50 | cksum").out == "3407390730 1338\n");
  CHECK(shell("statewalk generate tempter --seed 6 --cases 50 | cksum").out != "3407390730 1338\n");
}

TEST_CASE("a size takes cases past the judge's limits") {
  const std::string solve =
      "statewalk generate robot-motion --size 40 | statewalk solve robot-motion";
  CHECK(shell(solve).exit_code == 0);
  CHECK(shell(solve + " --strict").exit_code == 2);
}

TEST_CASE("the generator of sliding tiles follows the settings") {
  for (const std::string settings : {"--set width=2", "--set width=5 --set goal=blank-last"}) {
    const Ran ran = shell("statewalk generate sliding-tiles --cases 40 " + settings +
                          " | statewalk solve sliding-tiles " + settings + " | grep -c unsolvable");
    INFO(settings, ran.err);
    CHECK(std::stoi(ran.out) > 0);
    CHECK(std::stoi(ran.out) < 15);
  }
}

TEST_CASE("check takes its cases from files, from a pipe, or else from the generator") {
  const std::string maze = "2 2 3\nSD\n..\n";
  CHECK(
      shell("cat > a; statewalk check tempter a a", maze).out.starts_with("No fault in 2 cases."));
  CHECK(shell("statewalk check tempter -", maze).out.starts_with("No fault in 1 case."));
  CHECK(shell("cat | statewalk check tempter", maze).out.starts_with("No fault in 1 case."));
  CHECK(shell("statewalk check robot-motion").out.starts_with("No fault in 200 generated cases."));
}

TEST_CASE("a check that reached nothing is no pass") {
  const Ran ran =
      shell("statewalk check grid-paths --max-states 5 --node-limit 1", std::string(48, '?'));
  CHECK(ran.exit_code == 3);
  CHECK(ran.out.starts_with("INCONCLUSIVE"));
  CHECK(shell("statewalk check tempter", "0 0 0\n").exit_code == 3);
}

TEST_CASE("bad input and bad usage are no faults") {
  const Ran bad = shell("cat > a; statewalk check tempter a", "2 2 3\nS?\n.D\n");
  CHECK(bad.exit_code == 2);
  CHECK(bad.err.starts_with("a:2:2:"));
  CHECK(shell("touch a; statewalk check tempter a --seed 2").exit_code == 2);
  CHECK(shell("statewalk generate tempter --cases 0").exit_code == 2);
  CHECK(shell("statewalk generate tempter > /dev/full").exit_code == 2);
}

TEST_CASE("a puzzle without a generator is told what to add") {
  for (const std::string command : {"generate ice-maze", "check ice-maze"}) {
    const Ran ran = shell("statewalk " + command + " --plugin \"$BUILD/examples/ice_maze.so\"");
    CHECK(ran.exit_code == 2);
    CHECK(contains(ran.err, "STATEWALK_GENERATOR(\"ice-maze\", generate)"));
  }
}

}  // namespace
}  // namespace statewalk::test
