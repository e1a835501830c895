#include "walk/methods/grow.hpp"

#include <bit>
#include <cstdlib>
#include <ranges>
#include <unordered_set>

#include <boost/container_hash/hash.hpp>

namespace statewalk::detail::methods {
namespace {

constexpr Way turned(Way way, unsigned quarters) { return static_cast<Way>((way + quarters) % 4); }

std::size_t fingerprint_of(Place place, Way way) {
  return boost::hash_value(std::pair(place, way));
}

}  // namespace

Steps random_steps(const Maze& maze, unsigned seed) {
  std::minstd_rand random(seed + 1);
  std::vector<bool> seen(maze.spots.size());
  Steps steps;
  for (Place at = Maze::start; at != maze.target;) {
    seen[at] = true;
    std::array<Way, 4> open{};
    std::size_t choices = 0;
    for (const Way way : ways) {
      if (maze[at].leads(way) && !seen[maze[at].beside[way]]) open[choices++] = way;
    }
    if (choices == 0) {
      at = maze[at].beside[opposite(steps.back())];
      steps.pop_back();
    } else {
      steps.push_back(open[random() % choices]);
      at = maze[at].beside[steps.back()];
    }
  }
  return steps;
}

Grower::Grower(const Maze& maze, const Steps& walk, Budget* watched)
    : maze_(maze),
      watched_(watched),
      length_(std::ssize(walk)),
      way_out_(maze.spots.size(), unvisited) {
  Place at = Maze::start;
  for (const Way way : walk) {
    way_out_[at] = way;
    at = next(at);
  }
  way_out_[at] = at_end;
}

Steps Grower::walk() const {
  Steps steps(length_);
  Place at = Maze::start;
  for (Way& way : steps) {
    require_alive_at(&way - steps.data(), watched_);
    way = way_out_[at];
    at = next(at);
  }
  return steps;
}

Place Grower::previous(Place place) const {
  for (const Way way : ways) {
    const Place from = maze_[place].beside[way];
    if (from != nowhere && way_out_[from] == opposite(way)) return from;
  }
  return nowhere;
}

// The standard's distributions differ between libraries; its generators do not.
unsigned Grower::below(std::size_t bound) {
  return static_cast<unsigned>(std::uint64_t{random_()} * bound >> 31U);
}

void Grower::set(Place place, Way way) {
  if (rerouting_) journal_.emplace_back(place, way_out_[place]);
  way_out_[place] = way;
}

bool Grower::bulge_at(Place place, Way side) {
  const Way way = way_out_[place];
  if (!maze_[place].leads(side)) return false;
  const Place first = maze_[place].beside[side];
  if (!is_free(first) || !maze_[first].leads(way)) return false;
  const Place second = maze_[first].beside[way];
  if (!is_free(second) || !maze_[second].leads(opposite(side))) return false;
  set(place, side);
  set(first, way);
  set(second, opposite(side));
  length_ += 2;
  for (const Place changed : {place, second, first}) pending_.push_back(changed);
  return true;
}

void Grower::bulge_pending(Depth goal) {
  for (std::size_t done = 0; !pending_.empty() && length_ < goal; ++done) {
    require_alive_at(done, watched_);
    if (rerouting_) std::swap(pending_[below(pending_.size())], pending_.back());
    const Place place = pending_.back();
    pending_.pop_back();
    if (way_out_[place] >= at_end) continue;
    const Way side = turned(way_out_[place], 1);
    if (!bulge_at(place, side)) bulge_at(place, opposite(side));
  }
  pending_.clear();
}

void Grower::bulge(Depth goal) {
  pending_.reserve(std::min<Depth>(goal, maze_.size()));
  for (Place at = Maze::start; at != maze_.target; at = next(at)) pending_.push_back(at);
  bulge_pending(goal);
}

/// Searches breadth first through free cells for a way back to one of the walk's next `reach`
/// cells. Half of the time it takes any; otherwise the one that best makes up the shortfall.
Grower::Return Grower::find_route(Place from, int reach, Depth shortfall) {
  if (++search_ == 0) marks_.assign(marks_.size(), {.search = search_++});
  int steps = 0;
  for (Place at = from; at != maze_.target && steps != reach;) {
    at = next(at);
    marks_[at] = {search_, ++steps};
  }
  marks_[from] = {};
  const bool is_choosy = below(2) == 0;
  const unsigned turn = below(4);
  Return best;
  std::uint64_t best_miss = UINT64_MAX;
  queue_.assign(1, from);
  for (std::size_t i = 0; i != queue_.size() && i <= static_cast<std::size_t>(reach); ++i) {
    const Place at = queue_[i];
    for (const Way unturned : ways) {
      const Way way = turned(unturned, turn);
      if (!maze_[at].leads(way) || way == way_out_[at]) continue;
      const Place to = maze_[at].beside[way];
      const bool is_marked = marks_[to].search == search_;
      if (is_free(to) && !is_marked) {
        marks_[to] = {search_, marks_[at].steps + 1, opposite(way)};
        queue_.push_back(to);
      } else if (!is_free(to) && is_marked) {
        const Depth gain = marks_[at].steps + 1 - marks_[to].steps;
        const std::uint64_t miss = is_choosy ? std::abs(shortfall - gain) : random_();
        if (miss < best_miss) best_miss = miss, best = {at, way};
      }
    }
  }
  work_ += queue_.size() + steps;
  return best;
}

void Grower::take_route(Place from, Return back) {
  const Place to = maze_[back.from].beside[back.way];
  length_ += marks_[back.from].steps + 1 - marks_[to].steps;
  queue_.clear();
  for (Place at = next(from); at != to; at = next(at)) queue_.push_back(at);
  for (const Place freed : queue_) set(freed, unvisited);
  for (Place at = back.from;; at = maze_[at].beside[marks_[at].way_back]) {
    set(at, back.way);
    pending_.push_back(at);
    if (at == from) break;
    back.way = opposite(marks_[at].way_back);
  }
  for (const Place freed : queue_) {
    for (const Place near : maze_[freed].beside) {
      if (near == nowhere || is_free(near)) continue;
      pending_.push_back(near);
      if (near != Maze::start) pending_.push_back(previous(near));
    }
  }
}

/// Whether it kept a change, which the journal then lists.
bool Grower::try_route(Place from, Depth goal) {
  // `reach` limits the search for a new route. A reach twice as large is chosen half as often, so
  // short and long reroutes get equal shares of the time.
  const int reach = 6 << std::countr_zero(below(1U << 20U) | 1U << 20U);
  const Return back = find_route(from, reach, goal - length_);
  if (back.from == nowhere) return false;
  const Depth before = length_;
  journal_.clear();
  take_route(from, back);
  bulge_pending(goal);
  if (std::abs(goal - length_) > std::abs(goal - before)) {
    length_ = before;
    for (const auto& [place, old] : std::views::reverse(journal_)) way_out_[place] = old;
    return false;
  }
  for (const auto& [place, old] : journal_) {
    if (!is_free(place) || is_listed_[place]) continue;
    is_listed_[place] = true;
    holes_.push_back(place);
  }
  return true;
}

void Grower::begin_rerouting(unsigned seed) {
  random_.seed(seed + 1);
  rerouting_ = true;
  marks_.resize(way_out_.size());
  is_listed_.assign(way_out_.size(), false);
  holes_.clear();
  for (Place place = 0; place != maze_.size(); ++place) {
    is_listed_[place] = is_free(place);
    if (is_free(place)) holes_.push_back(place);
  }
}

/// Returns the walk's next cell on each call, wrapping round to the start. Rerouting from that cell
/// keeps it on the walk, so the cursor stays valid.
Place Grower::pick_on_walk() {
  if (way_out_[cursor_] >= at_end || next(cursor_) == maze_.target) return cursor_ = Maze::start;
  return cursor_ = next(cursor_);
}

/// Takes the next free cell on each call, wrapping round, and picks a random cell one or two steps
/// from it. Returns that cell if the walk has a step out of it, else `nowhere`.
Place Grower::pick_near_hole() {
  if (++next_hole_ >= holes_.size()) next_hole_ = 0;
  const Place hole = holes_[next_hole_];
  if (!is_free(hole)) {
    is_listed_[hole] = false;
    holes_[next_hole_] = holes_.back();
    holes_.pop_back();
  }
  Place from = maze_[hole].beside[below(4)];
  if (from != nowhere && below(4) == 0) from = maze_[from].beside[below(4)];
  return from != nowhere && way_out_[from] < at_end ? from : nowhere;
}

void Grower::reroute(Depth goal, std::uint64_t patience, unsigned seed, Budget& budget) {
  begin_rerouting(seed);
  for (std::uint64_t tries = 0; length_ != goal && tries < patience; ++tries) {
    if (!budget.spend(1 + std::exchange(work_, 0) / 16)) break;
    // A walk can get longer only where it is next to a free cell. To find such places, go through
    // the free cells or through the walk's cells, whichever are fewer.
    const bool holes_are_few = !holes_.empty() && std::ssize(holes_) < length_;
    const Place from = length_ < goal && holes_are_few ? pick_near_hole() : pick_on_walk();
    const Depth before = length_;
    if (from != nowhere) try_route(from, goal);
    if (std::abs(goal - length_) < std::abs(goal - before)) tries = 0;
  }
  rerouting_ = false;
}

std::uint64_t Grower::count_variants(std::uint64_t enough, Budget& budget) {
  begin_rerouting(0);
  // Walks with different fingerprints are different; a collision can only lower the count.
  std::unordered_set<std::size_t> seen{0};
  std::size_t fingerprint = 0;
  std::vector<Way> counted = way_out_;
  const std::uint64_t patience = 4 * way_out_.size();
  for (std::uint64_t tries = 0; seen.size() < enough && tries < patience; ++tries) {
    if (!budget.spend(1 + std::exchange(work_, 0) / 16)) break;
    if (!try_route(pick_on_walk(), length_)) continue;
    for (const auto& [place, old] : journal_) {
      fingerprint ^= fingerprint_of(place, counted[place]) ^ fingerprint_of(place, way_out_[place]);
      counted[place] = way_out_[place];
    }
    if (seen.insert(fingerprint).second) tries = 0;
  }
  rerouting_ = false;
  return seen.size();
}

}  // namespace statewalk::detail::methods
