// The puzzle of fuel.cpp, by Dijkstra's algorithm over cell and fuel.
#include <cctype>
#include <climits>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
  const int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
  int rows, cols, tank;
  while (cin >> rows >> cols >> tank) {
    string map, line;
    for (int r = 0; r < rows; ++r) cin >> line, map += line;
    vector<int> dist(rows * cols * (tank + 1), INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> todo;
    auto relax = [&](int at, int fuel, int cost) {
      int id = at * (tank + 1) + fuel;
      if (cost < dist[id]) dist[id] = cost, todo.emplace(cost, id);
    };
    relax(map.find('S'), tank, 0);
    int answer = -1;
    while (!todo.empty()) {
      auto [cost, id] = todo.top();
      todo.pop();
      if (cost > dist[id]) continue;
      int at = id / (tank + 1), fuel = id % (tank + 1);
      if (map[at] == 'G') {
        answer = cost;
        break;
      }
      if (isdigit(map[at]) && fuel < tank) relax(at, fuel + 1, cost + map[at] - '0');
      if (fuel == 0) continue;
      for (int k = 0; k < 4; ++k) {
        int r = at / cols + dr[k], c = at % cols + dc[k];
        if (r >= 0 && r < rows && c >= 0 && c < cols && map[r * cols + c] != '#')
          relax(r * cols + c, fuel - 1, cost);
      }
    }
    cout << (answer < 0 ? "unsolvable" : to_string(answer)) << '\n';
  }
}
