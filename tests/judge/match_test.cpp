#include <cstdint>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/judge/reader.hpp>

namespace {
using namespace statewalk;
using doctest::Contains;
using std::string;
using std::tuple;
using Ints = std::vector<int>;
using Words = std::vector<string>;

template <class... Fields>
tuple<Fields...> match(const string& line, std::string_view pattern, judge::Format format = {}) {
  return judge::Reader(line, format).match<Fields...>(pattern);
}

tuple<string, int, Words> room(const string& line) {
  return match<string, int, Words>(
      line, "Room {a name} holds {the gold}; door[s] lead[s] to [{a room}, ...]");
}

}  // namespace

TEST_CASE("a pattern takes a line apart, however its blanks were saved") {
  for (const char* line : {"Room AB holds -13; doors lead to CD, EF",
                           "\xEF\xBB\xBF\r\n  Room\tAB  holds -13 ;doors lead to CD,EF \r\n",
                           "Room\u00A0AB\u00A0holds\u00A0−13; doors\u00A0lead to CD , EF,,\n"}) {
    CAPTURE(line);
    CHECK(room(line) == tuple{"AB", -13, Words{"CD", "EF"}});
  }
  CHECK(room("Room Küche holds +1; door leads to A-1") == tuple{"Küche", 1, Words{"A-1"}});
  CHECK(room("Room A holds 0; doors lead to") == tuple{"A", 0, Words{}});
}

TEST_CASE("a word ends at the pattern's own punctuation, and a number at its last digit") {
  CHECK(match<string, string>("start-b", "{}-{}") == tuple{"start", "b"});
  CHECK(match<string, string>("A = (B, C)", "A = ({}, {})") == tuple{"B", "C"});
  CHECK(match<int, int, char, string>("1-3 a: ab.c", "{}-{} {}: {}") == tuple{1, 3, 'a', "ab.c"});
  CHECK(match<int, int>("x=-5..-2", "x={}..{}") == tuple{-5, -2});
  CHECK(match<int, int>("4x5", "{}x{}") == tuple{4, 5});
  CHECK(match<double, double>("-1.5e2 or 3.", "{} or {}.") == tuple{-150.0, 3.0});
  CHECK(match<int, int>("mem[8] = {11}", R"(mem\[{}] = \{{}})") == tuple{8, 11});
  CHECK_THROWS_WITH((match<int, int>("2-4", "{} {}")), Contains("1:2: expected a whole number"));
  CHECK_THROWS_WITH(match<int>("1.5", "{}"), Contains("1:2: expected the end of the line"));
}

TEST_CASE("a list has any separator, and its items may have several fields") {
  CHECK(match<Ints, Ints>("41 48 |  6 9", "[{} ...] | [{} ...]") ==
        tuple{Ints{41, 48}, Ints{6, 9}});
  CHECK(match<Ints, Ints>("4,5 -> 6,7", "[{},{} -> ...]") == tuple{Ints{4, 6}, Ints{5, 7}});
  CHECK(match<Ints, Ints>("(1,2), (3,4)", "[({},{}), ...]") == tuple{Ints{1, 3}, Ints{2, 4}});
  CHECK(match<std::vector<char>, Ints>("R8L15", "[{}{}...]") ==
        tuple{std::vector{'R', 'L'}, Ints{8, 15}});
  const auto bags = [](const string& line) {
    return match<Ints, Words>(line, "It holds [no bags|[{} {} bag[s], ...]].");
  };
  CHECK(bags("It holds 1 red bag, 2 blue bags.") == tuple{Ints{1, 2}, Words{"red", "blue"}});
  CHECK(bags("It holds no bags.") == tuple{Ints{}, Words{}});

  string long_line = "0";
  for (int i = 0; i < 100'000; ++i) long_line += ",7";
  CHECK(std::get<0>(match<Ints>(long_line, "[{}, ...]")).size() == 100'001);
}

TEST_CASE("the longest alternative is taken, and a field that is left out is zero or empty") {
  CHECK(match<string>("an owl", "[a|an] {}") == tuple{"owl"});
  CHECK(match<string>("theatre", "[the ]{}") == tuple{"theatre"});
  CHECK(match<string, int>("pb", "{}[ ({})]") == tuple{"pb", 0});
  CHECK(match<string, int>("pb (6)", "{}[ ({})]") == tuple{"pb", 6});
  CHECK(match<string>("GO Up", "go {}", {.any_case = true}) == tuple{"Up"});
  CHECK_THROWS_WITH(match<string>("GO Up", "go {}"), Contains("expected 'go', but found 'GO'"));
}

TEST_CASE("a line that does not fit is refused at the place, with what was expected") {
  CHECK_THROWS_WITH(room("Room AB has 13"),
                    "input:1:9: expected 'holds', but found 'has'\n"
                    "  1 | Room AB has 13\n"
                    "    |         ^");
  CHECK_THROWS_WITH(room("Room AB holds x"), Contains("1:15: expected the gold, but found 'x'"));
  CHECK_THROWS_WITH(room("Room AB holds 1\n;"), Contains("';', but found the end of the line"));
  CHECK_THROWS_WITH(room("RoomAB holds 1"), Contains("1:5: expected a blank"));
  CHECK_THROWS_WITH(room("Room A holds 1; doors lead to B C"),
                    Contains("1:33: expected ',' or the end of the line, but found 'C'"));
  CHECK_THROWS_WITH(room("Room A holds 3000000000; doors lead to B"),
                    Contains("1:14: the gold must be from -2147483648 to 2147483647"));
  CHECK_THROWS_WITH(match<std::uint64_t>("-1", "{a size}"), Contains("a size must be at least 0"));
  CHECK_THROWS_WITH(room("\n"), Contains("but the file ends here"));
}

TEST_CASE("several shapes are tried in turn, and the error comes from those that got furthest") {
  const auto total = [](const string& text) {
    judge::Reader in(text);
    int sum = 0;
    while (!in.at_end()) {
      if (const auto gain = in.try_match<int>("you gain {}")) {
        sum += std::get<0>(*gain);
      } else if (const auto loss = in.try_match<int>("you lose {}")) {
        sum -= std::get<0>(*loss);
      } else {
        in.match("rest");
      }
    }
    return sum;
  };
  CHECK(total("you gain 5\nrest\n\nyou lose 2\n") == 3);
  CHECK_THROWS_WITH(total("you lose 2\nyou win 1"),
                    Contains("2:5: expected 'gain' or 'lose', but found 'win'"));
  CHECK_THROWS_WITH(total("you lose 2\nrun"), Contains("2:1: expected 'you' or 'rest'"));
}

TEST_CASE("matching mixes with the reader's other calls") {
  judge::Reader in("2 moves: 12\n\n #\n##\n");
  CHECK(in.integer("a count") == 2);
  const auto [moves] = in.match<judge::Token>("moves: {}");
  CHECK(moves.position.offset == 9);
  CHECK(in.position().offset == 2);
  CHECK(in.integer(moves, "the moves") == 12);
  CHECK(in.at_section_end());
  CHECK(!in.try_match<int>("{}"));
  CHECK(in.ragged_grid("#").find('#') == grid::Cell{0, 1});
  CHECK(!in.try_match<int>("{}"));
}

TEST_CASE("a faulty pattern is the program's fault, whatever the input") {
  for (const char* pattern : {"", "{} {}", "{", "[{}", "[{}, ...]", "[a|{}, ...]", "{}\\"}) {
    CAPTURE(pattern);
    CHECK_THROWS_AS(match<int>("", pattern), std::invalid_argument);
  }
  CHECK_THROWS_WITH(match<Ints>("1, 2", "{}"), Contains("in no list such as [{}, ...]"));
}

TEST_CASE("a table numbers names in the order in which they are met") {
  judge::NameTable names;
  CHECK(names.number("b") == 0);
  CHECK(names.number("a") == 1);
  CHECK(names.number("b") == 0);
  CHECK(names.find("a") == 1);
  CHECK(!names.find("c"));
  CHECK(names.name(1) == "a");
  CHECK(names.size() == 2);
}
