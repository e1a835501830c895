#include <cmath>
#include <functional>

#include <statewalk/core/detail/names.hpp>

#include "export/fields.hpp"
#include "export/json_stream.hpp"

namespace statewalk::driver {
namespace {

namespace json = boost::json;

json::value json_number(double value) {
  if (!std::isfinite(value)) return nullptr;  // JSON has no such number.
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p62;
  return whole ? json::value(std::llround(value)) : json::value(value);
}

json::object with_fields(json::object object, const std::vector<Field>& fields,
                         std::uint32_t place) {
  object.reserve(object.size() + fields.size());
  for (const Field& field : fields) {
    json::value value = field.read(place);
    if (value.is_null() && field.is_optional) continue;
    object[field.name] = value.is_double() ? json_number(value.get_double()) : std::move(value);
  }
  return object;
}

}  // namespace

json::object head_of(const ExportContext& context) {
  const Diagram& graph = context.graph;
  json::object head{
      {"problem", printable(context.puzzle)},
      {"case", context.case_number},
      {"kind", name_of(graph.kind)},
      {"question",
       context.space.abilities().game ? "best play" : detail::name_of(context.question)},
      {"status", detail::name_of(context.answer.status)},
      {"answer", printable(context.answer.text)},
      {"directed", true},
      {"truncated", graph.truncated}};
  if (context.given_title) head["title"] = printable(*context.given_title);
  if (context.weight != 1) head["weight"] = context.weight;
  if (graph.stopped_by) head["stopped_by"] = detail::name_of(*graph.stopped_by);
  if (context.answer.bound) head["bound"] = number_of(*context.answer.bound);
  if (context.answer.upper_bound) head["upper_bound"] = number_of(*context.answer.upper_bound);
  if (graph.search) {
    json::object cuts;
    for (const CutKind& cut : context.cuts()) cuts[printable(cut.pruner)] = cut.nodes;
    head["stats"] = {{"engine", graph.search->statistics.engine},
                     {"nodes", graph.search->statistics.nodes},
                     {"cuts", std::move(cuts)},
                     {"complete", !graph.search->stopped_by}};
  }
  return head;
}

void write_graph_json(std::ostream& out, const ExportContext& context) {
  ObjectStream stream(out, head_of(context), false);
  const Fields fields = fields_of(context);
  if (fields.board) stream.array("board", *fields.board, std::identity{});
  stream.array("nodes", context.ids(),
               [&](VertexId id) { return with_fields({{"id", id}}, fields.of_nodes, id); });
  std::uint32_t place = 0;
  stream.array("edges", context.graph.edges, [&](const Diagram::Edge& edge) {
    return with_fields({{"source", edge.from}, {"target", edge.to}}, fields.of_edges, place++);
  });
  stream.close();
}

}  // namespace statewalk::driver
