#include "export/labels.hpp"

#include <algorithm>
#include <set>

namespace statewalk::driver {
namespace {

namespace json = boost::json;
using grid::Cell;

constexpr Crop whole_label{.largest_whole = 4096};

}  // namespace

Labels::Labels(const ExportContext& context) : context_(context) {
  const Diagram& graph = context.graph;
  const detail::Space& space = context.space;
  if (graph.kind == GraphKind::board || graph.vertices.empty()) return;
  board_ = space.draw(graph.vertices.front().state).cells;
  const detail::Abilities can = space.abilities();
  const bool is_on_board = board_.size() == 0 && space.board() && can.position && !can.draw;
  if ((is_on_board ? space.board()->size() : board_.size()) <= whole_label.largest_whole) {
    board_ = {};
    return;
  }
  if (!is_on_board) return;

  detail::require_memory(context.budget, space.board()->size() * 2 * sizeof(std::string));
  board_ = {space.board()->rows(), space.board()->cols()};
  for (std::size_t place = 0; place != board_.size(); ++place) {
    board_[board_.cell(place)] = space.labelled_board().label(board_.cell(place));
    if (can.visited && !space.walk()) visitable_.push_back(board_.cell(place));
  }
  if (space.walk()) {  // It has visited only where an earlier state had its head.
    std::set<Cell> heads;
    for (const Diagram::Vertex& vertex : graph.vertices)
      heads.insert(*space.position(vertex.state));
    if (graph.kind == GraphKind::solution && graph.truncated) {
      for (std::size_t place = 0; place != board_.size(); ++place) heads.insert(board_.cell(place));
    }
    visitable_.assign(heads.begin(), heads.end());
  }
}

std::string Labels::label(VertexId vertex) const {
  if (context_.graph.kind != GraphKind::board) {
    return printable(text_of(context_.scene(vertex, whole_label), context_.space));
  }
  context_.look_at_limits();
  return printable(context_.space.labelled_board().label(context_.graph.vertices[vertex].cell));
}

json::array Labels::board() const {
  json::array rows;
  for (int row = 0; row != board_.rows(); ++row) {
    context_.look_at_limits();
    json::array& labels = rows.emplace_back(nullptr).emplace_array();
    labels.reserve(board_.cols());
    for (int col = 0; col != board_.cols(); ++col)
      labels.emplace_back(printable(board_[{row, col}]));
  }
  return rows;
}

json::array Labels::changes(VertexId vertex) const {
  context_.look_at_limits();
  const detail::Space& space = context_.space;
  const detail::StateId state = context_.graph.vertices[vertex].state;
  json::array changes;
  const auto add = [&](Cell at, const std::string& label) {
    if (board_.contains(at) && board_[at] == label) return;
    changes.push_back(json::array{at.row + 1, at.col + 1, printable(label)});
  };
  const grid::Grid<std::string> drawing = space.draw(state).cells;
  for (std::size_t place = 0; place != drawing.size(); ++place) {
    add(drawing.cell(place), drawing[drawing.cell(place)]);
  }
  if (drawing.size() != 0) return changes;
  const std::optional<Cell> head = space.position(state);
  if (head && board_.contains(*head)) add(*head, text_of({board_[*head], Tile::Look::head}, space));
  for (const Cell at : visitable_) {
    if (at != head && space.visited(state, at)) {
      add(at, text_of({board_[at], Tile::Look::visited}, space));
    }
  }
  return changes;
}

}  // namespace statewalk::driver
