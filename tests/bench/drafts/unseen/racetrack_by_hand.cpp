// The puzzle of racetrack.cpp, by breadth-first search over position and velocity.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Car {
  int r, c, vr, vc, turns;
};

int main() {
  int rows, cols;
  while (cin >> rows >> cols) {
    vector<string> map(rows);
    for (auto& row : map) cin >> row;
    auto is_clear = [&](int r0, int c0, int vr, int vc) {
      int steps = max(abs(vr), abs(vc));
      for (int i = 1; i <= steps; ++i) {
        int r = r0 + vr * i / steps, c = c0 + vc * i / steps;
        if (r < 0 || r >= rows || c < 0 || c >= cols || map[r][c] == '#') return false;
      }
      return true;
    };
    int top = 1;  // Reaching speed v takes 1 + 2 + ... + v cells.
    while (top * (top + 1) / 2 < max(rows, cols)) ++top;
    size_t span = 2 * top + 1;
    vector<bool> seen(span * span * rows * cols);
    queue<Car> todo;
    auto visit = [&](Car car) {
      size_t id = ((car.r * cols + car.c) * span + car.vr + top) * span + car.vc + top;
      if (!seen[id]) seen[id] = true, todo.push(car);
    };
    for (int r = 0; r < rows; ++r)
      for (int c = 0; c < cols; ++c)
        if (map[r][c] == 'S') visit({r, c, 0, 0, 0});
    int answer = -1;
    while (!todo.empty()) {
      Car car = todo.front();
      todo.pop();
      if (map[car.r][car.c] == 'G') {
        answer = car.turns;
        break;
      }
      for (int vr = car.vr - 1; vr <= car.vr + 1; ++vr)
        for (int vc = car.vc - 1; vc <= car.vc + 1; ++vc)
          if (is_clear(car.r, car.c, vr, vc))
            visit({car.r + vr, car.c + vc, vr, vc, car.turns + 1});
    }
    cout << (answer < 0 ? "unsolvable" : to_string(answer)) << '\n';
  }
}
