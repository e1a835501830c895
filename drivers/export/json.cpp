#include <cmath>
#include <functional>

#include <statewalk/core/detail/names.hpp>

#include "export/json_stream.hpp"
#include "export/labels.hpp"
#include "export/node_values.hpp"

namespace statewalk::driver {
namespace {

namespace json = boost::json;

json::value number(double value) {
  if (!std::isfinite(value)) return nullptr;  // JSON has no such number.
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p62;
  return whole ? json::value(std::llround(value)) : json::value(value);
}

json::object node_of(const ExportContext& context, const Labels& labels, VertexId id) {
  const Diagram& graph = context.graph;
  const Diagram::Vertex& vertex = graph.vertices[id];
  json::object node{{"id", id},
                    {"label", labels.label(id)},
                    {"depth", vertex.depth},
                    {"start", vertex.start},
                    {"goal", vertex.goal},
                    {"on_solution", vertex.on_solution},
                    {"in_loop", vertex.in_loop},
                    {"unfinished", vertex.unfinished}};
  const bool on_board = context.graph.kind == GraphKind::board;
  if (const auto at = on_board ? vertex.cell : context.space.position(vertex.state)) {
    node["row"] = at->row + 1;
    node["column"] = at->col + 1;
  }
  if (on_board) node["exit"] = vertex.exit;
  if (context.graph.kind == GraphKind::search) {
    node["cut_by"] = vertex.cut_by.empty() ? json::value() : json::value(printable(vertex.cut_by));
    node["entered"] = vertex.entered;
    node["ghost"] = vertex.ghost;
  }
  if (labels.has_board()) {
    node["changes"] = labels.changes(id);
    if (const std::optional<VertexId> base = labels.base(id)) node["base"] = *base;
  }
  const auto unless_negative = [](Depth n) { return n < 0 ? json::value() : json::value(n); };
  if (!graph.expanded.empty()) node["expanded"] = unless_negative(graph.expanded[id]);
  if (!graph.to_goal.empty()) node["to_goal"] = unless_negative(graph.to_goal[id]);
  return node;
}

}  // namespace

json::object head_of(const ExportContext& context) {
  const Diagram& graph = context.graph;
  json::object head{{"problem", printable(context.puzzle)},
                    {"case", context.case_number},
                    {"kind", name_of(graph.kind)},
                    {"question", detail::name_of(context.question)},
                    {"status", detail::name_of(context.answer.status)},
                    {"answer", printable(context.answer.text)},
                    {"directed", true},
                    {"truncated", graph.truncated}};
  if (context.weight != 1) head["weight"] = context.weight;
  if (graph.stopped_by) head["stopped_by"] = detail::name_of(*graph.stopped_by);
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

void write_json(std::ostream& out, const ExportContext& context) {
  ObjectStream stream(out, head_of(context), false);
  const Labels labels(context);
  if (labels.has_board()) stream.array("board", labels.board(), std::identity{});
  std::vector<NodeValues> values;
  if (context.graph.kind == GraphKind::search)
    values = values_of_nodes(context.graph, context.space);
  stream.array("nodes", context.ids(), [&](VertexId id) {
    json::object node = node_of(context, labels, id);
    if (values.empty()) return node;
    node["g"] = number(values[id].g);
    if (values[id].h) node["h"] = number(*values[id].h);
    return node;
  });
  stream.array("edges", context.graph.edges, [&](const Diagram::Edge& edge) {
    return json::object{{"source", edge.from},
                        {"target", edge.to},
                        {"move", context.move(edge)},
                        {"cost", number(edge.cost)},
                        {"on_solution", edge.on_solution},
                        {"in_loop", edge.in_loop}};
  });
  stream.close();
}

}  // namespace statewalk::driver
