#include <random>

#include "walk/methods/grow.hpp"
#include "walk/methods/sweep.hpp"

namespace statewalk::detail::methods {
namespace {

/// A copy of `block` that keeps only the edges that `walk` uses and those inside the given square.
Maze window_of(const Maze& block, const Steps& walk, grid::Cell corner, int side) {
  const auto is_inside = [&](Place place) {
    const grid::Cell at = block[place].cell;
    return static_cast<unsigned>(at.row - corner.row) < static_cast<unsigned>(side) &&
           static_cast<unsigned>(at.col - corner.col) < static_cast<unsigned>(side);
  };
  Maze window = block;
  for (Place place = 0; place != block.size(); ++place) {
    for (Place& next : window.spots[place].beside) {
      if (!is_inside(place) || next == nowhere || !is_inside(next)) next = nowhere;
    }
  }
  Place at = Maze::start;
  for (const Way way : walk) {
    const Place next = window.spots[at].beside[way] = block[at].beside[way];
    window.spots[next].beside[opposite(way)] = at;
    at = next;
  }
  return window;
}

std::vector<Place> holes_in(const Maze& block, const Steps& walk) {
  std::vector<bool> visited(block.spots.size());
  Place at = Maze::start;
  for (const Way way : walk) visited[at = block[at].beside[way]] = true;
  std::vector<Place> holes;
  for (Place place = 1; place != block.size(); ++place) {
    if (!visited[place]) holes.push_back(place);
  }
  return holes;
}

}  // namespace

void rework_windows(const Maze& block, Steps& walk, Depth goal, std::size_t effort,
                    Budget& budget) {
  std::minstd_rand random(static_cast<unsigned>(effort + walk.size()));
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  std::vector<Place> holes = holes_in(block, walk);
  const std::uint64_t patience = block.spots.size() * effort;
  for (std::uint64_t since = budget.nodes();
       std::ssize(walk) < goal && budget.nodes() - since < patience;) {
    if (holes.empty() || !budget.spend(block.spots.size() / 2)) return;
    const grid::Cell hole = block[holes[random() % holes.size()]].cell;
    const int side = 10 + below(4);
    const grid::Cell corner{hole.row - 2 - below(side - 4), hole.col - 2 - below(side - 4)};
    const Maze window = window_of(block, walk, corner, side);
    const Plans plans(window, budget);
    if (plans.width() > narrow_sweep) continue;
    // A different walk of the same length is accepted too: it leaves other cells unvisited, which
    // may let a later window lengthen it.
    const std::size_t beam = std::size_t{16} << below(4);
    auto swept = sweep_lengths(plans[random()], {std::ssize(walk), goal}, beam, goal, budget);
    if (!swept || swept->found.empty()) continue;
    if (swept->walk.size() > walk.size()) since = budget.nodes();
    walk = std::move(swept->walk);
    holes = holes_in(block, walk);
  }
}

}  // namespace statewalk::detail::methods
