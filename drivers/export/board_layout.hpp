#pragma once

// Where the parts of a board graph lie, in points, whatever the format.

#include <cstdint>
#include <optional>
#include <set>

#include "export/slide.hpp"

namespace statewalk::driver {

/// The levels of a volume wrap into rows.
class BoardLayout {
 public:
  /// How a move gets from its first cell to its last.
  enum class Course : std::uint8_t {
    straight,  ///< As far as anything says.
    wraps,     ///< It leaves the board in the direction of its `way`, and comes in again.
    jumps,     ///< Not along the line between the two.
  };

  BoardLayout(const ExportContext& context, double cell_pitch);

  [[nodiscard]] int levels() const { return levels_; }
  [[nodiscard]] int level(grid::Cell at) const { return at.col / level_cols_; }
  // Of a cell's centre.
  [[nodiscard]] double x(grid::Cell at) const {
    return pitch * (level(at) % in_a_row_ * level_cols_ + at.col % level_cols_);
  }
  [[nodiscard]] double y(grid::Cell at) const {
    const int band = level(at) / in_a_row_;
    return pitch * (band * level_rows_ + at.row);
  }

  /// The first cell of each level that the graph has cells on; none unless the board is a volume.
  [[nodiscard]] std::set<grid::Cell> level_corners() const;
  [[nodiscard]] double level_width() const { return pitch * (level_cols_ - 1); }

  [[nodiscard]] bool is_wall(grid::Cell at) const;
  [[nodiscard]] bool changes_level(const Diagram::Edge& edge) const;
  /// The direction that a move is, or that it is named as.
  [[nodiscard]] std::optional<grid::Direction> way(const Diagram::Edge& edge) const;
  [[nodiscard]] Course course(const Diagram::Edge& edge) const;

  const double pitch;
  /// Of a truncated graph, only those beside its cells.
  std::set<grid::Cell> walls;
  // The rectangle round the graph's cells and those walls.
  double left = 0;
  double top = 0;
  Size size;

 private:
  void find_walls();
  void measure();
  [[nodiscard]] bool is_step(const Diagram::Edge& edge) const;
  [[nodiscard]] bool joins_opposite_sides(const Diagram::Edge& edge) const;

  const ExportContext& context_;
  const Diagram& graph_ = context_.graph;
  const grid::Grid<char>& board_ = *context_.space.board();
  int levels_ = context_.space.labelled_board().levels();
  int level_cols_ = (board_.cols() + 1) / levels_;
  int level_rows_ = board_.rows() + 1 + (pitch < 40 ? board_.rows() / 6 : 0);
  int in_a_row_;
  /// Whether every move is a step or joins opposite sides, as on a torus.
  bool seems_to_wrap_ = false;
};

}  // namespace statewalk::driver
