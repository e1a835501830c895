#include "export/fields.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include <statewalk/core/detail/names.hpp>

namespace statewalk::driver {
namespace {

namespace json = boost::json;
using grid::Cell;

constexpr Crop whole_label{.largest_whole = 4096};

/// The states of a graph as text for the data formats, with nothing lost. A label has the whole
/// board, unless that is large: then it has a part, and `changes` says how the state differs from
/// the `board`, which is written once, or from its `base`.
class StateLabels {
 public:
  explicit StateLabels(const ExportContext& context);

  [[nodiscard]] std::string label(VertexId vertex) const;
  [[nodiscard]] bool has_board() const { return board_.size() != 0; }
  /// Rows of labels.
  [[nodiscard]] json::array board() const;
  /// For a walk, whose visited cells would grow with every step: the vertex one step before.
  [[nodiscard]] std::optional<VertexId> base(VertexId vertex) const;
  /// A row, a column and a label for each cell that differs. They are counted from 1.
  [[nodiscard]] json::array changes(VertexId vertex) const;

 private:
  const ExportContext& context_;
  grid::Grid<std::string> board_;
  bool has_visits_ = false;  // Whether the problem marks visited cells in place of drawing.
};

StateLabels::StateLabels(const ExportContext& context) : context_(context) {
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

std::optional<VertexId> StateLabels::base(VertexId vertex) const {
  const auto& vertices = context_.graph.vertices;
  const VertexId parent = context_.parents[vertex];
  const bool is_one_step = parent < vertex && vertices[parent].depth + 1 == vertices[vertex].depth;
  return context_.space.walk() && is_one_step ? std::optional(parent) : std::nullopt;
}

std::string StateLabels::label(VertexId vertex) const {
  if (context_.graph.kind != GraphKind::board) {
    return printable(text_of(context_.scene(vertex, whole_label), context_.space));
  }
  context_.look_at_limits();
  return printable(context_.space.labelled_board().label(context_.graph.vertices[vertex].cell));
}

json::array StateLabels::board() const {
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

json::array StateLabels::changes(VertexId vertex) const {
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

using FieldType = Field::Type;

json::value null_if_negative(Depth number) {
  return number < 0 ? json::value() : json::value(number);
}

std::vector<Field> node_fields(const ExportContext& context,
                               const std::shared_ptr<const StateLabels>& labels) {
  using Vertex = Diagram::Vertex;
  const Diagram& graph = context.graph;
  const auto flag = [&](std::string_view name, bool Vertex::* member) -> Field {
    return {name, FieldType::boolean,
            [&graph, member](VertexId id) { return json::value(graph.vertices[id].*member); }};
  };
  const auto coordinate = [&](std::string_view name, int Cell::* member) -> Field {
    const auto read = [&context, member](VertexId id) {
      const std::optional<Cell> at = context.position(id);
      return at ? json::value(*at.*member + 1) : json::value();
    };
    return {name, FieldType::whole, read, true};
  };
  const auto by_vertex = [](std::string_view name, const std::vector<Depth>& numbers) -> Field {
    return {name, FieldType::whole,
            [&numbers](VertexId id) { return null_if_negative(numbers[id]); }};
  };

  std::vector<Field> fields{
      {"label", FieldType::text, [labels](VertexId id) { return json::value(labels->label(id)); }},
      {"depth", FieldType::whole,
       [&graph](VertexId id) { return json::value(graph.vertices[id].depth); }},
      flag("start", &Vertex::start),
      flag("goal", &Vertex::goal),
      flag("on_solution", &Vertex::on_solution),
      flag("in_loop", &Vertex::in_loop),
      flag("unfinished", &Vertex::unfinished),
      coordinate("row", &Cell::row),
      coordinate("column", &Cell::col)};
  if (graph.kind == GraphKind::board) fields.push_back(flag("exit", &Vertex::exit));
  if (graph.kind == GraphKind::search) {
    const auto cut_by = [&graph](VertexId id) {
      const std::string_view pruner = graph.vertices[id].cut_by;
      return pruner.empty() ? json::value() : json::value(printable(pruner));
    };
    fields.push_back({"cut_by", FieldType::text, cut_by});
    fields.push_back(flag("entered", &Vertex::entered));
    fields.push_back(flag("ghost", &Vertex::ghost));
  }
  if (labels->has_board()) {
    const auto base = [labels](VertexId id) {
      const std::optional<VertexId> before = labels->base(id);
      return before ? json::value(*before) : json::value();
    };
    fields.push_back({"changes", FieldType::list,
                      [labels](VertexId id) { return json::value(labels->changes(id)); }});
    fields.push_back({"base", FieldType::whole, base, true});
  }
  if (context.answer.verdict) {
    fields.push_back({"verdict", FieldType::text, [&context](VertexId id) {
                        return json::value(detail::name_of(context.value(id).verdict));
                      }});
    fields.push_back({"moves", FieldType::whole,
                      [&context](VertexId id) { return json::value(context.value(id).moves); }});
  }
  if (!graph.expanded.empty()) fields.push_back(by_vertex("expanded", graph.expanded));
  if (!graph.to_goal.empty()) fields.push_back(by_vertex("to_goal", graph.to_goal));
  if (graph.kind == GraphKind::search) {
    const auto values = std::make_shared<const std::vector<NodeValues>>(context.node_values());
    fields.push_back(
        {"g", FieldType::real, [values](VertexId id) { return json::value((*values)[id].g); }});
    if (context.space.abilities().heuristic) {
      fields.push_back(
          {"h", FieldType::real, [values](VertexId id) { return json::value(*(*values)[id].h); }});
    }
  }
  return fields;
}

std::vector<Field> edge_fields(const ExportContext& context) {
  const auto& edges = context.graph.edges;
  const bool has_whole_costs = std::ranges::all_of(edges, [](const Diagram::Edge& edge) {
    return edge.cost == std::floor(edge.cost) && std::abs(edge.cost) < 0x1p63;
  });
  return {{"move", FieldType::text,
           [&](std::uint32_t at) { return json::value(context.move(edges[at])); }},
          {"cost", has_whole_costs ? FieldType::whole : FieldType::real,
           [&](std::uint32_t at) { return json::value(edges[at].cost); }},
          {"on_solution", FieldType::boolean,
           [&](std::uint32_t at) { return json::value(edges[at].on_solution); }},
          {"in_loop", FieldType::boolean,
           [&](std::uint32_t at) { return json::value(edges[at].in_loop); }}};
}

}  // namespace

Fields fields_of(const ExportContext& context) {
  const auto labels = std::make_shared<const StateLabels>(context);
  return {node_fields(context, labels), edge_fields(context),
          labels->has_board() ? std::optional(labels->board()) : std::nullopt};
}

}  // namespace statewalk::driver
