#include <algorithm>
#include <array>
#include <cctype>
#include <deque>
#include <numeric>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "../../problems/sokoban/assignment.hpp"
#include "../../problems/sokoban/squares.hpp"
#include "support/command.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

/// A level as its text, played one step at a time with none of the puzzle's code.
struct Game {
  std::string text;

  [[nodiscard]] bool is_won() const { return text.find('$') == std::string::npos; }

  /// Walks for a small letter, pushes for a capital. False if that is not possible.
  bool play(char letter) {
    const int row = static_cast<int>(text.find('\n')) + 1;
    const std::size_t kind = std::string_view("lurdLURD").find(letter);
    const int step = std::array{-1, -row, 1, row}.at(kind % 4);
    const std::size_t player = text.find_first_of("@+");
    return (kind < 4 || shift(player + step, step, "$*")) && shift(player, step, "@+");
  }

  bool shift(std::size_t from, int step, std::string_view piece) {
    const std::size_t on_goal = piece.find(text[from]);
    if (on_goal == std::string_view::npos) return false;
    char& to = text[from + step];
    if (to != ' ' && to != '.') return false;
    to = piece[to == '.' ? 1 : 0];
    text[from] = " ."[on_goal];
    return true;
  }
};

std::string fewest_pushes(const Game& start) {
  std::set<std::string> done;
  for (std::deque<std::pair<Game, int>> queue{{start, 0}}; !queue.empty();) {
    const auto [game, pushes] = queue.front();
    queue.pop_front();
    if (game.is_won()) return std::to_string(pushes);
    if (!done.insert(game.text).second) continue;
    for (const char letter : std::string_view("lurd")) {
      if (Game next = game; next.play(letter)) queue.emplace_front(next, pushes);
    }
    for (const char letter : std::string_view("LURD")) {
      if (Game next = game; next.play(letter)) queue.emplace_back(next, pushes + 1);
    }
  }
  return "unsolvable";
}

/// Boxes are scattered and pushed about. Where they end up are the goals, so the level can be
/// solved, unless the last goal is then moved at random.
Game random_level(unsigned seed) {
  std::mt19937 random(seed);
  const std::size_t cols = 5 + random() % 3;
  std::string text = std::string(cols, '#') + '\n';
  for (int row = 0; row < 4; ++row) text += '#' + std::string(cols - 2, ' ') + "#\n";
  text += std::string(cols, '#') + '\n';
  const auto place = [&](std::string_view on) {
    std::size_t at = 0;
    while (on.find(text[at]) == std::string_view::npos) at = random() % text.size();
    return at;
  };
  for (auto walls = random() % 4; walls > 0; --walls) text[place(" ")] = '#';
  for (auto boxes = 1 + random() % 4; boxes > 0; --boxes) text[place(" ")] = '$';
  text[place(" ")] = '@';

  Game end{text};
  for (int step = 0; step < 300; ++step) end.play("lurdLURD"[random() % 8]);
  if (seed % 3 == 0) std::swap(end.text[end.text.rfind('$')], end.text[place(" ")]);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (end.text[at] == '$') text[at] = ".*+"[std::string_view(" $@").find(text[at])];
  }
  return {text};
}

struct Collection {
  std::vector<Game> levels;
  std::vector<std::string> answers;
  std::string file;
};

const Collection& random_collection() {
  static const Collection collection = [] {
    Collection made;
    for (unsigned seed = 0; seed < 200; ++seed) {
      made.levels.push_back(random_level(seed));
      made.answers.push_back(fewest_pushes(made.levels.back()));
      made.file += made.levels.back().text + '\n';
    }
    return made;
  }();
  return collection;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

}  // namespace

TEST_CASE("the fewest pushes agree with brute force under every engine and pruner") {
  const Collection& collection = random_collection();
  for (const std::string options :
       {"", "--pruners none", "--engine bfs --pruners none", "--engine ucs --pruners dead-square",
        "--engine bfs --pruners freeze", "--engine bfs --pruners blockade",
        "--engine bfs --pruners corral"}) {
    CAPTURE(options);
    const auto answers = lines_of(shell("statewalk solve sokoban " + options, collection.file).out);
    REQUIRE(answers.size() == collection.levels.size());
    for (std::size_t seed = 0; seed < answers.size(); ++seed) {
      INFO("seed ", seed, "\n", collection.levels[seed].text);
      CHECK(answers[seed] == collection.answers[seed]);
    }
  }
}

TEST_CASE("the moves in JSON spell a solution in LURD letters") {
  const Collection& collection = random_collection();
  const auto lines = lines_of(shell("statewalk solve sokoban --format json", collection.file).out);
  REQUIRE(lines.size() == collection.levels.size());
  for (std::size_t seed = 0; seed < lines.size(); ++seed) {
    if (collection.answers[seed] == "unsolvable") continue;
    Game game = collection.levels[seed];
    INFO("seed ", seed, "\n", game.text, lines[seed]);
    const std::string moves = lines[seed].substr(lines[seed].find('[', lines[seed].find("moves")));
    int pushes = 0;
    for (const char letter : moves.substr(0, moves.find(']'))) {
      if (std::isalpha(letter) != 0) REQUIRE(game.play(letter));
      if (std::isupper(letter) != 0) ++pushes;
    }
    CHECK(game.is_won());
    CHECK(std::to_string(pushes) == collection.answers[seed]);
  }
}

TEST_CASE("each pruner sees a deadlock that those before it miss") {
  const auto cuts_start = [](const std::string& pruners, std::string_view level) {
    const Ran ran =
        shell("statewalk solve sokoban --engine bfs --show --pruners " + pruners, level);
    CHECK(contains(ran.out, "unsolvable"));
    return contains(ran.out, "at the start");
  };
  const std::string_view along_wall = "######\n#  $ #\n#@  .#\n######\n";
  const std::string_view side_by_side = "########\n#. $$ .#\n#  @   #\n########\n";
  const std::string_view plugged = "########\n#.**   #\n#### $ #\n####  @#\n########\n";
  CHECK(cuts_start("dead-square", along_wall));
  CHECK(!cuts_start("dead-square", side_by_side));
  CHECK(cuts_start("freeze", side_by_side));
  CHECK(!cuts_start("dead-square,freeze", plugged));
  CHECK(cuts_start("blockade", plugged));
  const std::string_view sealed = "#######\n# $ @.#\n#######\n";
  CHECK(!cuts_start("dead-square,freeze,blockade", sealed));
  CHECK(cuts_start("corral", sealed));
}

TEST_CASE("a collection is read with its titles, line ends and other signs for the floor") {
  const Ran ran =
      shell("statewalk solve sokoban",
            "Title: Set #1\r\nAuthor: me @ home.\r\n\r\nLevel 1\r\n #####\r\n##@$.#\r\n"
            "######\r\nComment: easy\r\n--####\r\n###_.#\r\n#-$__#\r\n#@-#-#\r\n######");
  CHECK(ran.out == "1\nunsolvable\n");
  CHECK(ran.exit_code == 0);
}

TEST_CASE("a box that is walled off must be on a goal already") {
  CHECK(shell("statewalk solve sokoban", "#######\n#@$.#*#\n#######\n").out == "1\n");
  for (const std::string options : {"", "--engine bfs", "--engine bfs --pruners none"}) {
    CHECK(shell("statewalk solve sokoban " + options,
                "#########\n#@$.#$ .#\n#########\n\n########\n#@$..#$#\n########\n")
              .out == "unsolvable\nunsolvable\n");
  }
}

TEST_CASE("a faulty level is refused with its cause") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"#####\n# $.#\n#####\n", "no player"},
      {"######\n#@$.+#\n######\n", ":2:5: case 1: this level has a second player"},
      {"######\n#@$$.#\n######\n", "2 box(es) but 1 goal(s)"},
      {"#####\n#@$.#\n### #\n", ":3:4: case 1: the walls have a gap"}};
  for (const auto& [level, message] : faults) {
    const Ran ran = shell("statewalk solve sokoban", level);
    INFO(level, ran.err);
    CHECK(ran.exit_code == 2);
    CHECK(contains(ran.err, message));
  }
}

TEST_CASE("a level may be wide and have many boxes") {
  const auto row = [](std::string_view first, std::string_view pair) {
    std::string line = '#' + std::string(first);
    for (int i = 0; i < 70; ++i) line += pair;
    return line + "#\n";
  };
  const std::string wall = row("#", "##");
  CHECK(shell("statewalk solve sokoban",
              wall + row("@", "  ") + row(" ", "$ ") + row(" ", ". ") + wall)
            .out == "70\n");
}

TEST_CASE("a region of squares is what a plain flood fill reaches") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const int stride = 2 + static_cast<int>(seed % 150);
    const int size = stride * 12;
    sokoban::Squares open(size);
    for (int square = 0; square < size; ++square) {
      if (square % stride != stride - 1 && random() % 10 < 7) open.add(square);
    }
    const int start = stride * 6 + static_cast<int>(random() % (stride - 1));
    open.add(start);
    sokoban::Squares expected(size);
    for (std::vector<int> stack{start}; !stack.empty();) {
      const int at = stack.back();
      stack.pop_back();
      if (!open.has(at) || expected.has(at)) continue;
      expected.add(at);
      stack.insert(stack.end(), {at - 1, at + 1, at - stride, at + stride});
    }
    CHECK(open.region_of(start, stride) == expected);
  }
}

TEST_CASE("the least cost of an assignment is the least over all permutations") {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    std::vector<int> columns(1 + seed % 6);
    std::vector<std::vector<int>> costs(columns.size(), columns);
    std::vector<sokoban::Row> rows;
    for (std::vector<int>& row : costs) {
      for (int& cost : row) {
        cost = random() % 3 == 0 ? sokoban::forbidden : static_cast<int>(random() % 9);
      }
      rows.push_back({row.data(), static_cast<int>(std::ranges::min_element(row) - row.begin())});
    }
    std::int64_t least = sokoban::forbidden;
    std::iota(columns.begin(), columns.end(), 0);
    do {
      std::int64_t total = 0;
      for (std::size_t row = 0; row < costs.size(); ++row) total += costs[row][columns[row]];
      least = std::min(least, total);
    } while (std::ranges::next_permutation(columns).found);
    CHECK(sokoban::Assignment::least_cost(rows).value_or(sokoban::forbidden) == least);
  }
}
