#include "export/labels.hpp"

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
  }
  has_visits_ = can.visited;
}

std::optional<VertexId> Labels::base(VertexId vertex) const {
  const auto& vertices = context_.graph.vertices;
  const VertexId parent = context_.parents[vertex];
  const bool is_one_step = parent < vertex && vertices[parent].depth + 1 == vertices[vertex].depth;
  return context_.space.walk() && is_one_step ? std::optional(parent) : std::nullopt;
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
  const auto visited = [&](Cell at) { return text_of({board_[at], Tile::Look::visited}, space); };
  if (const std::optional<VertexId> before = base(vertex)) {
    const Cell left = *space.position(context_.graph.vertices[*before].state);
    changes.push_back(json::array{left.row + 1, left.col + 1, printable(visited(left))});
  } else if (has_visits_ && !(space.walk() && context_.graph.vertices[vertex].start)) {
    for (std::size_t place = 0; place != board_.size(); ++place) {
      const Cell at = board_.cell(place);
      if (at != head && space.visited(state, at)) add(at, visited(at));
    }
  }
  return changes;
}

}  // namespace statewalk::driver
