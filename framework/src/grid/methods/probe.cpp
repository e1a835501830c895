#include "grid/methods/probe.hpp"

#include <bit>

#include "grid/methods/proofs.hpp"

namespace statewalk::detail::methods {
namespace {

/// A bit for each cell, row by row.
using Cells = std::uint64_t;
constexpr int capacity = 64;

constexpr std::int64_t most_nodes = 300;

class Probe {
 public:
  explicit Probe(const grid::Walk& walk) : cols_(walk.board.cols()) {
    const grid::Cell target = *walk.target;
    for (const char wall : walk.walls) {
      int place = 0;
      for (const char cell : walk.board) open_ &= ~(static_cast<Cells>(cell == wall) << place++);
    }
    Cells board = 0;
    for (int row = 0, place = 0; row != walk.board.rows(); ++row) {
      const Cells first = Cells{1} << place;
      const Cells last = first << (cols_ - 1);
      const Cells whole = last | (last - first);
      board |= whole;
      has_west_ |= whole ^ first;
      constexpr Cells alternate = 0x5555555555555555;
      const bool begins_alike = (row + target.row + target.col) % 2 == 0;
      target_colour_ |= whole & (begins_alike ? alternate : ~alternate) << place;
      for (int col = 0; col != cols_; ++col) {
        distances_[place++] = static_cast<std::uint8_t>(manhattan({row, col}, target));
      }
    }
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
  [[nodiscard]] std::array<Cells, 4> stepped(Cells from) const {
    return {from >> cols_, from << 1U & has_west_, from << cols_, (from & has_west_) >> 1U};
  }

  [[nodiscard]] Cells around(Cells from) const {
    const auto [north, east, south, west] = stepped(from);
    return north | east | south | west;
  }

  [[nodiscard]] bool reaches_target(Depth steps) const {
    Cells reached = start_;
    while (--steps > 0) reached |= around(reached) & open_;
    return (around(reached) & target_) != 0;
  }

  /// The free cells that the head can reach, less the dead ends.
  [[nodiscard]] Cells usable_from(Cells head, Cells free) const {
    Cells usable = around(head) & free;
    for (Cells before = 0; usable != before;) {
      before = usable;
      usable |= around(usable) & free;
    }
    for (Cells before = 0; usable != before;) {
      before = usable;
      const auto [north, east, south, west] = stepped(usable | head | target_);
      usable &= (north & east) | (south & west) | ((north | east) & (south | west));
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
    const std::array<Cells, 4> next = stepped(head);
    Way& taken = steps_[steps_.size() - left];
    if (left == 1) {
      taken = static_cast<Way>(std::ranges::find(next, target_) - next.begin());
      return taken != ways.size();
    }
    // First the cells with one way on, which would otherwise be lost, then those with two.
    const auto [north, east, south, west] = stepped(usable);
    const Cells two_ways = (north & east) | (south & west) | ((north | east) & (south | west));
    const Cells three_ways = (north & east & (south | west)) | (south & west & (north | east));
    for (const Cells group : {~two_ways, two_ways & ~three_ways, three_ways}) {
      for (Cells choices = around(head) & usable & group; choices != 0; choices &= choices - 1) {
        const Cells cell = choices & -choices;
        if (++nodes_ > most_nodes) return false;
        if (distances_[std::countr_zero(cell)] >= left) continue;
        const Cells rest = usable_from(cell, usable ^ cell);
        if ((around(rest | cell) & target_) == 0 || colour_bound(cell, rest) < left - 1) continue;
        if (!extend(cell, rest, left - 1)) continue;
        taken = static_cast<Way>(std::ranges::find(next, cell) - next.begin());
        return true;
      }
    }
    return false;
  }

  int cols_;
  Cells open_ = ~Cells{0};  ///< Without the two ends.
  Cells has_west_ = 0;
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
