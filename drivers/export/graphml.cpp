// Boost's write_graphml would spell a bool as 1, which Java's readers take for false, and a double
// with six digits. Going round that takes more code than to write the few elements here.

#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "export/fields.hpp"
#include "json.hpp"

namespace statewalk::driver {
namespace {

std::string graphml_real(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

/// GraphML has no null and no list.
std::string graphml_text(const boost::json::value& value, Field::Type type) {
  switch (type) {
    case Field::Type::boolean:
      return value.as_bool() ? "true" : "false";
    case Field::Type::whole:
      return std::to_string(value.is_null() ? -1 : value.to_number<std::int64_t>());
    case Field::Type::real:
      return graphml_real(value.as_double());
    case Field::Type::text:
      return value.is_null() ? "" : printable(value.as_string().subview());
    case Field::Type::list:
      break;
  }
  return json_text(value);
}

/// The fields of the graph, of its nodes or of its edges, with the numbers of their keys.
struct KeyedFields {
  std::string_view owner;
  const std::vector<Field>& fields;
  std::size_t first_key;

  [[nodiscard]] std::size_t end_key() const { return first_key + fields.size(); }

  void declare(std::ostream& out) const {
    constexpr std::array types{"boolean", "long", "double", "string", "string"};  // By Field::Type.
    std::size_t key = first_key;
    for (const Field& field : fields) {
      out << R"(  <key id="key)" << key++ << R"(" for=")" << owner << R"(" attr.name=")"
          << field.name << R"(" attr.type=")" << types.at(static_cast<std::size_t>(field.type))
          << "\" />\n";
    }
  }

  void write(std::ostream& out, std::uint32_t place) const {
    std::size_t key = first_key;
    for (const Field& field : fields) {
      out << R"(      <data key="key)" << key++ << "\">"
          << boost::property_tree::xml_parser::encode_char_entities(
                 graphml_text(field.read(place), field.type))
          << "</data>\n";
    }
  }
};

}  // namespace

void write_graphml(std::ostream& out, const ExportContext& context) {
  const Diagram& graph = context.graph;
  Fields fields = fields_of(context);
  // Every node has every key, and only on a board is every node sure to have a position.
  std::erase_if(fields.of_nodes, [&](const Field& field) {
    return graph.kind != GraphKind::board && (field.name == "row" || field.name == "column");
  });
  using Value = boost::json::value;
  std::vector<Field> of_graph{
      {"title", Field::Type::text, [&](std::uint32_t) { return Value(context.title()); }},
      {"answer", Field::Type::text, [&](std::uint32_t) { return Value(context.answer.text); }},
      {"truncated", Field::Type::boolean, [&](std::uint32_t) { return Value(graph.truncated); }}};
  if (fields.board) {  // It is large, and read only once.
    of_graph.push_back({"board", Field::Type::list,
                        [&](std::uint32_t) { return Value(std::move(*fields.board)); }});
  }
  const KeyedFields whole{"graph", of_graph, 0};
  const KeyedFields nodes{"node", fields.of_nodes, whole.end_key()};
  const KeyedFields edges{"edge", fields.of_edges, nodes.end_key()};

  out << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n'
      << R"(<graphml xmlns="http://graphml.graphdrawing.org/xmlns")"
      << R"( xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance")"
      << R"( xsi:schemaLocation="http://graphml.graphdrawing.org/xmlns)"
      << R"( http://graphml.graphdrawing.org/xmlns/1.0/graphml.xsd">)" << '\n';
  for (const KeyedFields& each : {whole, nodes, edges}) each.declare(out);
  out << R"(  <graph id="G" edgedefault="directed" parse.nodeids="canonical")"
      << R"( parse.edgeids="canonical" parse.order="nodesfirst">)" << '\n';
  whole.write(out, 0);
  for (const VertexId id : context.ids()) {
    out << R"(    <node id="n)" << id << "\">\n";
    nodes.write(out, id);
    out << "    </node>\n";
  }
  for (std::uint32_t place = 0; place != graph.edges.size(); ++place) {
    out << R"(    <edge id="e)" << place << R"(" source="n)" << graph.edges[place].from
        << R"(" target="n)" << graph.edges[place].to << "\">\n";
    edges.write(out, place);
    out << "    </edge>\n";
  }
  out << "  </graph>\n</graphml>\n";
}

}  // namespace statewalk::driver
