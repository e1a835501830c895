// The puzzle of die.cpp, by Dijkstra's algorithm over cell, top face and north face.
#include <array>
#include <climits>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Node {
  int cost, r, c, top, north, east;
  bool operator<(const Node& other) const { return cost > other.cost; }
};

int main() {
  int rows, cols, face;
  while (cin >> rows >> cols >> face) {
    vector<string> map(rows);
    for (auto& row : map) cin >> row;
    vector<int> dist(rows * cols * 36, INT_MAX);
    auto best = [&](const Node& n) -> int& {
      return dist[((n.r * cols + n.c) * 6 + n.top - 1) * 6 + n.north - 1];
    };
    priority_queue<Node> todo;
    for (int r = 0; r < rows; ++r)
      for (int c = 0; c < cols; ++c)
        if (map[r][c] == 'S') todo.push({0, r, c, 1, 2, 3});
    best(todo.top()) = 0;
    int answer = -1;
    while (!todo.empty()) {
      Node n = todo.top();
      todo.pop();
      if (n.cost > best(n)) continue;
      if (map[n.r][n.c] == 'G' && n.top == face) {
        answer = n.cost;
        break;
      }
      array<Node, 4> rolls{{{0, n.r - 1, n.c, 7 - n.north, n.top, n.east},
                            {0, n.r + 1, n.c, n.north, 7 - n.top, n.east},
                            {0, n.r, n.c + 1, 7 - n.east, n.north, n.top},
                            {0, n.r, n.c - 1, n.east, n.north, 7 - n.top}}};
      for (Node m : rolls) {
        if (m.r < 0 || m.r >= rows || m.c < 0 || m.c >= cols || map[m.r][m.c] == '#') continue;
        m.cost = n.cost + m.top;
        if (m.cost < best(m)) best(m) = m.cost, todo.push(m);
      }
    }
    cout << (answer < 0 ? "unsolvable" : to_string(answer)) << '\n';
  }
}
