// The puzzle of klotski.cpp, by breadth-first search over boards lettered in reading order.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_set>
#include <vector>
using namespace std;

string reletter(string board) {
  char letters[128] = {}, next = 'B';
  for (char& c : board) {
    if (c <= 'A') continue;
    if (!letters[int(c)]) letters[int(c)] = next++;
    c = letters[int(c)];
  }
  return board;
}

int main() {
  const int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
  int rows, cols, exit_row, exit_col;
  while (cin >> rows >> cols >> exit_row >> exit_col) {
    string start, line;
    for (int r = 0; r < rows; ++r) cin >> line, start += line;
    start = reletter(start);
    unordered_set<string> seen{start};
    queue<pair<string, int>> todo;
    todo.emplace(start, 0);
    int answer = -1;
    while (!todo.empty()) {
      auto [board, moves] = todo.front();
      todo.pop();
      if (int(board.find('A')) == exit_row * cols + exit_col) {
        answer = moves;
        break;
      }
      for (char block = 'A';; ++block) {
        vector<int> cells;
        for (int i = 0; i < rows * cols; ++i)
          if (board[i] == block) cells.push_back(i);
        if (cells.empty()) break;
        for (int k = 0; k < 4; ++k) {
          bool fits = true;
          for (int i : cells) {
            int r = i / cols + dr[k], c = i % cols + dc[k];
            fits = fits && r >= 0 && r < rows && c >= 0 && c < cols &&
                   (board[r * cols + c] == '.' || board[r * cols + c] == block);
          }
          if (!fits) continue;
          string next = board;
          for (int i : cells) next[i] = '.';
          for (int i : cells) next[i + dr[k] * cols + dc[k]] = block;
          next = reletter(next);
          if (seen.insert(next).second) todo.emplace(next, moves + 1);
        }
      }
    }
    cout << (answer < 0 ? "unsolvable" : to_string(answer)) << '\n';
  }
}
