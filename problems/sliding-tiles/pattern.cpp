#include "pattern.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace statewalk::tiles {
namespace {

/// The next greater number with as many bits set.
std::uint32_t next_subset(std::uint32_t set) {
  const std::uint32_t carried = set + (set & -set);
  return carried | (set ^ carried) >> 2U >> std::countr_zero(set);
}

/// How many cells of `set` come before `cell`.
int place_in(std::uint32_t set, int cell) { return std::popcount(set & ((1U << cell) - 1)); }

std::uint64_t key_of(std::uint32_t tile_cells, std::uint32_t blank_cells) {
  return std::uint64_t{tile_cells} << 32U | blank_cells;
}

}  // namespace

Layouts::Layouts(const Frame& shape, int count) : frame(shape), tiles(count) {
  for (int row = 0; row != frame.rows; ++row) west_edge_ |= 1U << row * frame.cols;
  for (int i = 0; i != tiles; ++i) weights[i] = i == 0 ? 1 : weights[i - 1] * frame.cells();
  list_orders();

  const Mask all = (1U << frame.cells()) - 1;
  std::vector<std::pair<Mask, Mask>> layouts;
  for (Mask set = (1U << tiles) - 1; set <= all; set = next_subset(set)) {
    for (Mask rest = all & ~set; rest != 0; rest &= ~layouts.back().second) {
      layouts.emplace_back(set, region(set, std::countr_zero(rest)));
      numbers_.emplace(key_of(set, layouts.back().second), layouts.size() - 1);
    }
  }
  first_move.push_back(0);
  for (const auto& [tile_cells, blank_cells] : layouts) list_moves(tile_cells, blank_cells);
}

std::uint32_t Layouts::position(const std::vector<int>& cells, int blank) const {
  Mask set = 0;
  for (const int cell : cells) set |= 1U << cell;
  Cells tile_order{};
  for (int i = 0; i != tiles; ++i)
    tile_order[place_in(set, cells[i])] = static_cast<std::uint8_t>(i);
  return layout(set, blank) | order(tile_order);
}

/// The cells that the blank can get to without moving one of the tiles.
Layouts::Mask Layouts::region(Mask tile_cells, int blank) const {
  const Mask open = ((1U << frame.cells()) - 1) & ~tile_cells;
  Mask reached = 1U << blank;
  for (Mask before = 0; reached != before;) {
    before = reached;
    const Mask sideways = (before << 1U & ~west_edge_) | (before & ~west_edge_) >> 1U;
    reached |= (sideways | before << frame.cols | before >> frame.cols) & open;
  }
  return reached;
}

std::uint32_t Layouts::layout(Mask tile_cells, int blank) const {
  return numbers_.at(key_of(tile_cells, region(tile_cells, blank))) << order_bits;
}

std::uint32_t Layouts::order(const Cells& tile_order) const {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(orders, tile_order) - orders.begin());
}

/// Fills `orders` and `reorders`. A move takes one tile out of the order and inserts it at another
/// index, so `reorders` has a row for each pair of old and new index.
void Layouts::list_orders() {
  Cells next{};
  std::iota(next.begin(), next.begin() + tiles, std::uint8_t{0});
  do {
    orders.push_back(next);
  } while (std::next_permutation(next.begin(), next.begin() + tiles));
  while (orders.size() > std::size_t{1} << order_bits) ++order_bits;

  for (int from = 0; from != tiles; ++from) {
    for (int to = 0; to != tiles; ++to) {
      for (Cells changed : orders) {
        for (int at = from; at < to; ++at) std::swap(changed[at], changed[at + 1]);
        for (int at = from; at > to; --at) std::swap(changed[at], changed[at - 1]);
        reorders.push_back(static_cast<std::uint16_t>(order(changed)));
      }
    }
  }
}

void Layouts::list_moves(Mask tile_cells, Mask blank_cells) {
  Cells& cells = covered.emplace_back();
  Mask rest = tile_cells;
  for (int place = 0; place != tiles; ++place, rest &= rest - 1) {
    const int from = std::countr_zero(rest);
    cells[place] = static_cast<std::uint8_t>(from);
    for (const Slide slide : slides) {
      const int to = frame.beside(from, slide);
      if ((blank_cells >> to & 1U) == 0) continue;
      const Mask after = tile_cells ^ 1U << from ^ 1U << to;
      const std::size_t row = place * tiles + place_in(after, to);
      moves.push_back({layout(after, from), static_cast<std::uint32_t>(row * orders.size())});
    }
  }
  first_move.push_back(static_cast<std::uint32_t>(moves.size()));
}

}  // namespace statewalk::tiles
