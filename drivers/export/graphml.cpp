#include <algorithm>
#include <cmath>
#include <ostream>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "export/context.hpp"

namespace statewalk::driver {
namespace {

/// A diagram's vertices and edges without their attributes. Each edge holds its index in
/// Diagram::edges.
using Shape = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                    std::size_t>;

/// Properties that are worked out as they are written.
class Columns {
 public:
  Columns(const Diagram& graph, const Shape& shape) : graph_(graph), shape_(shape) {}

  void of_graph(const std::string& name, const auto& value) {
    add<Shape*>(name, [value](Shape*) { return value; });
  }
  void of_vertex(const std::string& name, auto read) {
    add<Shape::vertex_descriptor>(
        name, [this, read](std::size_t at) { return std::invoke(read, graph_.vertices[at]); });
  }
  void of_edge(const std::string& name, auto read) {
    add<Shape::edge_descriptor>(name, [this, read](Shape::edge_descriptor edge) {
      return std::invoke(read, graph_.edges[shape_[edge]]);
    });
  }

  boost::dynamic_properties properties;

 private:
  /// Through std::function, so that Boost's adaptor is compiled once a type and not once a column.
  template <class Key>
  void add(const std::string& name, const auto& read) {
    using Read = std::function<decltype(read(Key{}))(Key)>;
    properties.property(name, boost::make_function_property_map<Key>(Read(read)));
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
  columns.of_graph("title", printable(context.title()));
  columns.of_graph("answer", printable(context.answer.text));
  columns.of_graph("truncated", graph.truncated);
  columns.of_vertex("label", [&](const Vertex& vertex) { return context.label(vertex); });
  columns.of_vertex("depth", [](const Vertex& vertex) { return static_cast<long>(vertex.depth); });
  columns.of_vertex("start", &Vertex::start);
  columns.of_vertex("goal", &Vertex::goal);
  columns.of_vertex("on_solution", &Vertex::on_solution);
  columns.of_vertex("in_loop", &Vertex::in_loop);
  columns.of_vertex("unfinished", &Vertex::unfinished);
  if (graph.kind == GraphKind::search) {
    columns.of_vertex("cut_by", [](const Vertex& vertex) { return printable(vertex.cut_by); });
    columns.of_vertex("entered", &Vertex::entered);
    columns.of_vertex("ghost", &Vertex::ghost);
  } else if (graph.kind == GraphKind::board) {
    columns.of_vertex("row", [](const Vertex& vertex) { return vertex.cell.row + 1L; });
    columns.of_vertex("column", [](const Vertex& vertex) { return vertex.cell.col + 1L; });
    columns.of_vertex("exit", &Vertex::exit);
  }
  columns.of_edge("move", [&](const Edge& edge) { return context.move(edge); });
  // Boost writes six digits of a double, which would round large whole costs.
  if (std::ranges::all_of(graph.edges,
                          [](const Edge& e) { return e.cost == std::floor(e.cost); })) {
    columns.of_edge("cost", [](const Edge& edge) { return std::lround(edge.cost); });
  } else {
    columns.of_edge("cost", &Edge::cost);
  }
  columns.of_edge("on_solution", &Edge::on_solution);
  columns.of_edge("in_loop", &Edge::in_loop);
  boost::write_graphml(out, shape, columns.properties, true);
}

}  // namespace statewalk::driver
