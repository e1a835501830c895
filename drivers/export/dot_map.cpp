// A whole state space in DOT: a point a state, laid out by sfdp.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <ostream>
#include <utility>

#include "export/dot_heading.hpp"
#include "export/dot_writers.hpp"

namespace statewalk::driver::dot {
namespace {

/// From near to far. Green is left to the solution, and grey to dead states.
constexpr std::array<unsigned, 5> distance_colours{0xf6c90e, 0xf2792b, 0xd02f6b, 0x7b2fa3,
                                                   0x1d2b8f};
constexpr std::string_view dead = "#b8bec8";

bool counts_from_start(const Diagram& graph) {
  return graph.truncated || !has_other_than_goals(graph);
}

Legend legend_of(const Diagram& graph, const colour::Scale& scale) {
  const auto any = [&](auto has) { return std::ranges::any_of(graph.vertices, has); };
  Legend legend{{key("#0284c7", "◆", "start")}};
  if (any(&Diagram::Vertex::goal) && has_other_than_goals(graph))
    legend.keys.push_back(key(colour::text, "○", "goal"));
  const auto dead_states = static_cast<std::size_t>(std::ranges::count(graph.to_goal, -1));
  if (dead_states != 0) {
    legend.keys.push_back(key(dead, "●",
                              detail::counted(dead_states, "dead state") +
                                  (any(&Diagram::Vertex::at_bound) ? ": no goal within the bound"
                                                                   : ": no way to a goal")));
  }
  if (dead_states != graph.vertices.size()) {
    legend.table = scale_legend(
        scale, counts_from_start(graph) ? "steps from the start: 0" : "steps to a goal: 0",
        std::to_string(scale.last) + (graph.truncated ? " or more" : ""));
  }
  return legend;
}

}  // namespace

void write_map(std::ostream& out, const ExportContext& context) {
  const Diagram& graph = context.graph;
  const bool marks_goals = has_other_than_goals(graph);
  const auto distance = [&, from_start = counts_from_start(graph)](VertexId id) {
    return from_start ? graph.vertices[id].depth : graph.to_goal[id];
  };
  colour::Scale scale{distance_colours, 0};
  Depth deepest = 0;
  for (const VertexId id : context.ids()) {
    deepest = std::max(deepest, graph.vertices[id].depth);
    // The solution may run far past the rest, which would then all have one colour.
    if (graph.truncated && graph.vertices[id].on_solution) continue;
    scale.last = std::max<long>(scale.last, distance(id));
  }
  const double root_of_size = std::sqrt(static_cast<double>(graph.vertices.size() + 1));
  const double points = std::clamp(330 / root_of_size, 3.0, 24.0);
  const auto width = [](double in_points) { return " width=" + number(in_points / 72); };

  write_opening(out, context, slide, legend_of(graph, scale));
  // The spring is short enough for the layout to be smaller than `size`, and `fill` stretches it to
  // that. The points and the heading keep their sizes.
  const double springs_across = 2 * static_cast<double>(deepest + 1) + 0.3 * root_of_size;
  out << "graph [layout=sfdp overlap=true ratio=fill outputorder=edgesfirst splines=line"
      << attribute("K", number(6 / springs_across))
      << attribute("size", number(slide.width / 72) + ',' + number((slide.height + 130) / 72))
      << "];\n"
      << R"(node [shape=circle style=filled fixedsize=true penwidth=0 label="")" << width(points)
      << "];\n"
      << "edge [dir=none" << attribute("color", "#7c8aa090") << " penwidth=" << number(points / 10)
      << "];\n";

  // GraphViz draws in the order written, so what matters most comes last.
  std::vector<VertexId> order(context.ids().begin(), context.ids().end());
  std::ranges::stable_sort(order, {}, [&](VertexId id) {
    const Diagram::Vertex& vertex = graph.vertices[id];
    return std::array{vertex.start, vertex.on_solution, vertex.goal, distance(id) >= 0};
  });
  for (const VertexId id : order) {
    context.look_at_limits();
    const Diagram::Vertex& vertex = graph.vertices[id];
    out << id << " ["
        << attribute("fillcolor", distance(id) < 0
                                      ? std::string(dead)
                                      : scale(std::min<long>(distance(id), scale.last)));
    if (vertex.start) {
      out << R"( shape=diamond fillcolor="#0284c7" color=white penwidth=1.5)" << width(points + 16)
          << " height=" << number((points + 16) / 72);
    } else if (vertex.goal && marks_goals) {
      out << attribute("color", colour::text)
          << " penwidth=" << (vertex.on_solution ? "2.5" : "0.6")
          << width(vertex.on_solution ? points + 10 : points);
    } else if (vertex.on_solution) {
      out << attribute("color", vertex.in_loop ? colour::loop : colour::solution) << " penwidth=2"
          << width(std::max(points, 10.0));
    }
    out << "];\n";
  }

  // A move and its reverse share one line.
  std::map<std::pair<VertexId, VertexId>, const Diagram::Edge*> lines;
  for (const Diagram::Edge& edge : graph.edges) {
    if (edge.from == edge.to) continue;
    const auto [line, is_new] = lines.try_emplace(std::minmax(edge.from, edge.to), &edge);
    if (!is_new && edge.on_solution) line->second = &edge;
  }
  for (const auto& [ends, edge] : lines) {
    context.look_at_limits();
    out << edge->from << " -> " << edge->to;
    out << (edge->on_solution ? " [" + edge_style(*edge) + "];\n" : ";\n");
  }
  // sfdp would pack unconnected parts together, and then not stretch them.
  std::optional<VertexId> last_start;
  for (const VertexId id : context.ids()) {
    if (!graph.vertices[id].start) continue;
    if (last_start) out << *last_start << " -> " << id << " [style=invis];\n";
    last_start = id;
  }
  out << "}\n";
}

}  // namespace statewalk::driver::dot
