#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "frame.hpp"

namespace statewalk::tiles {

/// The most tiles in a pattern. Its table has cells^tiles entries.
inline constexpr int most_tiles = 6;

/// How some tiles can lie and move in a frame where all other tiles are alike and move for free.
///
/// A position has two parts. Its layout is the cells that the tiles cover, with the part of the
/// rest that the blank is shut in. Its order says which tile is on the first of those cells, which
/// on the second, and so on. There are few of either, so a move is two look-ups.
struct Layouts {
  using Cells = std::array<std::uint8_t, most_tiles>;

  struct Move {
    std::uint32_t layout;   ///< Where it leads, shifted by `order_bits`.
    std::uint32_t reorder;  ///< Where its row of `reorders` begins.

    friend bool operator==(Move, Move) = default;
  };

  Layouts(const Frame& shape, int count);

  /// The position with the i-th tile on `cells[i]`.
  [[nodiscard]] std::uint32_t position(const std::vector<int>& cells, int blank) const;

  Frame frame;
  int tiles;
  unsigned order_bits = 0;
  std::vector<Cells> covered;             ///< By layout, ascending.
  std::vector<std::uint32_t> first_move;  ///< By layout, and one more.
  std::vector<Move> moves;
  std::vector<Cells> orders;            ///< The tile on each covered cell.
  std::vector<std::uint16_t> reorders;  ///< The new order, by kind of move and old order.
  std::array<std::uint32_t, most_tiles> weights{};  ///< Of each tile's cell in an entry.

 private:
  using Mask = std::uint32_t;

  [[nodiscard]] Mask region(Mask tile_cells, int blank) const;
  [[nodiscard]] std::uint32_t layout(Mask tile_cells, int blank) const;
  [[nodiscard]] std::uint32_t order(const Cells& tile_order) const;
  void list_orders();
  void list_moves(Mask tile_cells, Mask blank_cells);

  Mask west_edge_ = 0;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;  // By covered cells and region.
};

/// The abstraction that sees one group of tiles, and counts only their moves. Sliding is
/// reversible, so played backward it has the same rules.
class Pattern {
 public:
  using State = std::uint32_t;  // The layout, with the order in the low bits.
  using Transition = Layouts::Move;

  /// `homes` are the goal cells of the group's tiles.
  Pattern(std::shared_ptr<const Layouts> layouts, const std::vector<int>& homes)
      : layouts_(std::move(layouts)),
        goal_(layouts_->position(homes, layouts_->frame.home(0))),
        order_mask_((1U << layouts_->order_bits) - 1) {}

  [[nodiscard]] State initial() const { return goal_; }
  [[nodiscard]] bool is_goal(State state) const { return state == goal_; }
  void transitions(State state, auto&& offer) const {
    const std::uint32_t layout = state >> layouts_->order_bits;
    const Transition* end = layouts_->moves.data() + layouts_->first_move[layout + 1];
    for (auto* move = layouts_->moves.data() + layouts_->first_move[layout]; move != end; ++move) {
      offer(*move);
    }
  }
  [[nodiscard]] State apply(State state, Transition move) const {
    return move.layout | layouts_->reorders[move.reorder + (state & order_mask_)];
  }

  static std::uint64_t rank(State state) { return state; }
  [[nodiscard]] std::uint64_t rank_count() const {
    return layouts_->covered.size() << layouts_->order_bits;
  }

  /// The state's index in the table: a number with one digit for each tile, which is the tile's
  /// cell. Moving a tile one way thus changes it by a constant. The blank is not part of the index,
  /// and indices that put two tiles on one cell are unused.
  [[nodiscard]] std::uint64_t entry(State state) const {
    const Layouts::Cells& cells = layouts_->covered[state >> layouts_->order_bits];
    const Layouts::Cells& order = layouts_->orders[state & order_mask_];
    std::uint32_t sum = 0;
    for (int i = 0; i != most_tiles; ++i) sum += cells[i] * layouts_->weights[order[i]];
    return sum;
  }
  [[nodiscard]] std::uint64_t entry_count() const {
    return std::uint64_t{layouts_->weights[layouts_->tiles - 1]} * layouts_->frame.cells();
  }

 private:
  std::shared_ptr<const Layouts> layouts_;
  State goal_;
  std::uint32_t order_mask_;
};

}  // namespace statewalk::tiles
