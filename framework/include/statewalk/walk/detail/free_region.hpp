#pragma once

// Flood fills for a problem that says only which cells are free and which steps exist.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>

#include <statewalk/core/problem.hpp>
#include <statewalk/prune/detail/throttle.hpp>
#include <statewalk/walk/detail/flood.hpp>

namespace statewalk::detail {

template <class P>
concept HasNeighbourhood = requires(const P& walk) {
  { *std::begin(walk.neighbourhood) } -> std::convertible_to<grid::Direction>;
};

template <class P>
concept Floodable =
    HasNeighbourhood<P> && requires(const P& walk, const StateOf<P>& state, grid::Cell at) {
      { walk.head(state) } -> std::convertible_to<grid::Cell>;
      { walk.is_free(state, at) } -> std::convertible_to<bool>;
      { walk.board().contains(at) } -> std::convertible_to<bool>;
    };

/// A problem that floods by itself, and knows what that costs.
template <class P>
concept HasFloodPrice = requires(const P& walk, const StateOf<P>& state, StepsLeft left) {
  { walk.flood_price(state, left) } -> std::same_as<Price>;
};

/// Makes a pruner that floods a ThrottledPruner, wherever the price of a flood is known.
struct FloodingPruner {
  template <class P>
    requires HasFloodPrice<P> || Floodable<P>
  static Price price(const P& walk, const StateOf<P>& state, StepsLeft left) {
    if constexpr (HasFloodPrice<P>) {
      return walk.flood_price(state, left);
    } else {
      return {static_cast<std::int64_t>(walk.board().size() / 4)};
    }
  }
};

/// The free cells around one state of a Floodable problem.
template <class P>
class FreeRegion {
  static_assert(Floodable<P>,
                "grid::Reachable and grid::DeadEnds need `Cell head(const State&) const`, `bool "
                "is_free(const State&, Cell) const`, `board() const` and a member `neighbourhood`, "
                "such as `static constexpr auto neighbourhood = grid::four_ways;`");

 public:
  FreeRegion(const P& walk, const StateOf<P>& state)
      : walk_(walk), state_(state), head_(walk.head(state)) {
    const auto& board = walk.board();
    rows_ = board.rows();
    cols_ = board.cols();
    if constexpr (requires { target_ = walk.target(); }) target_ = walk.target();
  }

  /// Whether a flood from the head finds the target, if there is one, and `least` cells.
  bool reaches(Depth least) {
    bool found = !target_ || head_ == target_;
    return flood([&] { return found && least <= 0; },
                 [&](grid::Cell at) {
                   --least;
                   found = found || at == target_;
                 });
  }

  /// Whether a flood finds `least` cells that the walk can pass through or end on.
  bool has_passable(Depth least) {
    if (!target_) --least;  // Any one dead end may be the last cell.
    return flood([&] { return least <= 0; },
                 [&](grid::Cell at) { least -= at == target_ || can_pass(at) ? 1 : 0; });
  }

 private:
  [[nodiscard]] bool is_free(grid::Cell at) const {
    return at.row >= 0 && at.row < rows_ && at.col >= 0 && at.col < cols_ && at != head_ &&
           walk_.is_free(state_, at);
  }

  /// Whether the walk can enter `at` from one cell and leave for another.
  [[nodiscard]] bool can_pass(grid::Cell at) const {
    for (const grid::Direction out : walk_.neighbourhood) {
      if (!is_free(at + out)) continue;
      for (const grid::Direction in : walk_.neighbourhood) {
        if (in != -out && (at - in == head_ || is_free(at - in))) return true;
      }
    }
    return false;
  }

  /// Calls `visit` for each free cell in reach, until `is_enough()`, which it returns.
  bool flood(const auto& is_enough, const auto& visit) {
    if (is_enough()) return true;
    detail::flood(
        rows_, cols_, head_, walk_.neighbourhood,
        [&](grid::Cell from, std::size_t /*way*/, grid::Cell to) {
          return from != target_ && is_free(to);
        },
        [&](grid::Cell /*from*/, grid::Cell to) {
          visit(to);
          return !is_enough();
        });
    return is_enough();
  }

  const P& walk_;
  const StateOf<P>& state_;
  grid::Cell head_;
  std::optional<grid::Cell> target_;
  int rows_ = 0;
  int cols_ = 0;
};

}  // namespace statewalk::detail
