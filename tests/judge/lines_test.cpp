#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/judge/reader.hpp>

namespace {
using namespace statewalk;
using Numbers = std::vector<std::int64_t>;

/// The text as it is, and as Windows might save it.
std::vector<std::string> forms_of(const std::string& text) {
  std::string windows = "\xEF\xBB\xBF";
  for (const char letter : text)
    windows += letter == '\n' ? std::string(" \r\n") : std::string{letter};
  return {text, windows, text + "\n\n", text.substr(0, text.size() - 1)};
}

}  // namespace

TEST_CASE("a raw line keeps its indent and its separators, and is no title") {
  for (const std::string& text : forms_of("  move 1, then; stop,\n\n3 and the rest\n")) {
    judge::Reader in(text);
    REQUIRE(in.next_case());
    CHECK(in.raw_line("a move") == "  move 1, then; stop,");
    CHECK(in.integer("a number") == 3);
    CHECK(in.raw_line("the rest") == "and the rest");
    CHECK(in.at_end());
  }
}

TEST_CASE("the numbers of a line are found whatever stands between them") {
  for (const std::string& text : forms_of("p=0,4 v=3,-3\nButton A: X+94, Y−34\n2-4,6--8\nnone\n")) {
    judge::Reader in(text);
    CHECK(in.integers("a robot") == Numbers{0, 4, 3, -3});
    CHECK(in.integers("a button", {2, 2}) == Numbers{94, -34});
    CHECK(in.integers("ranges") == Numbers{2, 4, 6, -8});
    CHECK(in.integers("a line").empty());
  }
}

TEST_CASE("a line that is too long, or has the wrong numbers, is refused at its place") {
  using doctest::Contains;
  CHECK_THROWS_WITH(judge::Reader("abcdef").raw_line("a name", 5),
                    Contains("1:1: expected a name"));
  CHECK_THROWS_WITH(judge::Reader("a=1").integers("a pair", {2, 2}),
                    Contains("has 1 number, but needs 2"));
  CHECK_THROWS_WITH(judge::Reader("1 2 3").integers("a pair", {2, 2}), Contains("1:5:"));
  CHECK_THROWS_WITH(judge::Reader("x=7").integers("a pair", {}, {0, 5}), Contains("1:3:"));
  CHECK_THROWS_WITH(judge::Reader("x=99999999999999999999").integers("a pair"),
                    Contains("too many digits"));
}

TEST_CASE("a ragged grid is padded, and ends at an empty line") {
  for (const std::string& text : forms_of("  .#\n.S\n   ..\n\n10R5\n")) {
    judge::Reader in(text);
    REQUIRE(in.next_case());
    const grid::Grid<char> map = in.ragged_grid(".#", judge::once("S"));
    CHECK(map.rows() == 3);
    CHECK(std::string(map.begin(), map.end()) == "  .# .S      ..");
    CHECK(in.word("the moves") == "10R5");
  }
  CHECK_THROWS_WITH(judge::Reader("..\n .x\n").ragged_grid("."), doctest::Contains("2:3:"));
}

TEST_CASE("sections end at empty lines, however many there are") {
  for (const std::string& text : forms_of("\n##\n##\n\n1 2\n3\n\n\n4\n")) {
    judge::Reader in(text);
    REQUIRE(in.next_case());
    CHECK(in.grid("#").rows() == 2);
    std::vector<Numbers> sections;
    while (!in.at_end()) {
      Numbers& section = sections.emplace_back();
      while (!in.at_section_end()) section.push_back(in.integer("a number"));
    }
    CHECK(sections == std::vector<Numbers>{{1, 2, 3}, {4}});
  }
}
