#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::driver {

/// A rectangle of cells.
struct Window {
  grid::Cell corner;
  int rows;
  int cols;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rows) * cols; }
};

/// Which part of a board the picture of a state shows.
struct Crop {
  std::size_t largest_whole = 600;  ///< In cells.
  std::optional<Window> common{};   ///< For every state. Without it, each has its own window.
  /// Whether the cells are at odd rows and columns, with only walls and floor between them.
  bool has_thin_walls = false;

  /// The window on a board of the given size, for a state that is best seen at `focus`.
  [[nodiscard]] Window window(int rows, int cols, grid::Cell focus) const;
};

/// The crop that shows all that differs between `states`, if that is not too much.
/// `look_at_limits` is called for each.
Crop crop_for(const detail::Space& space, std::span<const detail::StateId> states,
              const std::function<void()>& look_at_limits);

}  // namespace statewalk::driver
