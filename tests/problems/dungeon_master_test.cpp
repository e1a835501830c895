#include <algorithm>
#include <cstdlib>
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

struct Dungeon {
  int levels;
  int rows;
  int cols;
  std::string cells;

  [[nodiscard]] int distance(int a, int b) const {
    return std::abs(a / cols / rows - b / cols / rows) +
           std::abs(a / cols % rows - b / cols % rows) + std::abs(a % cols - b % cols);
  }

  /// Grows the reached cells a minute at a time, trying every pair.
  [[nodiscard]] std::string brute_force() const {
    std::string now = cells;
    for (int minutes = 1;; ++minutes) {
      std::string next = now;
      for (int from = 0; from < std::ssize(now); ++from) {
        for (int to = 0; now[from] == 'S' && to < std::ssize(now); ++to) {
          if (now[to] == '#' || distance(from, to) != 1) continue;
          if (now[to] == 'E') return "Escaped in " + std::to_string(minutes) + " minute(s).";
          next[to] = 'S';
        }
      }
      if (std::exchange(now, next) == next) return "Trapped!";
    }
  }

  [[nodiscard]] std::string text() const {
    std::ostringstream out;
    out << levels << ' ' << rows << ' ' << cols << '\n';
    for (int row = 0; row < levels * rows; ++row) {
      out << cells.substr(row * cols, cols) << ((row + 1) % rows == 0 ? "\n\n" : "\n");
    }
    return out.str();
  }
};

}  // namespace

TEST_CASE("random dungeons get brute force's answers") {
  std::vector<Dungeon> dungeons;
  std::string input;
  for (unsigned seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
    Dungeon dungeon{1 + below(4), 1 + below(4), 2 + below(4), "SE"};
    const int density = below(60);
    while (std::ssize(dungeon.cells) < dungeon.levels * dungeon.rows * dungeon.cols) {
      dungeon.cells += below(100) < density ? '#' : '.';
    }
    std::shuffle(dungeon.cells.begin(), dungeon.cells.end(), random);
    input += dungeons.emplace_back(dungeon).text();
  }

  std::istringstream answers(shell("statewalk solve dungeon-master", input).out);
  for (std::size_t seed = 0; seed < dungeons.size(); ++seed) {
    INFO("seed ", seed, ":\n", dungeons[seed].text());
    std::string answer;
    std::getline(answers, answer);
    REQUIRE(answer == dungeons[seed].brute_force());
  }
}

TEST_CASE("the last row of a level does not touch the first row of the next") {
  CHECK(shell("statewalk solve dungeon-master", "2 2 1\n#\nS\n\nE\n#\n").out == "Trapped!\n");
}

TEST_CASE("moves between levels are named U and D") {
  const std::string input = "2 1 3\nS#E\n\n...\n";
  CHECK(contains(shell("statewalk solve dungeon-master --format json", input).out,
                 R"(["U","E","E","D"])"));
}

TEST_CASE("a dungeon may be far larger than the judge's, except under --strict") {
  const Dungeon hall{50, 60, 70, 'S' + std::string(50 * 60 * 70 - 2, '.') + 'E'};
  CHECK(shell("statewalk solve dungeon-master", hall.text()).out == "Escaped in 177 minute(s).\n");
  CHECK(shell("statewalk solve dungeon-master --strict", hall.text()).exit_code == 2);
}
