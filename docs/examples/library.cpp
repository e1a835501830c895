#include <iostream>

#include <statewalk/core/replay.hpp>
#include <statewalk/search/solve.hpp>
using namespace statewalk;

// From 1, add one or double. How is 100 reached?
struct Doubling {
  using State = int;
  using Transition = char;

  State initial() const { return 1; }
  bool is_goal(State n) const { return n == 100; }
  void transitions(State n, auto&& offer) const {
    if (n < 100) offer('+');
    if (n <= 50) offer('*');
  }
  State apply(State n, Transition op) const { return op == '+' ? n + 1 : 2 * n; }
};

int main() {
  const Doubling problem;

  const auto best = solve(problem, shortest(), {.limits = {.time = Seconds(10)}});
  if (!best.solved()) return 1;
  const std::vector<int> states = replay(problem, best.path).value();
  for (const int n : states) std::cout << n << ' ';
  std::cout << "in " << best.length << " steps\n";

  std::cout << solve(problem, exactly(12).counted()).count << " ways take 12 steps\n";

  solve_each(problem, shortest(), [](const Path<char>& path) {
    std::cout << std::string(path.moves.begin(), path.moves.end()) << '\n';
  });

  solve_anytime(problem, shortest(), [](const Path<char>& path, Depth cost) {
    std::cout << "found " << cost << ", by way of " << path.moves.front() << '\n';
  });

  int repeats = 0;
  const ObserverOf<Doubling> observer{.cut = [&](NodeId, std::string_view) { ++repeats; }};
  solve(problem, any(), observer, {.engine = Engine::bfs});
  std::cout << repeats << " nodes repeat a state\n";
}
