#include "export/context.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>

#include "exit.hpp"
#include "export/dot_markup.hpp"
#include "export/slide.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

using detail::counted;

/// A dark and a light shade each. Green is left to the solution, and grey to ghosts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> cut_colours{{
    {"#7e22ce", "#f0e1ff"},
    {"#0e7490", "#d3f4fb"},
    {"#c2410c", "#ffe4d1"},
    {"#a16207", "#fdf3c4"},
    {"#be185d", "#fde3f0"},
    {"#0f766e", "#d2f5ef"},
    {"#4338ca", "#e0e4ff"},
    {"#b91c1c", "#fee2e2"},
    {"#78350f", "#efe2d5"},
}};

struct GraphNames {
  std::string_view flag;
  std::string_view title;
  std::string_view vertex;
};

/// In the order of GraphKind.
constexpr std::array<GraphNames, 5> graph_names{{{"states", "state graph", "state"},
                                                 {"search", "search tree", "node"},
                                                 {"board", "board", "cell"},
                                                 {"solution", "solution", "state"},
                                                 {"map", "map of the states", "state"}}};

const GraphNames& names_of(GraphKind kind) {
  return graph_names.at(static_cast<std::size_t>(kind));
}
std::string_view noun_for(GraphKind kind) { return names_of(kind).vertex; }

std::string_view title_of_engine(std::string_view engine) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> titles{
      {{"cycle", "the cycle detector"},
       {"dfs", "depth-first search"},
       {"bfs", "breadth-first search"},
       {"ucs", "uniform-cost search"},
       {"astar", "A*"},
       {"idastar", "IDA*"},
       {"greedy", "greedy search"},
       {"bidirectional", "bidirectional search"}}};
  const auto found = std::ranges::find(titles, engine, &decltype(titles)::value_type::first);
  return found == titles.end() ? engine : found->second;
}

std::string in_words(const Question& question) {
  switch (question.ask) {
    case Ask::exactly:
      return "exactly " + counted(question.bound, "step");
    case Ask::at_most:
      return "at most " + counted(question.bound, "step");
    case Ask::any:
      return "any path";
    case Ask::shortest:
      if (question.bound == unbounded) return "shortest path";
      return "shortest path within " + std::to_string(question.bound);
    case Ask::longest:
      return "longest path";
    case Ask::follow:
      break;
  }
  return "";
}

}  // namespace

std::string_view name_of(GraphKind kind) { return names_of(kind).flag; }

GraphKind graph_named(std::string_view name) {
  return static_cast<GraphKind>(std::ranges::find(graph_names, name, &GraphNames::flag) -
                                graph_names.begin());
}

Painter ExportContext::painter_for(const Diagram& graph, const detail::Space& space) {
  if (graph.kind == GraphKind::board || graph.vertices.empty()) return {};
  return Painter(space.draw(graph.vertices.front().state).cells);
}

std::vector<VertexId> ExportContext::parents_in(const Diagram& graph) {
  std::vector<VertexId> parents(graph.vertices.size(), detail::no_vertex);
  for (const Diagram::Edge& edge : graph.edges) {
    const bool leads_on = graph.vertices[edge.to].depth > graph.vertices[edge.from].depth;
    if (leads_on && parents[edge.to] == detail::no_vertex) parents[edge.to] = edge.from;
  }
  return parents;
}

std::string ExportContext::title() const {
  std::string text = std::string(puzzle) + ", case " + std::to_string(case_number) + ": " +
                     std::string(names_of(graph.kind).title);
  if (!graph.search || graph.search->statistics.engine.empty()) return text;
  const std::string_view engine = graph.search->statistics.engine;
  text.append(graph.kind == GraphKind::board ? " explored by " : " of ")
      .append(title_of_engine(engine));
  return text.append(" (").append(engine) += ')';
}

std::string ExportContext::summary() const {
  std::string text = space.abilities().game ? "best play"
                     : weight == 1
                         ? in_words(question)
                         : "a path within " + detail::describe(weight) + " times the optimum";
  if (!text.empty()) text += ":";
  for (const std::string& line : detail::lines_of(answer.text)) {
    if (!line.empty()) text.append(text.empty() ? "" : " ").append(line);
  }
  if (graph.kind == GraphKind::solution) {
    return text + " (" +
           (answer.route ? counted(answer.route->choices.size(), "move") : "the start") + ')';
  }
  const auto ghosts =
      static_cast<std::size_t>(std::ranges::count_if(graph.vertices, &Diagram::Vertex::ghost));
  text += " · " + counted(graph.vertices.size() - ghosts, noun_for(graph.kind));
  if (graph.kind != GraphKind::search) text += ", " + counted(graph.edges.size(), "move");
  if (ghosts != 0) {
    text += std::string(" · the pruners saved ") + (graph.truncated ? "at least " : "") +
            std::to_string(ghosts) + " more";
  }
  return text;
}

std::string ExportContext::warning() const {
  std::string text;
  if (graph.kind == GraphKind::solution && !answer.route) {
    if (!graph.stopped_by) return "there is no solution to draw";
  } else if (graph.kind == GraphKind::solution && graph.truncated && !graph.stopped_by) {
    text = "truncated to one step in " + std::to_string(graph.vertices[1].depth);
  } else if (graph.states_explored) {
    text = "truncated to the moves of the nearest " + counted(*graph.states_explored, "state");
  } else if (graph.truncated) {
    text = "truncated to " + counted(graph.vertices.size(), noun_for(graph.kind));
    if (graph.kind == GraphKind::search && graph.search->statistics.nodes > graph.vertices.size()) {
      text += (graph.search->stopped_by ? " of at least " : " of ") +
              std::to_string(graph.search->statistics.nodes);
    }
  }
  if (graph.stopped_by) {
    text.append(text.empty() ? "" : "; ")
        .append(answer.stopped_by ? "no answer within the " : "stopped by the ")
        .append(detail::name_of(*graph.stopped_by));
  }
  return text;
}

std::vector<CutKind> ExportContext::cuts() const {
  std::vector<CutKind> kinds;
  if (graph.kind != GraphKind::search) return kinds;
  std::size_t others = pruners.size();
  for (const auto& [pruner, nodes] : graph.search->statistics.cuts) {
    // Colours go by a pruner's place in the puzzle, so they agree from one picture to the next.
    const auto known = std::ranges::find(pruners, pruner, &detail::PrunerInfo::name);
    const std::size_t place = known != pruners.end() ? known - pruners.begin() : others++;
    const auto& [ink, tint] = cut_colours[place % cut_colours.size()];
    kinds.push_back({pruner, detail::reason_for_cut(pruners, pruner), nodes, ink, tint});
  }
  return kinds;
}

std::vector<NodeValues> ExportContext::node_values() const {
  if (graph.kind != GraphKind::search) return {};
  std::vector<NodeValues> values(graph.vertices.size());
  const bool has_heuristic = space.abilities().heuristic;
  const bool deepens = graph.search->statistics.engine == "idastar";
  std::map<detail::StateId, int> rounds;  // By start.
  for (std::size_t at = 0; at != values.size(); ++at) {
    const Diagram::Vertex& vertex = graph.vertices[at];
    if (has_heuristic) values[at].h = space.heuristic(vertex.state);
    // A root that was added for the solution's sake has rounds missing before it.
    const bool is_late = vertex.entered && graph.expanded[at] < 0;
    if (deepens && vertex.start && !vertex.ghost && !is_late)
      values[at].round = ++rounds[vertex.state];
  }
  // The edge into a node comes before those out of it.
  for (const Diagram::Edge& edge : graph.edges) {
    values[edge.to].g = values[edge.from].g + edge.cost;
    values[edge.to].round = values[edge.from].round;
  }
  return values;
}

void ExportContext::look_at_limits() const {
  if (budget.alive()) return;
  throw_if_cancelled();
  throw LimitError("writing met the " + std::string(detail::name_of(*budget.stopped())) +
                   "; raise that, or lower --max-nodes");
}

Crop ExportContext::crop() const {
  std::vector<detail::StateId> states;
  states.reserve(graph.vertices.size());
  for (const Diagram::Vertex& vertex : graph.vertices) states.push_back(vertex.state);
  return crop_for(space, states, [this] { look_at_limits(); });
}

Scene ExportContext::scene(VertexId vertex, const Crop& crop) const {
  look_at_limits();
  if (graph.kind == GraphKind::board) return scene_of(space, graph.vertices[vertex].cell);
  std::optional<detail::StateId> before;
  if (parents[vertex] != detail::no_vertex) before = graph.vertices[parents[vertex]].state;
  return scene_of(space, graph.vertices[vertex].state, crop, before);
}

Frame ExportContext::frame(VertexId vertex, const Crop& crop) const {
  constexpr std::size_t longest_move = 24;
  Frame shown{"start", scene(vertex, crop), {}};
  const std::string step = std::to_string(graph.vertices[vertex].depth);
  if (vertex == 0 || vertex > graph.edges.size()) {
    if (vertex != 0) shown.heading = "step " + step;
    shown.paints = painter(shown.scene);
    return shown;
  }
  const Diagram::Edge& edge = graph.edges[vertex - 1];
  shown.heading = step + ". " + abridged(move(edge), longest_move);
  if (edge.cost != 1) shown.heading += " (" + dot::number(edge.cost) + ')';
  const Scene before = scene(vertex - 1, crop);
  shown.paints = painter(shown.scene, &before);
  return shown;
}

std::string ExportContext::move(const Diagram::Edge& edge) const {
  look_at_limits();
  return printable(detail::move_name(space, edge));
}

}  // namespace statewalk::driver
