// The puzzle of mirror.cpp, by breadth-first search over pairs of cells.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
  const int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
  int rows, cols;
  while (cin >> rows >> cols) {
    string maze[2], line;
    for (auto& m : maze)
      for (int r = 0; r < rows; ++r) cin >> line, m += line;
    auto step = [&](const string& m, int at, int down, int right) {
      int r = at / cols + down, c = at % cols + right;
      return r < 0 || r >= rows || c < 0 || c >= cols || m[r * cols + c] == '#' ? at : r * cols + c;
    };
    int n = rows * cols, answer = -1;
    vector<int> dist(n * n, -1);
    queue<pair<int, int>> todo;
    todo.emplace(maze[0].find('S'), maze[1].find('S'));
    dist[todo.front().first * n + todo.front().second] = 0;
    while (!todo.empty()) {
      auto [a, b] = todo.front();
      todo.pop();
      int d = dist[a * n + b];
      if (maze[0][a] == 'G' && maze[1][b] == 'G') {
        answer = d;
        break;
      }
      for (int k = 0; k < 4; ++k) {
        int na = step(maze[0], a, dr[k], dc[k]), nb = step(maze[1], b, dr[k], -dc[k]);
        if (dist[na * n + nb] >= 0) continue;
        dist[na * n + nb] = d + 1;
        todo.emplace(na, nb);
      }
    }
    cout << (answer < 0 ? "unsolvable" : to_string(answer)) << '\n';
  }
}
