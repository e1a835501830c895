#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <ostream>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/make_shared.hpp>
#include <boost/property_map/dynamic_property_map.hpp>

#include "export/context.hpp"
#include "export/labels.hpp"
#include "export/node_values.hpp"
#include "json.hpp"

namespace statewalk::driver {
namespace {

/// A diagram's vertices and edges without their attributes. Each edge holds its index in
/// Diagram::edges.
using Shape = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                    std::size_t>;

// Boost would stream these: a bool as 1, which Java's readers take for false, and a double with six
// digits.
std::string spelt(bool value) { return value ? "true" : "false"; }
std::string spelt(long value) { return std::to_string(value); }
std::string spelt(const std::string& value) { return printable(value); }
std::string spelt(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

template <class Key, class Value>
class Column final : public boost::dynamic_property_map {
 public:
  explicit Column(std::function<Value(Key)> read) : read_(std::move(read)) {}

  boost::any get(const boost::any& at) override { return read_(boost::any_cast<Key>(at)); }
  std::string get_string(const boost::any& at) override {
    return spelt(read_(boost::any_cast<Key>(at)));
  }
  void put(const boost::any& /*at*/, const boost::any& /*value*/) override {
    throw boost::dynamic_const_put_error();
  }
  [[nodiscard]] const std::type_info& key() const override { return typeid(Key); }
  [[nodiscard]] const std::type_info& value() const override { return typeid(Value); }

 private:
  std::function<Value(Key)> read_;
};

/// Properties that are worked out as they are written.
class Columns {
 public:
  Columns(const Diagram& graph, const Shape& shape) : graph_(graph), shape_(shape) {}

  void of_graph(const std::string& name, const auto& value) {
    add<Shape*>(name, [value](Shape*) { return value; });
  }
  void of_id(const std::string& name, auto read) {
    add<Shape::vertex_descriptor>(
        name, [read](std::size_t at) { return read(static_cast<VertexId>(at)); });
  }
  void of_vertex(const std::string& name, auto read) {
    of_id(name, [this, read](VertexId at) { return std::invoke(read, graph_.vertices[at]); });
  }
  void of_edge(const std::string& name, auto read) {
    add<Shape::edge_descriptor>(name, [this, read](Shape::edge_descriptor edge) {
      return std::invoke(read, graph_.edges[shape_[edge]]);
    });
  }

  boost::dynamic_properties properties;

 private:
  template <class Key>
  void add(const std::string& name, const auto& read) {
    properties.insert(name, boost::make_shared<Column<Key, decltype(read(Key{}))>>(read));
  }

  const Diagram& graph_;
  const Shape& shape_;
};

}  // namespace

void write_graphml(std::ostream& out, const ExportContext& context) {
  using Vertex = Diagram::Vertex;
  using Edge = Diagram::Edge;
  const Diagram& graph = context.graph;
  Shape shape(graph.vertices.size());
  for (std::size_t i = 0; i != graph.edges.size(); ++i) {
    add_edge(graph.edges[i].from, graph.edges[i].to, i, shape);
  }

  Columns columns(graph, shape);
  columns.of_graph("title", context.title());
  columns.of_graph("answer", context.answer.text);
  columns.of_graph("truncated", graph.truncated);
  const Labels labels(context);
  columns.of_id("label", [&](VertexId id) { return labels.label(id); });
  if (labels.has_board()) {
    columns.of_graph("board", json_text(labels.board()));
    columns.of_id("changes", [&](VertexId id) { return json_text(labels.changes(id)); });
    columns.of_id("base", [&](VertexId id) {
      const std::optional<VertexId> base = labels.base(id);
      return base ? static_cast<long>(*base) : -1L;
    });
  }
  if (!graph.expanded.empty()) {
    columns.of_id("expanded", [&](VertexId id) { return static_cast<long>(graph.expanded[id]); });
  }
  if (!graph.to_goal.empty()) {
    columns.of_id("to_goal", [&](VertexId id) { return static_cast<long>(graph.to_goal[id]); });
  }
  std::vector<NodeValues> values;
  columns.of_vertex("depth", [](const Vertex& vertex) { return static_cast<long>(vertex.depth); });
  columns.of_vertex("start", &Vertex::start);
  columns.of_vertex("goal", &Vertex::goal);
  columns.of_vertex("on_solution", &Vertex::on_solution);
  columns.of_vertex("in_loop", &Vertex::in_loop);
  columns.of_vertex("unfinished", &Vertex::unfinished);
  if (graph.kind == GraphKind::search) {
    columns.of_vertex("cut_by", [](const Vertex& vertex) { return std::string(vertex.cut_by); });
    columns.of_vertex("entered", &Vertex::entered);
    columns.of_vertex("ghost", &Vertex::ghost);
    values = values_of_nodes(graph, context.space);
    columns.of_id("g", [&](VertexId id) { return values[id].g; });
    if (context.space.abilities().heuristic) {
      columns.of_id("h", [&](VertexId id) { return *values[id].h; });
    }
  } else if (graph.kind == GraphKind::board) {
    columns.of_vertex("row", [](const Vertex& vertex) { return vertex.cell.row + 1L; });
    columns.of_vertex("column", [](const Vertex& vertex) { return vertex.cell.col + 1L; });
    columns.of_vertex("exit", &Vertex::exit);
  }
  columns.of_edge("move", [&](const Edge& edge) { return context.move(edge); });
  if (std::ranges::all_of(graph.edges, [](const Edge& e) {
        return e.cost == std::floor(e.cost) && std::abs(e.cost) < 0x1p63;
      })) {
    columns.of_edge("cost", [](const Edge& edge) { return std::lround(edge.cost); });
  } else {
    columns.of_edge("cost", &Edge::cost);
  }
  columns.of_edge("on_solution", &Edge::on_solution);
  columns.of_edge("in_loop", &Edge::in_loop);
  boost::write_graphml(out, shape, columns.properties, true);
}

}  // namespace statewalk::driver
