#include <utility>

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

Steps shortest_walk(const Maze& maze) {
  Steps steps(maze.distance());
  for (Place at = maze.target; at != Maze::start;) {
    const int depth = maze[at].depth - 1;
    for (const Way way : ways) {
      const Place from = maze.source(at, way);
      if (from == nowhere || maze[from].depth != depth) continue;
      steps[depth] = opposite(way);
      at = from;
      break;
    }
  }
  return steps;
}

Count count_shortest_walks(const Maze& maze, std::uint64_t enough, Budget& budget) {
  // Backwards from the target, so that only cells on shortest walks are touched. A cell's number
  // is dropped once it has been passed on, since each may have thousands of digits.
  std::vector<Count> walks(maze.spots.size());
  std::vector<Place> queue{maze.target};
  walks[maze.target] = 1;
  for (std::size_t i = 0; i != queue.size() && budget.spend(); ++i) {
    const Place at = queue[i];
    Count here = std::exchange(walks[at], {});
    if (enough != unlimited && here > enough) here = enough;
    if (at == Maze::start) return here;
    for (const Way way : ways) {
      const Place from = maze.source(at, way);
      if (from == nowhere || maze[from].depth != maze[at].depth - 1) continue;
      if (walks[from] == 0) queue.push_back(from);
      walks[from] += here;
    }
  }
  return 0;
}

void trim(Maze& maze, Depth most, Budget* budget) {
  // Both of a cell's distances are below the number of cells, so a bound this large cuts nothing.
  if (!maze.one_way && most >= 2 * Depth{maze.size()}) return;
  constexpr int too_far = -1;
  std::vector<int> to_target(maze.spots.size(), too_far);
  std::vector<Place> queue;
  queue.reserve(maze.spots.size());
  queue.push_back(maze.target);
  to_target[maze.target] = 0;
  for (std::size_t i = 0; i != queue.size(); ++i) {
    require_alive_at(i, budget);
    const int steps = to_target[queue[i]] + 1;
    for (const Way way : ways) {
      const Place from = maze.source(queue[i], way);
      if (from == nowhere || to_target[from] != too_far || maze[from].depth + steps > most)
        continue;
      to_target[from] = steps;
      if (from != Maze::start) queue.push_back(from);
    }
  }
  for (Place place = 0; place != maze.size(); ++place) {
    if (to_target[place] != too_far) continue;
    Maze::Spot& spot = maze.spots[place];
    spot.exits = 0;
    for (const Way way : ways) {
      const Place next = std::exchange(spot.beside[way], nowhere);
      if (next == nowhere) continue;
      maze.spots[next].beside[opposite(way)] = nowhere;
      maze.spots[next].exits &= static_cast<std::uint8_t>(~(1U << opposite(way)));
    }
  }
}

}  // namespace statewalk::detail::methods
