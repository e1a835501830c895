#include <bits/stdc++.h>
using namespace std;
int H, W;
vector<vector<int>> g, memo;
int best(int r, int c) {
  int& m = memo[r][c];
  if (m >= 0) return m;
  m = 0;
  for (auto [y, x] : {pair{r + 1, c}, {r - 1, c}, {r, c + 1}, {r, c - 1}})
    if (y >= 0 && x >= 0 && y < H && x < W && g[y][x] > g[r][c]) m = max(m, 1 + best(y, x));
  return m;
}
int main() {
  ios::sync_with_stdio(false);
  while (cin >> H >> W) {
    g.assign(H, vector<int>(W)), memo.assign(H, vector<int>(W, -1));
    for (auto& row : g)
      for (int& v : row) cin >> v;
    int most = 0;
    for (int r = 0; r < H; r++)
      for (int c = 0; c < W; c++) most = max(most, best(r, c));
    cout << most << "\n";
  }
}
