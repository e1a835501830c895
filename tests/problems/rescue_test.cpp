#include <algorithm>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/command.hpp"

using namespace statewalk::test;

namespace {

constexpr std::string_view hopeless = "Poor ANGEL has to stay in the prison all his life.";

struct Prison {
  int rows;
  int cols;
  std::string cells;

  explicit Prison(std::mt19937 random)
      : rows(1 + static_cast<int>(random() % 8)), cols(2 + static_cast<int>(random() % 8)) {
    for (int i = 2; i < rows * cols; ++i)
      cells += random() % 40 == 0 ? 'r' : "...xx##"[random() % 7];
    cells += "ar";
    std::ranges::shuffle(cells, random);
  }

  [[nodiscard]] std::string text() const {
    std::string text = std::to_string(rows) + ' ' + std::to_string(cols) + '\n';
    for (int at = 0; at < rows * cols; at += cols) text += cells.substr(at, cols) + '\n';
    return text;
  }

  /// Relaxes every cell as often as there are cells.
  [[nodiscard]] std::string answer() const {
    const int size = rows * cols;
    const int never = 2 * size;
    std::vector<int> time(size, never);
    for (int round = 0; round < size * size; ++round) {
      const int at = round % size;
      if (cells[at] == 'r') time[at] = 0;
      if (cells[at] == '#') continue;
      for (const int from : {at - cols, at + cols, at % cols > 0 ? at - 1 : -1,
                             at % cols < cols - 1 ? at + 1 : -1}) {
        if (from < 0 || from >= size) continue;
        time[at] = std::min(time[at], time[from] + (cells[at] == 'x' ? 2 : 1));
      }
    }
    const int least = time[cells.find('a')];
    return least == never ? std::string(hopeless) : std::to_string(least);
  }
};

}  // namespace

TEST_CASE("the least time agrees with brute force") {
  std::vector<Prison> prisons;
  std::string file;
  for (unsigned seed = 0; seed < 500; ++seed)
    file += prisons.emplace_back(std::mt19937(seed)).text();
  for (const std::string engine : {"auto", "ucs"}) {
    std::istringstream answers(shell("statewalk solve rescue --engine " + engine, file).out);
    for (std::size_t seed = 0; seed < prisons.size(); ++seed) {
      INFO(engine, ", seed ", seed, "\n", prisons[seed].text());
      std::string answer;
      std::getline(answers, answer);
      CHECK(answer == prisons[seed].answer());
    }
  }
}

TEST_CASE("the best routes of all the friends are counted") {
  // Past one guard from the left, or along three free cells from the right.
  CHECK(shell("statewalk count rescue", "1 6\nrxa..r\n").out == "2\n");
}

TEST_CASE("a prison needs a prisoner and a friend") {
  CHECK(shell("statewalk solve rescue", "1 2\nr.\n").exit_code == 2);
  CHECK(shell("statewalk solve rescue", "1 2\n.a\n").exit_code == 2);
}

TEST_CASE("the judge's size limit holds only under --strict") {
  const std::string wide = "1 202\nr" + std::string(200, 'x') + "a\n";
  CHECK(shell("statewalk solve rescue", wide).out == "401\n");
  CHECK(shell("statewalk solve rescue --strict", wide).exit_code == 2);
}
