#pragma once

// Flood fills for a problem that says only which cells are free and which steps exist.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include <statewalk/core/problem.hpp>
#include <statewalk/grid/grid.hpp>
#include <statewalk/prune/detail/throttle.hpp>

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
    seen_ = {board.rows(), board.cols()};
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
    return seen_.contains(at) && at != head_ && walk_.is_free(state_, at);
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
    std::vector<grid::Cell> edge;
    edge.reserve(seen_.size() + 1);
    edge.push_back(head_);
    for (std::size_t i = 0; i != edge.size() && !is_enough(); ++i) {
      if (edge[i] == target_) continue;
      for (const grid::Direction way : walk_.neighbourhood) {
        const grid::Cell to = edge[i] + way;
        if (!seen_.contains(to) || seen_[to] != 0) continue;
        seen_[to] = 1;
        if (is_free(to)) visit(edge.emplace_back(to));
      }
    }
    return is_enough();
  }

  const P& walk_;
  const StateOf<P>& state_;
  grid::Cell head_;
  std::optional<grid::Cell> target_;
  grid::Grid<std::uint8_t> seen_;
};

}  // namespace statewalk::detail
