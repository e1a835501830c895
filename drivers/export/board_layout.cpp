#include "export/board_layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <statewalk/walk/walk.hpp>

namespace statewalk::driver {

using grid::Cell;

BoardLayout::BoardLayout(const ExportContext& context, double cell_pitch)
    : pitch(cell_pitch),
      context_(context),
      in_a_row_(
          static_cast<int>(Rows(levels_, {pitch * level_cols_, pitch * level_rows_}).length)) {
  find_walls();
  measure();
  const auto steps = [&](const Diagram::Edge& edge) { return is_step(edge); };
  seems_to_wrap_ = std::ranges::any_of(graph_.edges, steps) &&
                   std::ranges::all_of(graph_.edges, [&](const Diagram::Edge& edge) {
                     return is_step(edge) || joins_opposite_sides(edge);
                   });
}

void BoardLayout::find_walls() {
  const auto add = [&](Cell at) {
    const bool is_gap = (at.col + 1) % level_cols_ == 0;
    if (board_.contains(at) && is_wall(at) && !is_gap) walls.insert(at);
  };
  for (const Diagram::Vertex& vertex : graph_.vertices) {
    for (const grid::Direction step : grid::eight_ways) add(vertex.cell + step);
    // A wall that the puzzle can clear away and then stand on is also a cell of the graph, which is
    // drawn inside it.
    add(vertex.cell);
  }
  for (std::size_t place = 0; !graph_.truncated && place != board_.size(); ++place) {
    add(board_.cell(place));
  }
}

void BoardLayout::measure() {
  std::vector<Cell> cells(walls.begin(), walls.end());
  for (const Diagram::Vertex& vertex : graph_.vertices) cells.push_back(vertex.cell);
  if (cells.empty()) return;
  const auto across = std::ranges::minmax(cells, {}, [&](Cell at) { return x(at); });
  const auto down = std::ranges::minmax(cells, {}, [&](Cell at) { return y(at); });
  left = x(across.min) - pitch / 2;
  top = y(down.min) - pitch / 2;
  size = {x(across.max) + pitch / 2 - left, y(down.max) + pitch / 2 - top};
}

std::set<Cell> BoardLayout::level_corners() const {
  std::set<Cell> corners;
  if (levels_ == 1) return corners;
  for (const Diagram::Vertex& vertex : graph_.vertices)
    corners.insert({0, level(vertex.cell) * level_cols_});
  return corners;
}

bool BoardLayout::is_wall(Cell at) const {
  return context_.space.walls().find(board_[at]) != std::string_view::npos;
}

bool BoardLayout::changes_level(const Diagram::Edge& edge) const {
  return level(graph_.vertices[edge.from].cell) != level(graph_.vertices[edge.to].cell);
}

bool BoardLayout::is_step(const Diagram::Edge& edge) const {
  const Cell from = graph_.vertices[edge.from].cell;
  const Cell to = graph_.vertices[edge.to].cell;
  return std::abs(from.row - to.row) <= 1 && std::abs(from.col - to.col) <= 1;
}

bool BoardLayout::joins_opposite_sides(const Diagram::Edge& edge) const {
  const Cell from = graph_.vertices[edge.from].cell;
  const Cell to = graph_.vertices[edge.to].cell;
  return std::abs(from.row - to.row) == std::max(board_.rows() - 1, 2) ||
         std::abs(from.col - to.col) == std::max(board_.cols() - 1, 2);
}

std::optional<grid::Direction> BoardLayout::way(const Diagram::Edge& edge) const {
  if (edge.state == detail::stateless) return context_.space.walk()->neighbourhood[edge.choice];
  if (const auto given = context_.space.direction(edge.state, edge.choice)) return given;
  const std::string name = context_.move(edge);
  for (const grid::Direction named : grid::four_ways) {
    if (name == to_string(named)) return named;
  }
  return std::nullopt;
}

BoardLayout::Course BoardLayout::course(const Diagram::Edge& edge) const {
  const Cell from = graph_.vertices[edge.from].cell;
  const Cell to = graph_.vertices[edge.to].cell;
  if (from == to || changes_level(edge)) return Course::straight;
  const std::optional<grid::Direction> step = way(edge);
  if (!step || *step == grid::Direction{})
    return seems_to_wrap_ && !is_step(edge) ? Course::jumps : Course::straight;
  if (!board_.contains(from + *step)) return Course::wraps;
  const int rows = to.row - from.row;
  const int cols = to.col - from.col;
  const bool lies_ahead =
      rows * step->cols == cols * step->rows && rows * step->rows + cols * step->cols > 0;
  return lies_ahead ? Course::straight : Course::jumps;
}

}  // namespace statewalk::driver
