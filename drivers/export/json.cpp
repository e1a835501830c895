#include <cmath>

#include <statewalk/core/detail/names.hpp>

#include "export/json_stream.hpp"

namespace statewalk::driver {
namespace {

namespace json = boost::json;

json::value number(double value) {
  if (!std::isfinite(value)) return nullptr;  // JSON has no such number.
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p62;
  return whole ? json::value(std::llround(value)) : json::value(value);
}

json::object node_of(const ExportContext& context, const Diagram::Vertex& vertex, VertexId id) {
  json::object node{{"id", id},
                    {"label", context.label(vertex)},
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
  VertexId id = 0;
  stream.array("nodes", context.graph.vertices,
               [&](const Diagram::Vertex& vertex) { return node_of(context, vertex, id++); });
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
