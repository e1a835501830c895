// What a puzzle's designer asks of the command. play/terminal_test.py has `play` at a terminal.

#include <string>

#include <doctest/doctest.h>

#include "support/output.hpp"

namespace {
using statewalk::test::contains;
using statewalk::test::python;
using statewalk::test::Ran;
using statewalk::test::shell;

const std::string hardest_tiles = "8 0 6 5 4 7 2 3 1\n";

Ran play(const std::string& puzzle, std::string_view moves, const std::string& flags = {}) {
  return shell("statewalk play " + puzzle + " $SOURCE/problems/" + puzzle + "/sample.in " + flags,
               moves);
}

}  // namespace

TEST_CASE("analyze counts dead states and those on best paths, and draws the farthest") {
  const std::string numbers =
      python(R"(j["dead_states"], j["farthest_from_goal"], j["states_on_best_paths"])");
  CHECK(shell("statewalk analyze sliding-tiles --format json" + numbers, "1 0 2 3\n").out ==
        "0 6 2\n");
  CHECK(shell("statewalk analyze sliding-tiles --format json" + numbers, "0 2 1 3\n").out ==
        "12 None 0\n");
  CHECK(shell("statewalk analyze sokoban --format json" + numbers, "#######\n#@$ . #\n#######\n")
            .out == "1 2 3\n");
  // Through two guards costs 5, and round them 5 too.
  CHECK(shell("statewalk analyze rescue --format json" + numbers, "2 4\nrxxa\n....\n").out ==
        "0 4 8\n");
  CHECK(shell("statewalk analyze sliding-tiles", "1 0 2 3\n")
            .out.ends_with("6 steps from its nearest goal:\n  32\n  1.\n"));
}

TEST_CASE("analyze counts the best solutions to the question, whatever their number") {
  const auto best = [](const std::string& arguments, std::string_view input) {
    return shell("statewalk analyze --format json " + arguments + python(R"(j["best_solutions"])"),
                 input)
        .out;
  };
  CHECK(best("rescue", "2 4\nrxxa\n....\n") == "2\n");
  CHECK(best("rescue", "1 3\nr#a\n") == "0\n");
  CHECK(best("tempter", "2 3 3\nSD.\n...\n") == "1\n");
  CHECK(best("tempter", "2 3 2\nSD.\n...\n") == "0\n");
  CHECK(best("tempter --ask any", "3 3 1\nS..\n...\n..D\n") == "6\n");
  CHECK(best("tempter --ask longest", "3 3 1\nS..\n...\n..D\n") == "2\n");
  const std::string field = "40 40\nr" + std::string(40 * 40 - 2, '.') + "a\n";
  CHECK(best("rescue", field) == "27217014869199032015600\n");  // 78 choose 39.
  // Too many paths to try, on a graph that is small.
  CHECK(best("rescue --ask longest --node-limit 100000", field) == "None\n");
}

TEST_CASE("analyze finds the earliest move after which a solvable level has no solution") {
  const std::string analyze = "statewalk analyze sokoban";
  const std::string level = "#######\n#  .  #\n#@ $  #\n#     #\n#######\n";
  const std::string fatal =
      " --format json" + python(R"(j["fatal_move"], j["fatal_move_complete"])");
  CHECK(contains(shell(analyze, level).out, "  earliest fatal move        move 1\n"));
  CHECK(contains(shell(analyze, level).out, "No solution is left after rurD:\n  #######\n"));

  const std::string roomy = "#######\n#     #\n#  .  #\n#@ $  #\n#     #\n#     #\n#######\n";
  CHECK(shell(analyze + fatal, roomy).out.starts_with("{'number': 2, 'moves': ['"));
  CHECK(contains(shell(analyze + " --ask at-most=5", roomy).out, "move 2 at the latest"));
  // A push past the goal comes too late to spoil the level.
  CHECK(shell(analyze + fatal, "######\n#@$. #\n######\n").out == "None True\n");
  CHECK(!contains(shell(analyze, "#####\n#@.$#\n#####\n").out, "fatal"));
}

TEST_CASE("JSON has real numbers without needless exponents, and leaves text alone") {
  CHECK(contains(shell("statewalk analyze sliding-tiles --format json", "1 0 2 3\n").out,
                 R"("mean_branching":2.0,)"));
  const Ran ran =
      shell(R"(cat > '3E0\"1E1'; statewalk solve sliding-tiles 3E0* --weight 1.5 --format json)",
            "1 0 2 3\n");
  CHECK(contains(ran.out, R"("weight":1.5,"file":"3E0\\\"1E1")"));
}

TEST_CASE("bidirectional search takes a fifth of BFS's nodes on the hardest 8-puzzle") {
  const Ran ran =
      shell("statewalk solve sliding-tiles --compare-engines --weight 2 --format json" +
                python(R"(*((e["engine"], e["length"] == 31) for e in j["engines"]), )"
                       R"(5 * j["engines"][1]["nodes"] <= j["engines"][0]["nodes"], j["weight"]))"
                       R"(; print(all(0 < e["expanded"] < e["nodes"] for e in j["engines"]))"),
            hardest_tiles);
  CHECK(ran.out.starts_with("('bfs', True) ('bidirectional', True) ('astar', True) ('astar', "));
  CHECK(ran.out.ends_with("('greedy', False) ('idastar', True) ('beam', True) True 2.0\nTrue\n"));
}

TEST_CASE("no output calls a weighted path the shortest, and greedy answers only any") {
  CHECK(contains(shell("statewalk solve sliding-tiles --weight 2", hardest_tiles).err,
                 "up to 2 times the optimum"));
  CHECK(
      !contains(shell("statewalk export sliding-tiles --weight 2", hardest_tiles).out, "shortest"));
  CHECK(shell("statewalk count sliding-tiles --weight 2", hardest_tiles).exit_code == 2);
  CHECK(shell("statewalk solve sliding-tiles --weight 0.5", hardest_tiles).exit_code == 2);
  const Ran greedy = shell("statewalk solve sliding-tiles --engine greedy --stats", hardest_tiles);
  CHECK(greedy.out == "YES\n");
  CHECK(contains(greedy.err, "its path has "));
  CHECK(shell("statewalk solve sliding-tiles --engine greedy --ask any", hardest_tiles).out ==
        "YES\n");
  CHECK(shell("statewalk export sliding-tiles --engine bidirectional --graph search",
              "1 2 0 3 4 5 6 7 8\n")
            .exit_code == 0);
}

TEST_CASE("--case picks cases, which keep their numbers, on one thread or several") {
  for (const std::string threads : {" --threads 1", " --threads 3"}) {
    const std::string solve =
        "statewalk solve sliding-tiles $SOURCE/problems/sliding-tiles/sample.in" + threads;
    CHECK(shell(solve + " --case 2-3").out == "31\nunsolvable\n");
    CHECK(shell(solve + " --case 4-99").out == shell(solve + " | tail -2").out);
    CHECK(contains(shell(solve + " --case 4 --format json").out, R"("case":4,)"));
    CHECK(contains(shell(solve + " --case 9").err, "there is no case 9"));
    CHECK(shell(solve + " --case 3-2").exit_code == 2);
  }
  CHECK(shell("statewalk count tempter $SOURCE/problems/tempter/sample.in --case 2").out == "3\n");
  CHECK(shell("statewalk solve sliding-tiles --case 1", "1 0 2 3\n1 1 1 1\n").exit_code == 0);
}

TEST_CASE("--hardest keeps the solvable cases with the longest solutions, hardest first") {
  const std::string generate = "statewalk generate sliding-tiles --size 3 --cases 60";
  const std::string solve = " | statewalk solve sliding-tiles";
  const Ran mined = shell(generate + " --hardest 4" + solve);
  CHECK(mined.out.size() == 12);
  CHECK(mined.out == shell(generate + solve + " | grep -v unsolvable | sort -rn | head -4").out);
  CHECK(shell("statewalk generate knights-journey --cases 30 --hardest 2 | head -1").out == "2\n");
}

TEST_CASE("--unique keeps the hardest cases that have one best solution, and gives their lengths") {
  const std::string generate = "statewalk generate sliding-tiles --size 3 --cases 40";
  const Ran mined = shell(generate + " --hardest 2 --unique");
  const Ran plain = shell(generate + R"( > all; statewalk solve sliding-tiles all > lengths
      statewalk count sliding-tiles all | paste - lengths | grep -P '^1\t' | cut -f2 |
      sort -rn | head -2 | awk '{ print "case " NR ": " $1 " moves" }')");
  CHECK(mined.err == plain.out);
  CHECK(mined.err != shell(generate + " --hardest 2").err);
  CHECK(shell("statewalk count sliding-tiles", mined.out).out == "1\n1\n");
  CHECK(contains(shell("statewalk generate rescue --size 5 --cases 20 --hardest 1").err,
                 "at a cost of"));
  CHECK(shell(generate + " --unique").exit_code == 2);
}

TEST_CASE("play --show draws where the legal moves led") {
  const Ran ran = play("tempter", "E S N", "--case 2 --show");
  CHECK(ran.out.starts_with("Move 3, 'N', is illegal"));
  CHECK(ran.out.ends_with("\nSoX.\n.@X.\n...D\n"));
  CHECK(ran.exit_code == 1);
}

TEST_CASE("play verifies a list of moves, and names the first that is illegal") {
  CHECK(play("tempter", "E S s\r\nE E\n", "--case 2").exit_code == 0);
  const Ran illegal = play("tempter", "E E S", "--case 2");
  CHECK(illegal.out == "Move 2, 'E', is illegal; the legal moves there are: S\n");
  CHECK(illegal.exit_code == 1);
  CHECK(play("tempter", "E S", "--case 2").exit_code == 1);
  CHECK(shell("statewalk play tempter", "E\n").exit_code == 2);
}

TEST_CASE("play accepts the solutions that solve lists, whatever the start and the names") {
  for (const std::string puzzle :
       {"sokoban", "rescue", "curling", "dungeon-master", "sliding-tiles"}) {
    CAPTURE(puzzle);
    const std::string file = puzzle + " $SOURCE/problems/" + puzzle + "/sample.in";
    const Ran ran =
        shell("statewalk solve " + file + " --case 1 --all | tail -1 | statewalk play " + file);
    CHECK(ran.out.starts_with("A goal is reached"));
  }
  CHECK(shell("cat > a.in; echo W | statewalk play rescue a.in", "1 4\nr#ar\n").exit_code == 0);
}

TEST_CASE("play stops reading at the first illegal move") {
  const std::string tempter =
      " | statewalk play tempter $SOURCE/problems/tempter/sample.in --case 2";
  CHECK(shell("yes E" + tempter).out == "Move 2, 'E', is illegal; the legal moves there are: S\n");
  CHECK(shell("yes E | tr -d '\\n'" + tempter).out.starts_with("Move 1, 'EEE"));
  CHECK(shell("yes r | statewalk play sokoban $SOURCE/tests/data/faults/room.xsb")
            .out.starts_with("Move 1, 'rrrr', is illegal"));
}

TEST_CASE("play takes Sokoban's LURD text in any layout, with any walk between pushes") {
  const auto verdict = [](std::string_view moves) {
    return shell("statewalk play sokoban $SOURCE/tests/data/faults/room.xsb", moves).out;
  };
  for (const char* moves : {"rddR\n", "ddrR", "rd\r\nd\r\nR\r\n", "r d d R", "RDDR", "rddr",
                            "rrrdlllurddR", "rddRul"}) {
    CAPTURE(moves);
    CHECK(verdict(moves) == "A goal is reached after 1 move.\n");
  }
  CHECK(verdict("rdd") == "No goal is reached after 0 moves.\n");
  CHECK(verdict("rdrrdL") == "No goal is reached after 1 move.\n");
  CHECK(verdict("udrddR").starts_with("Move 1, 'u', is illegal"));
  CHECK(verdict("rrdD").starts_with("Move 1, 'rrdD', is illegal"));
  CHECK(verdict("rddRR").starts_with("Move 2, 'R', is illegal"));
  CHECK(verdict("rdxdR").starts_with("Move 1, 'rdx', is illegal"));
  CHECK(
      shell("cat > two.xsb; echo R | statewalk play sokoban two.xsb", "#######\n#@$$..#\n#######\n")
          .out.starts_with("Move 1, 'R', is illegal"));
}

TEST_CASE("play accepts a Sokoban solution whose names are joined") {
  const std::string level = " sokoban $SOURCE/problems/sokoban/sample.in --case 3";
  CHECK(shell("statewalk solve" + level +
              " --all | tail -1 | tr -d ' ' | fold -w 5 | statewalk play" + level)
            .out == "A goal is reached after 7 moves.\n");
}
