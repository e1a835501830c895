// Each kind of value that a puzzle can ask for.

#include <cstdint>
#include <stdexcept>
#include <string>

#include <doctest/doctest.h>

#include "judge/transcript.hpp"

using namespace statewalk;
using namespace statewalk::test;
using judge::Reader;

namespace {

/// A function from a file to its cases, followed by its error if it has one.
auto reading(const ReadCase& read_case, const judge::Format& format = {}) {
  return [=](std::string_view text) {
    const Transcript seen = read_all(text, format, read_case);
    return seen.cases + seen.headline();
  };
}

std::string spell_numbers(const grid::Grid<int>& table) {
  std::string text = std::to_string(table.rows()) + 'x' + std::to_string(table.cols());
  for (const int value : table) text += ' ' + std::to_string(value);
  return text;
}

constexpr judge::Format levels{judge::blocks("#.$*@+", '#')};

}  // namespace

TEST_CASE("integers span 64 bits and are never read in part") {
  const auto read = reading([](Reader& in) { return std::to_string(in.integer("n")); });
  CHECK(read("0 +7 -007 9223372036854775807 -9223372036854775808") ==
        "[0][7][-7][9223372036854775807][-9223372036854775808]");
  CHECK(read("9223372036854775808\n") ==
        "f:1:1: case 1: n has too many digits: '9223372036854775808'");
  CHECK(read("1 2.5\n") == "[1]f:1:3: case 2: n must be a whole number, but is '2.5'");
  CHECK(read("3-4\n") == "f:1:1: case 1: n must be a whole number, but is '3-4'");
  CHECK(read("1 - 4\n") == "[1]f:1:3: case 2: expected n, but found '-'");
}

TEST_CASE("an integer must fit its range and its type") {
  const auto read = reading(
      [](Reader& in) { return std::to_string(in.integer<std::int8_t>("n", {.least = 1})); });
  CHECK(read("1 127 128") == "[1][127]f:1:7: case 3: n must be from 1 to 127, but is 128");
}

TEST_CASE("reals are finite decimal numbers in their range") {
  const auto read = reading([](Reader& in) { return std::to_string(in.real("x", -1, 1e3)); });
  CHECK(read("2 -.5 1e2 +1.25E-1 3.") == "[2.000000][-0.500000][100.000000][0.125000][3.000000]");
  CHECK(read("1e999") == "f:1:1: case 1: x must be a finite number, but is '1e999'");
  CHECK(read("1.2.3") == "f:1:1: case 1: x must be a finite number, but is '1.2.3'");
  CHECK(read("1 nan") == "[1.000000]f:1:3: case 2: expected x, but found 'n'");
  CHECK(read("-1.5") == "f:1:1: case 1: x must be at least -1, but is '-1.5'");
}

TEST_CASE("a word is held to its alphabet and length") {
  const auto read =
      reading([](Reader& in) { return in.word("the path", "DULR?", {4, 4}); }, {.any_case = true});
  CHECK(read("Sample Input\nDU??\r\nlr?d") == "[DU??][LR?D]");
  CHECK(read("DU?\n") == "f:1:4: case 1: the path has 3 characters, but needs 4");
  CHECK(read("DU????\n") == "f:1:5: case 1: the path has 6 characters, but needs 4");
  CHECK(read("DxU?\nDDDD") ==
        "f:1:2: case 1: expected one of \"DULR?\" in the path, but found 'x'");
  CHECK(reading([](Reader& in) { return in.word("a name"); })("Zo\u00EB, Al") == "[Zo\u00EB][Al]");
}

TEST_CASE("a line is read as tokens that keep their places") {
  const auto read = reading([](Reader& in) {
    std::string board;
    for (const judge::Token& token : in.line("a board", "0123456789x")) {
      board += token.text == "x" ? "_" : std::to_string(in.integer(token, "a tile", {0, 8}));
    }
    return board;
  });
  CHECK(read("Boards\nx 1 2 3 \n\n3,2,x,1") == "[_123][32_1]");
  CHECK(read("1 9 x\n") == "f:1:3: case 1: a tile must be from 0 to 8, but is 9");
  CHECK(read("1 2x 3\n") == "f:1:3: case 1: a tile must be a whole number, but is '2x'");
}

TEST_CASE("a bare grid ends at an empty line or with the file") {
  const auto read = reading([](Reader& in) { return spell(in.grid("#.", judge::once("SG"))); });
  CHECK(read("S.#\n..G\n \n\nSG") == "[S.#/..G][SG]");
  CHECK(read("Sample Input\r\n  S . #\r\n  . . G\r\n\r\nS\r\nG\r\n") == "[S.#/..G][S/G]");
  CHECK(read("S.#\n.G\n") ==
        "f:2:3: case 1: this row has 2 cells, but the first row, on line 1, has 3");
  CHECK(read("S.\n..G\n") ==
        "f:2:3: case 1: this row has 3 cells, but the first row, on line 1, has 2");
  CHECK(read("SG\n\n?") == "[SG]f:3:1: case 2: expected one of \"#.SG\" in row 1, but found '?'");
}

TEST_CASE("a mistyped first row is not taken for a title") {
  const auto read = reading([](Reader& in) { return spell(in.grid("#.", judge::once("SG"))); });
  for (const std::string row : {".x#", "XXX", "s.g"}) {
    CHECK(read(row + "\nS.G\n").starts_with("f:1:"));
  }
}

TEST_CASE("an alphabet overrides the leniencies") {
  CHECK(reading([](Reader& in) { return spell(in.grid("aAb")); }, {.any_case = true})("aAB") ==
        "[aAb]");
  CHECK(reading([](Reader& in) { return spell(in.grid(" #,")); })(" ,#\n   \n\n, #\n") ==
        "[ ,#/   ][, #]");
  CHECK(reading([](Reader& in) { return spell(in.grid(in.size(), " #")); })("2 2 \n  \n #\n") ==
        "[  / #]");
  CHECK(reading([](Reader& in) { return spell(in.grid("")); })("Any\n#1!\n") == "[Any/#1!]");
}

TEST_CASE("blanks that were cells are not read again") {
  const auto read = reading([](Reader& in) { return spell(in.grid({1, 2}, " #")); });
  CHECK(read("  1\n").starts_with("[  ]f:1:3: case 2: expected one of"));
}

TEST_CASE("a mark may be needed at least once") {
  const auto read = reading([](Reader& in) {
    return spell(in.grid(in.size(), ".", {.once = "a", .at_least_once = "r"}));
  });
  CHECK(read("1 3\nrar\n1 2\nra\n") == "[rar][ra]");
  CHECK(read("1 2\n.a\n\n\n") ==
        "f:2:1: case 1: expected at least one 'r', but this grid has none");
}

TEST_CASE("a digit too many in a grid of digits is not taken for the next header") {
  const auto read = reading([](Reader& in) { return spell(in.grid(in.size_width_first(), "01")); },
                            {judge::terminator(2)});
  CHECK(read("2 1 0 1 1 2 1 0 0 0") == "[01][1/0]");
  CHECK(read("2 1\n0 1 0\n0 0\n") ==
        "f:2:5: case 1: this row has 3 cells, but the header on line 1 says 2");
}

TEST_CASE("a volume is its levels in turn") {
  const auto read = reading([](Reader& in) {
    const int count = in.integer<int>("the number of levels");
    const grid::Volume<char> cube = in.volume(count, in.size(), ".", judge::once("E"));
    return to_string(cube.find('E')) + ' ' + spell(cube.unfolded('|'));
  });
  CHECK(read("2 2 1\n.\n.\n\nE\n.\n") == "[level 2 (1, 1) .|E/.|.]");
  CHECK(read("2 2 1\n.\n.\n\nE\n") ==
        "f:5:2: case 1: expected row 2 of 2 on level 2, but the file ends here");
  CHECK(read("1000 1000 1000\n").ends_with("cells, not 1000 x 1000 x 1000"));
}

TEST_CASE("a table of numbers has a header or is bare") {
  const auto sized = reading([](Reader& in) {
    return spell_numbers(in.table(in.size(), [&] { return in.integer<int>("a height", {0, 99}); }));
  });
  CHECK(sized("2 2\n1 20\n\n3 4\n2 1\n5 6\n1 1 7 1 2 8 9") ==
        "[2x2 1 20 3 4][2x1 5 6][1x1 7][1x2 8 9]");
  const auto square = reading([](Reader& in) {
    const int side = in.integer<int>("the side");
    return spell_numbers(in.table({side, side}, [&] { return in.integer<int>("a height"); }));
  });
  CHECK(square("2\n1 2\n3 4\n") == "[2x2 1 2 3 4]");
  CHECK(sized("2 2\n1 2\n3\n4\n") ==
        "f:3:2: case 1: this row has 1 cell, but the header on line 1 says 2");
  CHECK(sized("1 2\n1 2 3\n") ==
        "f:2:5: case 1: this row has 3 cells, but the header on line 1 says 2");
  CHECK(sized("2 2\n1 2\n") == "f:2:4: case 1: expected a height, but the file ends here");

  const auto bare = reading([](Reader& in) {
    return spell_numbers(in.table([&] { return in.integer<int>("a height"); }));
  });
  CHECK(bare("Heights\n1 2\n3 4\n\n5") == "[2x2 1 2 3 4][1x1 5]");
  CHECK(bare("1 2\n3 4 5\n") ==
        "f:2:5: case 1: this row has 3 cells, but the first row, on line 1, has 2");
}

TEST_CASE("an error about a cell of a table points at that cell") {
  const auto read = reading([](Reader& in) -> std::string {
    in.fail(in.table([&] { return in.token("a cell").text; }).find("x"), "no");
  });
  CHECK(read("1 22\n333 x\n") == "f:2:5: case 1: no");
  std::string large;
  for (int row = 0; row < 40'000; ++row) large += "1 2\n";
  CHECK(read(large + "3 x\n") == "f:1:1: case 1: row 40001, column 2 of this table: no");
}

TEST_CASE("a token keeps its place") {
  const auto read = reading([](Reader& in) {
    const judge::Token token = in.token("a cell");
    return token.text == "_" ? "blank" : std::to_string(in.integer(token, "a cell"));
  });
  CHECK(read("_ 12\n  x") == "[blank][12]f:2:3: case 3: a cell must be a whole number, but is 'x'");
}

TEST_CASE("a long word in the wrong alphabet is no title") {
  const auto read = reading([](Reader& in) { return in.word("a path", "UDLR"); });
  CHECK(read("Paths\nUD\n") == "[UD]");
  CHECK(read("NESWNESWNESWNESWNESWNESWNESWNESWNESW\nUD\n").starts_with("f:1:1: case 1: expected"));
}

TEST_CASE("blocks keep their blanks, and other lines separate them") {
  const auto read = reading([](Reader& in) { return spell(in.block()); }, levels);
  CHECK(read("; A set\n; ######\n\n#1\n  ###\n#@$.#  \n##\nTitle: no. #2 "
             "...\n#\u00A0#\t\r\n-----\n") == "[  ###/#@$.#/##   ][# #]");
  CHECK(read("####\n#x$#\n####\n") == "f:2:2: case 1: expected one of \"#.$*@+\", but found 'x'");
  CHECK(read("####\n\t#$#\n") == "f:2:1: case 1: expected one of \"#.$*@+\", but found a tab");
  CHECK(read("; Nothing here\n") ==
        "f:2:1: case 1: expected a level, whose rows have the wall '#' and in each cell one of "
        "\"#.$*@+\", but the file ends here");
  CHECK_THROWS_AS(Reader("###").block(), std::logic_error);
}

TEST_CASE("a puzzle's own errors point at a value, a remembered place or a cell") {
  CHECK(reading([](Reader& in) -> std::string {
          in.integer("a");
          in.integer("b");
          in.fail("b is odd");
        })("10\n 11") == "f:2:2: case 1: b is odd");
  CHECK(reading([](Reader& in) -> std::string {
          const judge::Position start = in.position();
          in.grid("ab");
          in.fail(start, "unbalanced");
        })("\n ab\nbb\n") == "f:2:2: case 1: unbalanced");
  CHECK(reading([](Reader& in) -> std::string {
          in.fail(in.grid(in.size(), "ab").find('b'), "stray");
        })("2 2\r\na a\r\n\r\na b\r\n") == "f:4:3: case 1: stray");
  CHECK(reading([](Reader& in) -> std::string { in.fail(in.block().find('@'), "stray"); },
                levels)("One\n##\n\u00A0#@#\n") == "f:3:3: case 1: stray");
}

TEST_CASE("a huge grid is read alike in rows, on one line and bare") {
  const std::string row = std::string(2998, '.') + "#.";
  std::string rows;
  std::string line;
  for (int i = 0; i < 2000; ++i) {
    rows += row + '\n';
    line += row;
  }
  const auto count_walls = [](const grid::Grid<char>& map) {
    return std::to_string(map.rows()) + ' ' + std::to_string(map.find_all('#').size());
  };
  const auto read = [&](const std::string& text, bool bare) {
    const Transcript seen = read_from(in_chunks(text, text.size()), {}, [&](Reader& in) {
      return count_walls(bare ? in.grid("#.") : in.grid(in.size(), "#."));
    });
    return seen.cases + seen.headline();
  };
  CHECK(read("2000 3000\n" + rows, false) == "[2000 2000]");
  CHECK(read("2000 3000\n" + line, false) == "[2000 2000]");
  CHECK(read(rows, true) == "[2000 2000]");
  line[5'000'000] = '?';
  CHECK(read("2000 3000\n" + line, false) ==
        "f:2:5000001: case 1: expected one of \"#.\" in row 1667 of 2000, but found '?'");
}
