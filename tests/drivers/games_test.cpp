// The commands on two-player games. play/terminal_test.py has `play` at a terminal.

#include <string>

#include <doctest/doctest.h>

#include "support/output.hpp"

namespace {
using statewalk::test::contains;
using statewalk::test::python;
using statewalk::test::Ran;
using statewalk::test::shell;

/// Runs a command on an example and its input. `rest` may go on with a pipe.
Ran run(const std::string& command, const std::string& game, const std::string& rest = {},
        std::string_view input = {}) {
  return shell("statewalk " + command + ' ' + game + " $SOURCE/docs/examples/" + game +
                   ".in --plugin $BUILD/examples/" + game + ".so " + rest,
               input);
}

}  // namespace

TEST_CASE("JSON has the verdict and a line of best play, with its loop") {
  CHECK(run("solve", "noughts",
            "--case 3 --format json" +
                python(R"(j["verdict"], j["length"], len(j["moves"]), j["stats"]["engine"])"))
            .out == "lost 4 4 retrograde\n");
  CHECK(run("solve", "token",
            "--case 2 --format json" +
                python(R"(j["verdict"], *j["moves"], j["prefix"], j["cycle"])"))
            .out == "drawn 2 3 2 1 2\n");
}

TEST_CASE("a limit leaves a game unknown in every command") {
  for (const char* game : {"noughts", "token", "stones"}) {
    CAPTURE(std::string(game));
    const Ran solved = run("solve", game, "--case 1 --node-limit 2");
    CHECK(solved.out == "UNKNOWN\n");
    CHECK(solved.exit_code == 3);
  }
  for (const std::string command : {"play", "analyze", "export"}) {
    CAPTURE(command);
    const Ran ran = run(command, "noughts", "--node-limit 100");
    CHECK(ran.exit_code == 3);
    CHECK(contains(ran.out + ran.err, "node limit"));
  }
}

TEST_CASE("noughts and crosses has 5,478 positions, and is a draw") {
  CHECK(run("count", "noughts", "--case 1 --states | cut -d ' ' -f 2 | xargs").out ==
        "1 9 72 252 756 1260 1520 1140 390 78\n");
  CHECK(run("analyze", "noughts",
            "--format json" +
                python(R"(j["vertices"], j["answer"], )"
                       R"(j["won_positions"] + j["lost_positions"] + j["drawn_positions"])"))
            .out == "5478 draw 5478\n");
}

TEST_CASE("every format of export has the values") {
  CHECK(run("export", "token",
            "--case 2 --format json" +
                python(R"(*(n["verdict"] + str(n["moves"]) for n in j["nodes"]))"))
            .out == "drawn0 drawn0 drawn0 won1 lost0\n");
  CHECK(contains(run("export", "token", "--format graphml").out, ">lost<"));
  CHECK(contains(run("export", "token").out, "won in 3"));
  CHECK(contains(run("export", "token", "--graph map").out, R"(fillcolor="#c2410c")"));
  // The flags of the start, which is on the line of best play, and won.
  CHECK(contains(run("export", "token", "--format html").out, "[517,"));
}

TEST_CASE("the computer answers piped moves, until the game ends or one is illegal") {
  const Ran lost = run("play", "noughts", "", "0 1 3\n");
  CHECK(lost.out.ends_with("6. computer: 6\nAfter 6 moves: you have lost.\n"));
  CHECK(lost.exit_code == 0);
  CHECK(run("play", "token", "", "3 4\n").out.ends_with("After 3 moves: you have won.\n"));
  CHECK(run("play", "stones").out == "After 0 moves.\nHint: [3] 4, which wins in 4 moves.\n");

  const Ran illegal = run("play", "noughts", "", "0 4\n");
  CHECK(illegal.out.starts_with("1. you: 0\n2. computer: 4\nMove 3, '4', is illegal"));
  CHECK(illegal.exit_code == 1);
}

TEST_CASE("check compares a game with minimax") {
  const Ran checked = run("check", "token");
  CHECK(checked.exit_code == 0);
  CHECK(contains(checked.out, "9 positions"));
}

TEST_CASE("what does not fit a game is refused, in one line") {
  const auto refuses = [](const std::string& command, const std::string& flags) {
    const Ran ran = run(command, "noughts", flags);
    return ran.exit_code == 2 && ran.out.empty() && contains(ran.err, "two-player game") &&
           ran.err.find('\n') + 1 == ran.err.size();
  };
  for (const std::string flags : {"--ask any", "--all", "--engine bfs", "--pruners none",
                                  "--weight 2", "--compare-engines", "--compare-pruners"}) {
    CHECK_MESSAGE(refuses("solve", flags), flags);
  }
  CHECK(refuses("count", ""));
  CHECK(refuses("play", "--ask any"));
  CHECK(refuses("export", "--graph search"));
  CHECK(refuses("analyze", "--graph board"));
  CHECK(
      contains(shell("statewalk generate token --plugin $BUILD/examples/token.so --hardest 1").err,
               "two-player game"));
}
