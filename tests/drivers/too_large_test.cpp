// Hints, the best so far and remainders, through the command.

#include <string>

#include <doctest/doctest.h>

#include "support/output.hpp"

namespace statewalk::test {
namespace {

const std::string hints = " --plugin $BUILD/tests/plugins/hints.so";
const std::string hard_tiles = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3\n";  // It takes 57 moves.
const std::string solve_tiles = "statewalk solve sliding-tiles --node-limit 100000";

}  // namespace

TEST_CASE("the best so far is printed as if proved, and all else says that it is not") {
  const Ran plain = shell(solve_tiles, hard_tiles);
  CHECK(plain.out == "UNKNOWN\n");
  CHECK(contains(plain.err, "Try --best-so-far"));

  const Ran best = shell(solve_tiles + " --best-so-far --show", hard_tiles);
  const std::string cost = best.out.substr(0, best.out.find('\n'));
  CHECK(std::stoi(cost) >= 57);
  CHECK(best.exit_code == 3);
  CHECK(contains(best.out, "Not proved best"));
  CHECK(contains(best.err, "costs " + cost + ", and is not proved best; the optimum is at least"));
  CHECK(shell(solve_tiles + " --best-so-far --format json" +
                  python(R"(j["status"], j["bound"] <= 57, "moves" in j, j["upper_bound"], )"
                         R"(j["best"]["cost"], j["best"]["length"], len(j["best"]["moves"]))"),
              hard_tiles)
            .out == "unknown True False " + cost + ' ' + cost + ' ' + cost + ' ' + cost + '\n');
}

TEST_CASE("an export that is not proved has its bounds, and a list has no best so far") {
  CHECK(shell("statewalk export sliding-tiles --node-limit 100000 --best-so-far --graph solution "
              "--format json" +
                  python(R"(j["status"], j["bound"] <= 57 <= j["upper_bound"])"),
              hard_tiles)
            .out == "unknown True\n");
  CHECK(contains(shell(solve_tiles + " --best-so-far --all", hard_tiles).err, "not go with --all"));
}

TEST_CASE("list names marked fields, and analyze takes negative costs under longest") {
  CHECK(contains(output_of("statewalk list sack" + hints, ""), "marked fields"));
  CHECK(output_of("statewalk analyze coins $SOURCE/docs/examples/coins.in --format json "
                  "--plugin $BUILD/examples/coins.so" +
                      python(R"(j["states_on_best_paths"], j["best_solutions"] != "0")"),
                  "") == "None True\n");
}

TEST_CASE("the moves of the best so far are legal, and reach the goal") {
  const Ran ran =
      shell("cat > a.in; " + solve_tiles + " a.in --best-so-far --format json" +
                python(R"(*j["best"]["moves"])") + " | statewalk play sliding-tiles a.in",
            hard_tiles);
  CHECK(ran.out.starts_with("A goal is reached"));
}

TEST_CASE("an easy case is proved under --best-so-far, with the same text") {
  for (const std::string puzzle :
       {"sokoban", "sliding-tiles", "rescue", "tempter", "robot-motion"}) {
    const std::string solve =
        "statewalk solve " + puzzle + " $SOURCE/problems/" + puzzle + "/sample.in";
    CHECK(output_of(solve + " --best-so-far", "") == output_of(solve, ""));
  }
}

TEST_CASE("one pass that proves nothing is UNKNOWN, and draws the closest state if it finds none") {
  const Ran narrow = shell("statewalk solve sliding-tiles --beam-width 50", hard_tiles);
  CHECK(narrow.out == "UNKNOWN\n");
  CHECK(contains(narrow.err, "met the beam width; the best solution found costs"));
  const Ran early = shell("statewalk solve sliding-tiles --node-limit 20 --show", hard_tiles);
  CHECK(early.out.starts_with("UNKNOWN\nstart"));
  CHECK(contains(early.out, "closest to a goal"));
  CHECK(shell("statewalk solve sliding-tiles --beam-width 5 --engine bfs", hard_tiles).exit_code ==
        2);
}

TEST_CASE("a walk gives its best so far by its own methods, and refuses the beam") {
  const std::string maze = "statewalk generate tempter --size 40 --cases 30 --seed 3 > a.in; ";
  const Ran ran =
      shell(maze + "statewalk solve tempter a.in --ask longest --node-limit 3000 --best-so-far");
  CHECK(ran.exit_code == 3);
  CHECK(contains(ran.err, "is not proved best; the optimum is at most"));
  CHECK(contains(shell(maze + "statewalk solve tempter a.in --ask longest --engine beam").err,
                 "is a grid::Walk"));
}

TEST_CASE("Ctrl-C prints the best so far in the puzzle's own words") {
  const Ran ran = shell(
      "env --default-signal=INT statewalk solve impatient --best-so-far" + hints + "; echo $?",
      "1");
  CHECK(ran.out == "270 in 30\n130\n");
  CHECK(contains(ran.err, "interrupted; the best solution found costs 270"));
}

TEST_CASE("check finds a wrong mark, a bound that is too low and a cycle, in a small case") {
  const auto check = [](char flaw) {
    return shell("statewalk check sack --cases 100 --set flaw=" + std::string(1, flaw) + hints +
                 " < /dev/null");
  };
  const Ran sound = check('0');
  CHECK(sound.exit_code == 0);
  CHECK(contains(sound.out, "marked fields"));
  CHECK(contains(sound.out, "upper_bound"));
  CHECK(contains(check('1').out, "is not always better as marked"));
  const Ran low = check('2');
  CHECK(contains(low.out, "upper_bound is too low"));
  CHECK(contains(low.out, "2 1 1 1\n"));
  CHECK(contains(check('3').out, "no path repeats a state, but this one does"));
  CHECK(contains(shell("statewalk solve sack" + hints, "3 2 2 1 1").err, "but one does"));
}

TEST_CASE("a picture of a search shows the dominated states") {
  CHECK(contains(output_of("statewalk export sack --ask any --graph search --format dot" + hints,
                           "0 9 4 1 2 3 4"),
                 "dominated"));
}

TEST_CASE("a puzzle that has only next is followed, and drawn") {
  CHECK(output_of("statewalk solve doubling" + hints, "8 12") == "cost 7\n2+2\n");
  CHECK(contains(output_of("statewalk solve doubling --show" + hints, "12"), "in the loop"));
}

TEST_CASE("a count that is 0 modulo p is solved") {
  const std::string count = "statewalk count tempter $SOURCE/problems/tempter/sample.in --case 2";
  CHECK(output_of(count + " --modulo 2", "") == "1\n");
  CHECK(output_of(count + " --modulo 3 --format json" + python(R"(j["status"], j["count"])"), "") ==
        "solved 0\n");
  CHECK(output_of(count + " --modulo 9223372036854775807", "") == output_of(count, ""));
  CHECK(shell(count + " --modulo 0").exit_code == 2);
  CHECK(shell(count + " --modulo 3 --states").exit_code == 2);
}

}  // namespace statewalk::test
