// contestant MISTAKE: a judge program for Tempter or, if MISTAKE begins with "robot", for Robot
// Motion. It is right apart from the mistake named.

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace {

using Cell = std::pair<int, int>;

struct Board {
  int rows = 0;
  int cols = 0;
  int number = 0;
  std::string cells;

  /// With `by_character`, it counts on one byte after each row, as a loop over getchar() does.
  bool read(bool by_character) {
    if (!(std::cin >> rows >> cols >> number) || rows == 0) return false;
    cells.assign(static_cast<std::size_t>(rows) * cols, '.');
    for (int i = 0; i < rows * cols; ++i) {
      if (by_character && i % cols == 0) std::cin.get();
      if (!(by_character ? std::cin.get(cells[i]) : std::cin >> cells[i])) return false;
    }
    return true;
  }
  [[nodiscard]] bool contains(Cell at) const {
    return at.first >= 0 && at.first < rows && at.second >= 0 && at.second < cols;
  }
  [[nodiscard]] char operator[](Cell at) const {
    return contains(at) ? cells[at.first * cols + at.second] : '.';
  }
  [[nodiscard]] Cell find(char letter) const {
    const int place = static_cast<int>(cells.find(letter));
    return {place / cols, place % cols};
  }
};

struct Tempter {
  const Board& maze;
  const std::string& mistake;
  Cell door = maze.find('D');
  int margin = mistake == "off-grid" ? 1 : 0;
  std::vector<char> marked = std::vector<char>(static_cast<std::size_t>(maze.rows + 2) * width());

  [[nodiscard]] int width() const { return maze.cols + 2; }
  char& mark(Cell at) { return marked[(at.first + 1) * width() + at.second + 1]; }

  bool arrives(Cell at, int left) {
    const int distance = std::abs(at.first - door.first) + std::abs(at.second - door.second);
    if (distance > left || (left - distance) % 2 != 0) return false;
    if (left == 0) return true;
    const bool passes_door = at == door && mistake == "through-door";
    if (at == door && !passes_door) return false;
    const bool unmarked = passes_door || (maze[at] == 'S' && mistake == "start-unmarked");
    mark(at) = unmarked ? 0 : 1;
    const auto [row, col] = at;
    bool found = false;
    for (const Cell& next : {Cell{row - 1, col}, {row, col + 1}, {row + 1, col}, {row, col - 1}}) {
      found = found || (can_enter(next) && arrives(next, left - 1));
    }
    mark(at) = 0;
    return found;
  }

  bool can_enter(Cell at) {
    return at.first >= -margin && at.first < maze.rows + margin && at.second >= -margin &&
           at.second < maze.cols + margin && maze[at] != 'X' && mark(at) == 0;
  }

  bool has_walk(int steps) {
    const auto free = std::ranges::count(maze.cells, '.') + (mistake == "free-count" ? 0 : 1);
    return steps <= free + 2 * margin && arrives(maze.find('S'), steps);
  }

  bool has_walk_in(int least, int most, int stride) {
    for (int steps = least; steps <= most; steps += stride) {
      if (has_walk(steps)) return true;
    }
    return false;
  }

  bool answer() {
    const int steps = maze.number;
    if (mistake == "shortest") return has_walk(steps) && !has_walk_in(1, steps - 1, 1);
    if (mistake == "within") return has_walk_in(1, steps, 1);
    if (mistake == "no-gaps") return has_walk_in(1, steps, 1) && has_walk_in(steps, 49, 2);
    return has_walk(steps);
  }
};

std::string follow_robot(const Board& grid, const std::string& mistake) {
  std::map<Cell, int> first_visit;
  Cell at{0, grid.number - 1};
  int steps = 0;
  for (; grid.contains(at) && !first_visit.contains(at); ++steps) {
    if (steps > 0 || mistake != "robot-entry") first_visit[at] = steps;
    const char way = grid[at];
    at.first += (way == 'S' ? 1 : 0) - (way == 'N' ? 1 : 0);
    at.second += (way == 'E' ? 1 : 0) - (way == 'W' ? 1 : 0);
  }
  if (!grid.contains(at)) return std::to_string(steps) + " step(s) to exit";
  return std::to_string(first_visit[at]) + " step(s) before a loop of " +
         std::to_string(steps - first_visit[at]) + " step(s)";
}

}  // namespace

int main(int argc, char** argv) {
  const std::string mistake = argc > 1 ? argv[1] : "none";
  bool found_before = false;
  for (Board board; board.read(mistake == "getchar");) {
    if (mistake.starts_with("robot")) {
      std::cout << follow_robot(board, mistake) << '\n';
      continue;
    }
    const bool has_walls = std::ranges::count(board.cells, 'X') > 2;
    if (mistake == "crash" && has_walls) std::raise(SIGTERM);
    if (mistake == "hang" && has_walls) std::this_thread::sleep_for(std::chrono::hours(1));
    const bool readable =
        std::ranges::count(board.cells, 'S') == 1 && std::ranges::count(board.cells, 'D') == 1;
    const bool found = readable && Tempter{board, mistake}.answer();
    std::cout << (found || (found_before && mistake == "no-reset") ? "YES\n" : "NO\n");
    found_before = found_before || found;
    if (mistake == "one-case") break;
  }
}
