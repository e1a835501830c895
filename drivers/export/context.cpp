#include "export/context.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/plugin/detail/answer_text.hpp>

#include "exit.hpp"
#include "export/dot_markup.hpp"
#include "export/slide.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

using detail::counted;

/// A dark and a light shade each, with the most distinct first. Green is left to the solution, and
/// grey to ghosts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> cut_colours{{
    {"#7e22ce", "#f0e1ff"},
    {"#0e7490", "#d3f4fb"},
    {"#d9480f", "#ffe4d1"},
    {"#db2777", "#fde3f0"},
    {"#857a00", "#fdf3c4"},
    {"#2563eb", "#e0e4ff"},
    {"#6b3414", "#efe2d5"},
    {"#312e81", "#dcdcf5"},
    {"#c026d3", "#fae8ff"},
}};

/// Longer answers would push the picture aside.
constexpr std::size_t longest_answer = 60;
/// The keys come from a sample of the scenes.
constexpr std::size_t most_scenes_keyed = 500;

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
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> titles{
      {{"cycle", "the cycle detector"},
       {"dfs", "depth-first search"},
       {"bfs", "breadth-first search"},
       {"ucs", "uniform-cost search"},
       {"astar", "A*"},
       {"idastar", "IDA*"},
       {"greedy", "greedy search"},
       {"beam", "beam search"},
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

Painter ExportContext::painter_for(const Diagram& graph, const detail::Space& space,
                                   const detail::Case& subject) {
  if (graph.kind == GraphKind::board || graph.vertices.empty()) return Painter(subject.legend());
  return Painter(subject.legend(), space.draw(graph.vertices.front().state).cells);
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
  if (given_title) return *given_title;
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
  std::string words;
  for (const std::string& line : detail::lines_of(answer.text)) {
    if (!line.empty()) words.append(words.empty() ? "" : " ").append(line);
  }
  if (is_unproved()) {
    text = "best found, not proved";
    words = detail::to_text(answer.cost);
  }
  text.append(text.empty() ? "" : ": ").append(abridged(words, longest_answer));

  // A search tree has the solutions of its own search, and for a count all of them.
  const bool is_search = graph.kind == GraphKind::search;
  const auto& route = is_search && graph.search->route ? graph.search->route : answer.route;
  if (route && !(is_search && question.counts)) {
    const std::size_t length = route->choices.size();
    if (words == std::to_string(length) && !question.counts) {
      text += length == 1 ? " move" : " moves";
    } else {
      text += (question.counts ? " (one is drawn: " : " (") + counted(length, "move") + ')';
    }
  }
  if (graph.kind == GraphKind::solution) return route ? text : text + " (the start)";
  const auto ghosts =
      static_cast<std::size_t>(std::ranges::count_if(graph.vertices, &Diagram::Vertex::ghost));
  text += " · " + counted(graph.vertices.size() - ghosts, noun_for(graph.kind));
  if (!is_search) text += ", " + counted(graph.edges.size(), "edge");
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
  const auto add = [&](const std::string& more) { text += (text.empty() ? "" : "; ") + more; };
  if (wants_ghosts && graph.truncated &&
      std::ranges::none_of(graph.vertices, &Diagram::Vertex::ghost)) {
    add("no room is left for the nodes that --ghost adds");
  }
  if (graph.stopped_by) {
    add((!answer.stopped_by ? "stopped by the "
         : is_unproved()    ? "no proof within the "
                            : "no answer within the ") +
        std::string(detail::name_of(*graph.stopped_by)));
  }
  return text;
}

std::string ExportContext::caveat() const {
  std::string text = warning();
  const bool is_board = graph.kind == GraphKind::board;
  if (!graph.search || !(is_board ? graph.is_search_cut_short() : graph.truncated)) return text;
  if (is_board) {
    text = "its first " + counted(graph.search->statistics.nodes, "node") +
           (text.empty() ? "" : "; ") + text;
  }
  return "only part of the search is shown: " + text;
}

std::string ExportContext::route_name() const {
  return answer.loop                   ? "before the loop"
         : space.abilities().game      ? "best play"
         : question.ask == Ask::follow ? "the way taken"
         : is_unproved()               ? "best found"
                                       : "solution";
}

std::vector<CutKind> ExportContext::cuts() const {
  std::vector<CutKind> kinds;
  if (graph.kind != GraphKind::search) return kinds;
  std::size_t used = 0;
  for (const auto& [pruner, nodes] : graph.search->statistics.cuts) {
    // A pruner that cuts nothing is not seen, and leaves its colour to the next.
    const std::size_t place = nodes == 0 ? used : used++;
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

std::vector<Key> ExportContext::keys(const Crop& crop) const {
  std::set<Tile> tiles;
  bool is_drawn = false;
  if (graph.kind == GraphKind::board) {
    const std::set<char> letters(space.board()->begin(), space.board()->end());
    for (const char letter : letters) tiles.insert({std::string(1, letter)});
  } else {
    const std::size_t stride = graph.vertices.size() / most_scenes_keyed + 1;
    for (const VertexId id : ids()) {
      if (id % stride != 0 && id + 1 != graph.vertices.size()) continue;
      const Scene sample = scene(id, crop);
      tiles.insert(sample.tiles.begin(), sample.tiles.end());
      is_drawn = sample.is_drawn;
    }
  }
  return painter.keys(tiles, is_drawn);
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
