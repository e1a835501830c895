// Tile and Sokoban files as people keep them.

#include <string>

#include <doctest/doctest.h>

#include "support/command.hpp"

namespace {
using statewalk::test::contains;
using statewalk::test::Ran;
using statewalk::test::shell;

/// The answers to a file of tests/data/faults, which must not depend on how it was saved.
std::string answers(const std::string& words, const std::string& file) {
  const std::string path = "$SOURCE/tests/data/faults/" + file;
  const Ran ran = shell("statewalk solve " + words + ' ' + path);
  CHECK(ran.exit_code == 0);
  CHECK(shell(R"({ printf '\xef\xbb\xbf'; sed 's/$/  \r/' )" + path + "; } | statewalk solve " +
              words)
            .out == ran.out);
  return ran.out;
}

Ran tiles(std::string_view text, const std::string& flags = {}) {
  return shell("statewalk solve sliding-tiles " + flags, text);
}

Ran sokoban(std::string_view text) { return shell("statewalk solve sokoban", text); }

const std::string one_push = "#####\n#@$.#\n#####\n";

}  // namespace

TEST_CASE("tiles may be a square under its size, bare digits, in brackets, numbered or commented") {
  CHECK(answers("sliding-tiles --set goal=blank-last", "tiles-square.txt") == "1\n");
  for (const char* file : {"tiles-commented.txt", "tiles-digits.txt", "tiles-brackets.txt"}) {
    CHECK(answers("sliding-tiles", file) == "1\n");
  }
  CHECK(answers("sliding-tiles", "tiles-indexed.txt") == "1\n1\n");
  CHECK(tiles("2\n1 0 # top\n\n2 3\n[[1,0],[2,3]]\n3\n102\n345\n678\n# the end\n").out ==
        "1\n1\n1\n");
}

TEST_CASE("tiles may be rows without a size, a list of rows, or boards under their number") {
  CHECK(tiles("1 0 2\n3 4 5\n6 7 8\n[[1, 0, 2],\n [3, 4, 5],\n [6, 7, 8]]\n").out == "1\n1\n");
  CHECK(tiles("[[3,1,2],[0,4,5]]\n[[2,1],[0,3],[4,5]]\n").out == "1\n1\n");
  CHECK(tiles("[[2,1],[0,3],[4,5]]\n", "--set width=3").exit_code == 2);
  CHECK(tiles("2\n1 0 2 3 4 5 6 7 8\n0 1 2 3 4 5 6 7 8\n").out == "1\n0\n");
}

TEST_CASE("text beside a Sokoban row is a comment or an error, and never hides the level") {
  CHECK(sokoban("#####\n#@$.# ; an easy one\n#####\n\n5#|#@$.#|5# ; a note\n6#|#@$-.#|6#\n").out ==
        "1\n1\n2\n");
  CHECK(sokoban("#####\n#@$.#   by Bob Smith\n#####\n\n" + one_push).exit_code == 2);
  CHECK(sokoban("5#|#@$.#|5# by Bob Smith of Oxford\n\n" + one_push).exit_code == 2);
}

TEST_CASE("a slip in a file of tiles is an error, not another form") {
  CHECK(contains(tiles("1 0 2 3\n1 1 0 2 3\n").err, "<stdin>:2:1: case 2: this board has 5 cells"));
  CHECK(contains(tiles("1. 1 0 2 3\n1 0 2 3\n").err, "<stdin>:2:1: case 2: expected an index"));
  CHECK(contains(tiles("3\n1 0 2\n3 4\n6 7 8\n").err, "<stdin>:3:1:"));
  CHECK(contains(tiles("3\n1 0 2\n").err, "more rows"));
  CHECK(contains(tiles("102345677\n").err, "<stdin>:1:9: case 1: this board has a second tile 7"));
  CHECK(contains(shell("yes 1 | tr '\\n' ' ' | statewalk solve sliding-tiles").err,
                 "at most 25 cells"));
}

TEST_CASE("a board that is plainly meant for the other goal gets a hint, unless a goal is set") {
  const std::string fifteen = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n";
  CHECK(answers("sliding-tiles", "tiles-poj-solved.txt") == "22\n");
  CHECK(answers("sliding-tiles", "tiles-one-move.txt") == "unsolvable\n");
  CHECK(contains(tiles("1 2 3 4 5 6 7 8 x\n").err, "goal=blank-last"));
  CHECK(contains(tiles(fifteen).err, "goal=blank-last"));
  CHECK(tiles(fifteen, "--set goal=blank-first").err.empty());
  CHECK(
      shell("statewalk solve sliding-tiles $SOURCE/problems/sliding-tiles/sample.in").err.empty());
}

TEST_CASE("a setting gives POJ 1077's goal and its moves") {
  CHECK(tiles("1 x 3 4 2 6 7 5 8\n2 1 3 4 5 6 7 8 x\n", "--set judge=poj-1077").out ==
        "ddr\nunsolvable\n");
}

TEST_CASE("no level of a Sokoban collection is lost") {
  CHECK(answers("sokoban", "sokoban-rle-level-vanishes.sok") == "1\n12\n3\n");
  CHECK(answers("sokoban", "sokoban-rle-rows.sok") == "1\n2\n");
  CHECK(answers("sokoban", "sokoban-empty-interior-row.sok") == "1\n2\n");
  CHECK(answers("sokoban", "sokoban-comment-header.sok") == "1\n");
  CHECK(answers("sokoban", "sokoban.slc") == "1\n");
  CHECK(sokoban("#1\n" + one_push + "-----\n" + one_push + "-\n# *\nLevel #3\n7#|#pb2(-).#|7#|\n")
            .out == "1\n1\n3\n");
}

TEST_CASE("a Sokoban title may begin with a wall, and a row may be all boxes on goals") {
  CHECK(answers("sokoban", "hash-title.sok") == "1\n");
  CHECK(answers("sokoban", "row-of-boxes.sok") == "1\n");
  CHECK(sokoban("# 1.\n" + one_push + "#2 -.-\n" + one_push).out == "1\n1\n");
  CHECK(sokoban("###\n5*\n" + one_push + "*****\n" + one_push + "B-B\n###\n").out == "1\n1\n");
}

TEST_CASE("an .slc file may begin with a comment or a DOCTYPE") {
  const std::string levels =
      "<SokobanLevels><LevelCollection><Level>\n<L>#####</L><L>#@$.#</L><L>#####</L>\n"
      "</Level></LevelCollection></SokobanLevels>\n";
  CHECK(sokoban("<!-- saved\n#1 by Bob -->\n" + levels).out == "1\n");
  CHECK(sokoban("<!DOCTYPE SokobanLevels SYSTEM \"levels.dtd\">\n" + levels).out == "1\n");
}

TEST_CASE("a spoilt Sokoban level is an error with its place") {
  CHECK(contains(sokoban(one_push + "\n5#|#@$x.#|5#\n").err, "<stdin>:5:7: case 2:"));
  CHECK(contains(sokoban(one_push + "---\n#####\n# $.#\n#####\n").err, "no player"));
  CHECK(contains(sokoban("5#|#@$2(.#|5#\n").err, "expected ')'"));
  CHECK(contains(sokoban("999(999(999#))\n").err, "at most 1000000 cells"));
  const std::string head = "<?xml version=\"1.0\"?>\n<SokobanLevels><LevelCollection><Level>\n";
  CHECK(contains(sokoban(head + "<L>###</L>\n<L>#@#").err,
                 "<stdin>:4:1: case 1: this is not well-formed XML"));
  CHECK(contains(
      sokoban(head + "<L>###</L>\n<L>#?#</L></Level></LevelCollection></SokobanLevels>").err,
      "<stdin>:4:5:"));
}

TEST_CASE("a header with a number too many says so") {
  CHECK(contains(
      shell("statewalk solve robot-motion $SOURCE/tests/data/faults/robot-four-numbers.txt").err,
      ":1:7: case 1: this header has four numbers, but must have three"));
}
