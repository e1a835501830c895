#include <algorithm>

#include "grid/bit_steps.hpp"
#include "walk/methods/portfolio.hpp"
#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {
namespace {

using Cells = grid::Bitboard<1>;

constexpr std::int64_t most_probe_nodes = 300;

class Probe {
 public:
  explicit Probe(const grid::Walk& walk) {
    const int cols = walk.board.cols();
    const grid::Cell target = *walk.target;
    Cells has_west;
    std::size_t place = 0;
    for (int row = 0; row != walk.board.rows(); ++row) {
      for (int col = 0; col != cols; ++col, ++place) {
        distances_[place] = static_cast<std::uint8_t>(manhattan({row, col}, target));
        if (distances_[place] % 2 == 0) target_colour_.set(place);
        if (col != 0) has_west.set(place);
      }
    }
    const Cells board = ~(~Cells{} << place);
    const Cells has_north = board & board << cols;
    ways_.add(-cols, has_north);
    ways_.add(1, has_west >> 1);
    ways_.add(cols, has_north >> cols);
    ways_.add(-1, has_west);
    start_.set(walk.board.index(walk.starts.front()));
    target_.set(walk.board.index(target));
    open_ = board & ~start_ & ~target_;
    for (const char wall : walk.walls) {
      place = 0;
      for (const char cell : walk.board) {
        if (cell == wall) open_.reset(place);
        ++place;
      }
    }
  }

  Verdict run(Depth length, Budget& budget) {
    const Cells usable = usable_from(start_, open_);
    if ((around(usable | start_) & target_) == Cells{}) return {};
    if (const int most = usable.count() + 1; most < length) {
      return too_long(names::blocks, most);
    }
    if (const int most = colour_bound(start_, usable); most < length) {
      return too_long(names::colours, most);
    }
    steps_.resize(length);
    const bool found = extend(start_, usable, static_cast<int>(length));
    if (!budget.spend(nodes_) || (!found && nodes_ > most_probe_nodes))
      return {.method = names::probe};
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
    return (around(reached) & target_) != Cells{};
  }

  /// The free cells that the head can reach, less the dead ends.
  [[nodiscard]] Cells usable_from(Cells head, Cells free) const {
    Cells usable = ways_.flood(around(head) & free, free, free);
    for (Cells before; usable != before;) {
      before = usable;
      usable &= ways_.arrivals(usable | head | target_).twice;
    }
    return usable;
  }

  /// As colour_bound in bounds.hpp; `usable` holds neither end.
  [[nodiscard]] int colour_bound(Cells head, Cells usable) const {
    const int alike = (usable & target_colour_).count() + 1;
    const int unlike = (usable & ~target_colour_).count();
    return (head & target_colour_) != Cells{} ? 2 * std::min(alike, unlike)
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
    bool found = false;
    for (const Cells group : {~two_ways, two_ways & ~three_ways, three_ways}) {
      (around(head) & usable & group).for_each([&](std::size_t place) {
        if (found || ++nodes_ > most_probe_nodes || distances_[place] >= left) return;
        Cells cell;
        cell.set(place);
        const Cells rest = usable_from(cell, usable ^ cell);
        if ((around(rest | cell) & target_) == Cells{} || colour_bound(cell, rest) < left - 1)
          return;
        found = extend(cell, rest, left - 1);
        if (found) taken = way_between(head, cell);
      });
    }
    return found;
  }

  BitSteps<Cells, ways.size()> ways_;
  Cells open_;  ///< Without the two ends.
  Cells target_colour_;
  Cells start_;
  Cells target_;
  std::array<std::uint8_t, Cells::capacity> distances_{};
  std::int64_t nodes_ = 0;
  Steps steps_;
};

}  // namespace

Verdict probe(const grid::Walk& walk, Depth length, Budget& budget) {
  const bool fits = walk.board.size() <= Cells::capacity;
  if (!fits || walk.exits.size() != 0 || walk.neighbourhood.size() != ways.size()) return {};
  return Probe(walk).run(length, budget);
}

}  // namespace statewalk::detail::methods
