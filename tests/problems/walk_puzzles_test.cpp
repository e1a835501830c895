// tempter, robot-motion, grid-paths and knights-journey, through the command.

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/command.hpp"

using statewalk::test::shell;

namespace {

std::string lines(std::string text) {
  std::ranges::replace(text, '/', '\n');
  return text + '\n';
}

/// Every tour of a 7×7 grid that begins with `prefix`, as letters.
void list_tours(std::array<bool, 81>& open, int at, std::string& moves, const std::string& prefix,
                std::vector<std::string>& tours) {
  if (at == 64) {
    if (moves.size() == 48) tours.push_back(moves);
    return;
  }
  open[at] = false;
  for (const auto& [letter, offset] : {std::pair{'U', -9}, {'R', 1}, {'D', 9}, {'L', -1}}) {
    if (!open[at + offset] || (moves.size() < prefix.size() && prefix[moves.size()] != letter))
      continue;
    moves.push_back(letter);
    list_tours(open, at + offset, moves, prefix, tours);
    moves.pop_back();
  }
  open[at] = true;
}

/// Tries the squares in alphabetical order; a square is letter * rows + number.
bool complete_tour(int rows, int cols, std::vector<int>& tour) {
  if (std::ssize(tour) == rows * cols) return true;
  for (int next = 0; next < rows * cols; ++next) {
    const bool jump = tour.empty() || std::abs((next / rows - tour.back() / rows) *
                                               (next % rows - tour.back() % rows)) == 2;
    if (!jump || std::ranges::count(tour, next) != 0) continue;
    tour.push_back(next);
    if (complete_tour(rows, cols, tour)) return true;
    tour.pop_back();
  }
  return false;
}

}  // namespace

TEST_CASE("tempter makes none of the usual mistakes, with any engine or pruners") {
  const std::vector<std::array<std::string, 3>> cases{
      {"answering by shortest path", "2 2 3/SD/..", "YES"},
      {"reading 'exactly' as 'within'", "2 2 2/SD/..", "NO"},
      {"leaving the start unmarked", "2 3 3/.SD/XXX", "NO"},
      {"walking through the door and back", "2 3 3/SD./XX.", "NO"},
      {"a free-cell count that is off by one", "3 3 8/S../.../..D", "YES"},
      {"stepping off the grid", "2 3 4/S.D/XXX", "NO"},
      {"taking a length between two that work", "3 4 5/S..D/.XX./....", "NO"},
      {"missing the shorter of them", "3 4 3/S..D/.XX./....", "YES"},
      {"missing the longer of them", "3 4 7/S..D/.XX./....", "YES"}};
  for (const auto& row : cases) {
    for (const std::string flags : {"", "--engine dfs", "--pruners none", "--engine frontier"}) {
      INFO(row[0], " ", flags);
      CHECK(shell("statewalk solve tempter " + flags, lines(row[1])).out == row[2] + '\n');
    }
  }
}

TEST_CASE("a robot's loop may include its entry cell") {
  for (const std::string flags : {"", "--pruners none"}) {
    CHECK(shell("statewalk solve robot-motion " + flags, lines("2 2 1/SW/EN")).out ==
          "0 step(s) before a loop of 4 step(s)\n");
  }
}

TEST_CASE("a long corridor needs no deep call stack") {
  const std::string maze = "1 200001 200000\nS" + std::string(199'999, '.') + "D\n";
  for (const std::string flags : {"", "--engine dfs", "--pruners none"}) {
    CHECK(shell("ulimit -s 1024; statewalk solve tempter " + flags, maze).out == "YES\n");
  }
}

TEST_CASE("an enormous header is refused before anything is allocated" *
          doctest::skip(statewalk::test::sanitized)) {
  const auto ran = shell("ulimit -v 500000; statewalk solve tempter", "2000000000 2000000000 5\n");
  CHECK(ran.exit_code == 2);
  CHECK(ran.err.starts_with("<stdin>:1:"));
}

TEST_CASE("grid-paths counts the tours that brute force lists") {
  const std::string prefix = "RRRRRRDLLLLLLDRRRRRRD";
  std::array<bool, 81> open{};
  for (int cell = 0; cell < 49; ++cell) open[(cell / 7 + 1) * 9 + cell % 7 + 1] = true;
  std::string moves;
  std::vector<std::string> tours;
  list_tours(open, 10, moves, prefix, tours);
  REQUIRE(tours.size() > 10);

  std::mt19937 random(7);
  std::string input;
  std::string expected;
  for (int n = 0; n < 40; ++n) {
    std::string pattern = prefix + std::string(48 - prefix.size(), '?');
    for (int fixed = n % 4; fixed > 0; --fixed) pattern[21 + random() % 27] = "URDL"[random() % 4];
    input += pattern + '\n';
    expected += std::to_string(std::ranges::count_if(tours,
                                                     [&](const std::string& tour) {
                                                       return std::ranges::equal(
                                                           pattern, tour, [](char a, char b) {
                                                             return a == '?' || a == b;
                                                           });
                                                     })) +
                '\n';
  }
  CHECK(shell("statewalk solve grid-paths", input).out == expected);
  CHECK(shell("statewalk solve grid-paths --engine dfs", input).out == expected);
}

TEST_CASE("knights-journey finds the tour that brute force finds first") {
  std::string input;
  std::string expected;
  int boards = 0;
  for (int rows = 1; rows <= 7; ++rows) {
    for (int cols = 1; cols <= 7 && rows * cols <= 21; ++cols) {
      input += std::to_string(rows) + ' ' + std::to_string(cols) + '\n';
      expected += "Scenario #" + std::to_string(++boards) + ":\n";
      std::vector<int> tour;
      if (!complete_tour(rows, cols, tour)) expected += "impossible";
      for (const int square : tour) {
        expected += static_cast<char>('A' + square / rows) + std::to_string(square % rows + 1);
      }
      expected += "\n\n";
    }
  }
  CHECK(shell("statewalk solve knights-journey", std::to_string(boards) + '\n' + input).out ==
        expected);
}
