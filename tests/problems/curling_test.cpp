#include <algorithm>
#include <random>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "support/command.hpp"

using statewalk::test::contains;
using statewalk::test::shell;

namespace {

using Rink = std::vector<std::string>;

/// The rules as the judge states them, on a board that is copied for every throw. More than
/// `throws` if that many are not enough.
int fewest_throws(const Rink& rink, int row, int col, int throws) {
  int best = throws + 1;
  if (throws == 0) return best;
  for (const auto& [down, right] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    for (int r = row + down, c = col + right;
         r >= 0 && r < std::ssize(rink) && c >= 0 && c < std::ssize(rink[0]);
         r += down, c += right) {
      if (rink[r][c] == '3') return 1;
      if (rink[r][c] != '1') continue;
      if (r != row + down || c != col + right) {
        Rink after = rink;
        after[r][c] = '0';
        best = std::min(best, 1 + fewest_throws(after, r - down, c - right, throws - 1));
      }
      break;
    }
  }
  return best;
}

std::string judge_text(const Rink& rink) {
  std::string text = std::to_string(rink[0].size()) + ' ' + std::to_string(rink.size()) + '\n';
  for (const std::string& row : rink) {
    for (const char cell : row) text += {cell, ' '};
    text.back() = '\n';
  }
  return text;
}

std::string solve(const std::string& input, const std::string& flags = "") {
  return shell("statewalk solve curling " + flags, input).out;
}

}  // namespace

TEST_CASE("every engine agrees with brute force on random rinks") {
  std::vector<std::pair<std::string, int>> cases;
  std::string input;
  for (unsigned seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    const int rows = 1 + below(7);
    const int cols = 2 + below(7);
    const int density = 20 + below(50);
    Rink rink(rows, std::string(cols, '0'));
    for (std::string& row : rink) {
      for (char& cell : row) cell = below(100) < density ? '1' : '0';
    }
    const int start = below(rows * cols);
    const int goal = (start + 1 + below(rows * cols - 1)) % (rows * cols);
    rink[start / cols][start % cols] = '2';
    rink[goal / cols][goal % cols] = '3';
    const int best = fewest_throws(rink, start / cols, start % cols, 10);
    input += cases.emplace_back(judge_text(rink), best > 10 ? -1 : best).first;
  }

  for (const std::string engine : {"auto", "bfs", "astar", "idastar", "dfs"}) {
    std::istringstream answers(solve(input, "--engine " + engine));
    for (std::size_t seed = 0; seed < cases.size(); ++seed) {
      INFO("engine ", engine, ", seed ", seed, ":\n", cases[seed].first);
      int answer = 0;
      answers >> answer;
      REQUIRE(answer == cases[seed].second);
    }
  }
}

TEST_CASE("ten throws are allowed and eleven are not, unless the question is changed") {
  const auto blocks = [](int count) { return judge_text({"20" + std::string(count, '1') + "3"}); };
  CHECK(solve(blocks(9) + blocks(10)) == "10\n-1\n");
  CHECK(solve(blocks(10) + blocks(100), "--ask shortest") == "11\n101\n");
}

TEST_CASE("a stone is not thrown at the block beside it, and is lost off the rink") {
  CHECK(solve("3 1\n2 1 3\n2 2\n2 0\n0 3\n") == "-1\n-1\n");
}

TEST_CASE("a rink may be far larger than the judge's, except under --strict") {
  Rink rink(300, std::string(400, '0'));
  rink[0][0] = '2';
  rink[0][399] = rink[299][398] = '1';
  rink[298][5] = '3';
  CHECK(solve(judge_text(rink)) == "3\n");
  CHECK(contains(shell("statewalk solve curling --strict", judge_text(rink)).err,
                 "the width must be from 1 to 20"));
}

TEST_CASE("the picture shows the blocks as they break") {
  CHECK(
      contains(solve("4 1\n2 0 1 3\n", "--show"), "2\nstart   1: E   2: E\no.#G    .o.G   ...o\n"));
}
