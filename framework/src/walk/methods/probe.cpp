#include "walk/methods/probe.hpp"

#include <algorithm>
#include <bit>

#include "grid/bit_steps.hpp"
#include "walk/methods/proofs.hpp"

namespace statewalk::detail::methods {
namespace {

/// A bit for each cell, row by row.
using Cells = std::uint64_t;
constexpr int capacity = 64;

constexpr std::int64_t most_nodes = 300;

class Probe {
 public:
  explicit Probe(const grid::Walk& walk) {
    const int cols = walk.board.cols();
    const grid::Cell target = *walk.target;
    for (const char wall : walk.walls) {
      int place = 0;
      for (const char cell : walk.board) open_ &= ~(static_cast<Cells>(cell == wall) << place++);
    }
    Cells board = 0;
    Cells has_west = 0;
    for (int row = 0, place = 0; row != walk.board.rows(); ++row) {
      const Cells first = Cells{1} << place;
      const Cells last = first << (cols - 1);
      const Cells whole = last | (last - first);
      board |= whole;
      has_west |= whole ^ first;
      constexpr Cells alternate = 0x5555555555555555;
      const bool begins_alike = (row + target.row + target.col) % 2 == 0;
      target_colour_ |= whole & (begins_alike ? alternate : ~alternate) << place;
      for (int col = 0; col != cols; ++col) {
        distances_[place++] = static_cast<std::uint8_t>(manhattan({row, col}, target));
      }
    }
    const Cells has_north = board & board << cols;
    ways_.add(-cols, has_north);
    ways_.add(1, has_west >> 1U);
    ways_.add(cols, has_north >> cols);
    ways_.add(-1, has_west);
    start_ = Cells{1} << walk.board.index(walk.starts.front());
    target_ = Cells{1} << walk.board.index(target);
    open_ &= board & ~start_ & ~target_;
  }

  Verdict run(Depth length, Budget& budget) {
    const Cells usable = usable_from(start_, open_);
    if ((around(usable | start_) & target_) == 0) return {};
    if (const int most = std::popcount(usable) + 1; most < length) {
      return too_long(names::blocks, most);
    }
    if (const int most = colour_bound(start_, usable); most < length) {
      return too_long(names::colours, most);
    }
    steps_.resize(length);
    const bool found = extend(start_, usable, static_cast<int>(length));
    if (!budget.spend(nodes_) || (!found && nodes_ > most_nodes)) return {.method = names::probe};
    if (found) return found_by(names::probe, std::move(steps_));
    return reaches_target(length) ? searched_out(names::probe) : out_of_reach(length);
  }

 private:
  [[nodiscard]] Cells around(Cells from) const { return ways_.around(from); }

  /// The way from one cell to the other; `ways.size()` if they are not neighbours.
  [[nodiscard]] Way way_between(Cells from, Cells to) const {
    const auto leads_there = [&](Way way) { return ways_.step(way, from) == to; };
    return static_cast<Way>(std::ranges::find_if(ways, leads_there) - ways.begin());
  }

  [[nodiscard]] bool reaches_target(Depth steps) const {
    Cells reached = start_;
    while (--steps > 0) reached |= around(reached) & open_;
    return (around(reached) & target_) != 0;
  }

  /// The free cells that the head can reach, less the dead ends.
  [[nodiscard]] Cells usable_from(Cells head, Cells free) const {
    Cells usable = ways_.flood(around(head) & free, free, free);
    for (Cells before = 0; usable != before;) {
      before = usable;
      usable &= ways_.arrivals(usable | head | target_).twice;
    }
    return usable;
  }

  /// As colour_bound in colours.hpp; `usable` holds neither end.
  [[nodiscard]] int colour_bound(Cells head, Cells usable) const {
    const int alike = std::popcount(usable & target_colour_) + 1;
    const int unlike = std::popcount(usable & ~target_colour_);
    return (head & target_colour_) != 0 ? 2 * std::min(alike, unlike)
                                        : 2 * std::min(alike, unlike + 1) - 1;
  }

  /// Recurses once a step, so at most 63 deep.
  bool extend(Cells head, Cells usable, int left) {
    Way& taken = steps_[steps_.size() - left];
    if (left == 1) {
      taken = way_between(head, target_);
      return taken != ways.size();
    }
    // First the cells with one way on, which would otherwise be lost, then those with two.
    const auto [one_way, two_ways, three_ways] = ways_.arrivals(usable);
    for (const Cells group : {~two_ways, two_ways & ~three_ways, three_ways}) {
      for (Cells choices = around(head) & usable & group; choices != 0; choices &= choices - 1) {
        const Cells cell = choices & -choices;
        if (++nodes_ > most_nodes) return false;
        if (distances_[std::countr_zero(cell)] >= left) continue;
        const Cells rest = usable_from(cell, usable ^ cell);
        if ((around(rest | cell) & target_) == 0 || colour_bound(cell, rest) < left - 1) continue;
        if (!extend(cell, rest, left - 1)) continue;
        taken = way_between(head, cell);
        return true;
      }
    }
    return false;
  }

  BitSteps<Cells, ways.size()> ways_;
  Cells open_ = ~Cells{0};  ///< Without the two ends.
  Cells target_colour_ = 0;
  Cells start_;
  Cells target_;
  std::array<std::uint8_t, capacity> distances_{};
  std::int64_t nodes_ = 0;
  Steps steps_;
};

}  // namespace

Verdict probe(const grid::Walk& walk, Depth length, Budget& budget) {
  const bool fits = walk.board.size() <= capacity && walk.board.cols() < capacity;
  if (!fits || walk.exits.size() != 0 || walk.neighbourhood.size() != ways.size()) return {};
  return Probe(walk).run(length, budget);
}

}  // namespace statewalk::detail::methods
