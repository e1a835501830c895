#include "walk/methods/blocks.hpp"

#include <algorithm>

namespace statewalk::detail::methods {
namespace {

constexpr int unset = -1;

/// A cell in Hopcroft and Tarjan's depth-first search.
struct Visit {
  int time = unset;
  int low = 0;  ///< The earliest time that its subtree has an edge to.
  Place parent = nowhere;
  /// The first cell visited of the block that holds the edge to its parent.
  Place leader = nowhere;
  int members = 0;    ///< For a leader: the block's cells, apart from its entry.
  int block = unset;  ///< For a leader: the block's index in the chain.
  Place renamed = 0;  ///< Its place in that block's maze.
  Way tried = 0;
};

struct Forest {
  std::vector<Visit> visits;
  std::vector<Place> order;  ///< By time.
};

Forest search_blocks(const Maze& maze, Budget* budget) {
  Forest forest{std::vector<Visit>(maze.spots.size()), {}};
  auto& [visits, order] = forest;
  order.reserve(visits.size());
  order.push_back(Maze::start);
  visits[Maze::start].time = 0;
  std::size_t steps = 0;
  for (Place at = Maze::start; at != nowhere;) {
    require_alive_at(steps++, budget);
    Visit& visit = visits[at];
    if (visit.tried == ways.size()) {
      at = visit.parent;
      if (at != nowhere) visits[at].low = std::min(visits[at].low, visit.low);
      continue;
    }
    const Place next = maze[at].beside[visit.tried++];
    if (next == nowhere) continue;
    if (visits[next].time != unset) {
      visit.low = std::min(visit.low, visits[next].time);
      continue;
    }
    visits[next].time = visits[next].low = static_cast<int>(order.size());
    visits[next].parent = at;
    order.push_back(next);
    at = next;
  }
  for (std::size_t time = 1; time != order.size(); ++time) {
    require_alive_at(time, budget);
    Visit& visit = visits[order[time]];
    const Visit& parent = visits[visit.parent];
    visit.leader = visit.low >= parent.time ? order[time] : parent.leader;
    visit.renamed = ++visits[visit.leader].members;
  }
  return forest;
}

/// Copies `place` into the maze of the block that `leader` leads, without its edges to others.
void copy_spot(const Maze& maze, const std::vector<Visit>& visits, Place place, Place leader,
               Maze& block) {
  const Place entry = visits[leader].parent;
  Maze::Spot& spot = block.spots[place == entry ? Maze::start : visits[place].renamed];
  spot = maze[place];
  spot.depth -= maze[entry].depth;
  for (const Way way : ways) {
    Place& next = spot.beside[way];
    if (next == nowhere) continue;
    if (next == entry) {
      next = Maze::start;
    } else if (visits[next].leader == leader) {
      next = visits[next].renamed;
    } else {
      next = nowhere;
      spot.exits &= static_cast<std::uint8_t>(~(1U << way));
    }
  }
}

}  // namespace

Steps Chain::join(const std::vector<Steps>& parts) const {
  Steps whole;
  auto bridge = bridges.begin();
  for (std::size_t i = 0; i != blocks.size(); ++i) {
    const auto entry = bridges.begin() + static_cast<std::ptrdiff_t>(blocks[i].bridges_before);
    whole.insert(whole.end(), bridge, entry);
    whole.insert(whole.end(), parts[i].begin(), parts[i].end());
    bridge = entry;
  }
  whole.insert(whole.end(), bridge, bridges.end());
  return whole;
}

Chain chain_of(const Maze& maze, Budget* budget) {
  auto [visits, order] = search_blocks(maze, budget);
  std::vector<Place> exits;
  for (Place at = maze.target; at != Maze::start; at = visits[visits[at].leader].parent) {
    exits.push_back(at);
  }
  std::reverse(exits.begin(), exits.end());

  Chain chain;
  for (const Place exit : exits) {
    Visit& leader = visits[visits[exit].leader];
    if (leader.members == 1) {
      const auto& beside = maze[leader.parent].beside;
      chain.bridges.push_back(static_cast<Way>(std::ranges::find(beside, exit) - beside.begin()));
      continue;
    }
    leader.block = static_cast<int>(chain.blocks.size());
    Maze block{std::vector<Maze::Spot>(leader.members + 1), visits[exit].renamed, maze.one_way};
    copy_spot(maze, visits, leader.parent, visits[exit].leader, block);
    chain.blocks.push_back({std::move(block), chain.bridges.size()});
  }
  for (Place place = 0; place != maze.size(); ++place) {
    require_alive_at(place, budget);
    const Place leader = visits[place].leader;
    if (leader == nowhere || visits[leader].block == unset) continue;
    copy_spot(maze, visits, place, leader, chain.blocks[visits[leader].block].maze);
  }
  return chain;
}

}  // namespace statewalk::detail::methods
