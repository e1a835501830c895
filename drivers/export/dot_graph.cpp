// A graph of states or search nodes in DOT, each drawn as its little board.

#include <algorithm>
#include <map>
#include <ostream>

#include "export/dot_heading.hpp"
#include "export/dot_layout.hpp"
#include "export/dot_scene.hpp"
#include "export/dot_writers.hpp"
#include "export/node_values.hpp"

namespace statewalk::driver::dot {
namespace {

/// Graphs with more vertices than this show each board as text, not as a table. Nobody looks at
/// single nodes at that size, and text makes the file a tenth as large.
constexpr std::size_t most_little_boards = 2000;
/// With more edges than this, those that lead no deeper are faint and have no label.
constexpr std::size_t most_labelled_edges = 40;

/// How a vertex stands out, and the words under its board that say why.
struct Emphasis {
  std::string words;
  std::string_view ink = colour::text;
  std::string attributes;
};

Emphasis emphasis_of(const Diagram::Vertex& vertex, const std::vector<CutKind>& cuts,
                     GraphKind kind, bool marks_goals) {
  const bool is_goal = vertex.goal && marks_goals;
  const bool is_repeat = vertex.cut_by == detail::repeat_cut;
  Emphasis result;
  const auto say = [&](std::string_view word) {
    result.words.append(result.words.empty() ? "" : " ").append(word);
  };
  const auto paint = [&](std::string_view ink, std::string_view tint, std::string_view width) {
    result.ink = ink;
    result.attributes =
        attribute("color", ink) + attribute("fillcolor", tint) + attribute("penwidth", width);
  };
  if (vertex.start) say("start");
  if (is_goal) say("goal");
  const auto cut = std::ranges::find(cuts, vertex.cut_by, &CutKind::pruner);
  if (!vertex.cut_by.empty()) say((is_repeat ? "↺ " : "✕ ") + std::string(vertex.cut_by));
  if (vertex.unfinished) say("…");

  if (vertex.ghost) {
    result.ink = colour::ghost;
    result.attributes = attribute("color", colour::ghost) + attribute("fontcolor", colour::ghost) +
                        R"( style="rounded,dashed")";
  } else if (cut != cuts.end() && !is_repeat) {
    paint(cut->ink, cut->tint, "1.5");
    result.attributes += " style=filled";
  } else if (vertex.in_loop) {
    paint(colour::loop, colour::loop_tint, "3");
  } else if (vertex.on_solution) {
    paint(colour::solution, colour::solution_tint, "3");
  } else {
    if (vertex.start || is_goal) paint(colour::text, "white", "2");
    if (kind == GraphKind::search && !vertex.entered) {
      result.attributes += R"( style="rounded,dotted")";
    }
  }
  if (is_goal) result.attributes += " peripheries=2";
  return result;
}

std::string ordinal(Depth place) {
  const Depth n = place + 1;
  const Depth last = n / 10 % 10 == 1 ? 0 : n % 10;
  return std::to_string(n) + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

class GraphWriter {
 public:
  GraphWriter(std::ostream& out, const ExportContext& context)
      : out_(out), context_(context), graph_(context.graph), shown_(graph_.vertices.size(), true) {
    if (graph_.kind != GraphKind::search) return;
    values_ = values_of_nodes(graph_, context.space);
    const std::string_view engine = graph_.search->statistics.engine;
    uses_g_ = engine != "greedy";
    uses_h_ = context.space.abilities().heuristic &&
              (engine == "astar" || engine == "idastar" || engine == "greedy");
    deepens_ = engine == "idastar";
    fold_repeats();
    for (const VertexId id : context.ids()) {
      if (graph_.expanded[id] < 0) continue;
      double& most = highest_f_[values_[id].round];
      most = std::max(most, f_of(id));
    }
    for (const VertexId id : context.ids()) {
      if (graph_.vertices[id].unfinished) highest_f_.erase(values_[id].round);
    }
  }

  void write() {
    const bool marks_goals = has_other_than_goals(graph_);
    const Layout layout = choose_layout(context_, shown_, pitch());
    write_opening(out_, context_, layout.size, legend());
    out_ << "graph [" << layout.attributes << "];\n"
         << (has_boards_ ? "node [margin=0.08];\n" : "node [fontname=Courier];\n");
    if (layout.stacks_upward && deepens_) {
      for (const VertexId id : context_.ids() | std::views::reverse) {
        if (graph_.vertices[id].start) out_ << id << ";\n";
      }
    }
    for (const VertexId id : context_.ids()) {
      if (!shown_[id]) continue;
      const Emphasis emphasis = emphasis_of(graph_.vertices[id], cuts_, graph_.kind, marks_goals);
      out_ << id << " [label=" << label(id, emphasis) << emphasis.attributes;
      if (!layout.positions.empty()) out_ << attribute("pos", layout.positions[id]);
      out_ << "];\n";
    }
    for (const Diagram::Edge& edge : graph_.edges) {
      if (shown_[edge.to]) write_edge(edge);
    }
    out_ << "}\n";
  }

 private:
  /// A leaf that was cut as a repeat is only counted, on its parent.
  void fold_repeats() {
    std::vector<bool> has_children(shown_.size());
    for (const Diagram::Edge& edge : graph_.edges) has_children[edge.from] = true;
    for (const Diagram::Edge& edge : graph_.edges) {
      const Diagram::Vertex& child = graph_.vertices[edge.to];
      if (child.cut_by != detail::repeat_cut || has_children[edge.to] || child.on_solution)
        continue;
      shown_[edge.to] = false;
      ++repeats_[edge.from];
    }
  }

  [[nodiscard]] double f_of(VertexId id) const {
    return values_[id].g + (uses_h_ ? context_.weight * *values_[id].h : 0);
  }

  [[nodiscard]] Size pitch() const {
    const Size scene = largest_scene(context_, crop_);
    std::size_t move = 0;
    for (const Diagram::Edge& edge : graph_.edges)
      move = std::max(move, detail::width_of(name_of(edge)));
    const double least_width = values_.empty() ? 0 : uses_h_ ? 120 : 90;
    return {std::max(scene.width, least_width) + 50 + 8 * static_cast<double>(move),
            scene.height + 64 +
                (values_.empty() ? 0
                 : deepens_      ? 44
                                 : 30)};
  }

  [[nodiscard]] Legend legend() const {
    if (values_.empty()) return {};
    Legend result{{key(colour::text, "1st", "order of expansion")}};
    if (uses_g_) result.keys.push_back(key(colour::text, "g", "cost so far"));
    if (uses_h_) result.keys.push_back(key(colour::text, "h", "heuristic"));
    if (uses_g_ && uses_h_) {
      result.keys.push_back(
          key(colour::text, "f",
              context_.weight == 1 ? "= g + h" : "= g + " + number(context_.weight) + " h"));
    }
    if (std::ranges::any_of(graph_.vertices, [](const Diagram::Vertex& v) {
          return !v.entered && !v.ghost && !v.on_solution && v.cut_by.empty();
        })) {
      result.keys.push_back(key(colour::line, "┈┈", "never expanded"));
    }
    return result;
  }

  /// "round 2: f ≤ 6", over the root of a round of iterative deepening.
  [[nodiscard]] std::string round_of(VertexId id) const {
    if (!deepens_ || !graph_.vertices[id].start || graph_.vertices[id].ghost) return "";
    const int round = values_[id].round;
    if (round == 0) return "last round";
    const auto highest = highest_f_.find(round);
    return "round " + std::to_string(round) +
           (highest == highest_f_.end()
                ? ""
                : (uses_h_ ? ": f ≤ " : ": g ≤ ") + number(highest->second));
  }

  [[nodiscard]] std::string values_of(VertexId id) const {
    if (values_.empty()) return "";
    std::string text;
    if (uses_g_) text = "g " + number(values_[id].g);
    if (uses_h_) text += (uses_g_ ? "  h " : "h ") + number(*values_[id].h);
    if (uses_g_ && uses_h_) text += "  f " + number(f_of(id));
    return text;
  }

  [[nodiscard]] std::string label(VertexId id, const Emphasis& emphasis) const {
    const Scene scene = context_.scene(id, crop_);
    const bool is_expanded = !values_.empty() && graph_.expanded[id] >= 0;
    const std::string order = is_expanded ? ordinal(graph_.expanded[id]) + "  " : "";
    const auto repeats = repeats_.find(id);
    const std::string folded =
        repeats == repeats_.end() ? "" : " ↺ " + std::to_string(repeats->second);
    if (!has_boards_) {
      return quote(text_of(scene, context_.space) + '\n' +
                       (values_.empty() ? "" : order + values_of(id) + '\n') + emphasis.words +
                       folded,
                   true);
    }
    return scene_label(scene, context_.painter(scene), crop_,
                       {font("", round_of(id), true), font("", order, true) + html(values_of(id)),
                        font(attribute("color", emphasis.ink), emphasis.words, true) +
                            font(attribute("color", colour::line), folded),
                        graph_.vertices[id].ghost});
  }

  [[nodiscard]] std::string name_of(const Diagram::Edge& edge) const {
    return context_.move(edge) + (edge.cost == 1 ? "" : " (" + number(edge.cost) + ')');
  }

  void write_edge(const Diagram::Edge& edge) {
    const bool leads_on = graph_.vertices[edge.to].depth > graph_.vertices[edge.from].depth;
    out_ << edge.from << " -> " << edge.to << " [";
    if (!leads_on && !edge.on_solution && graph_.edges.size() > most_labelled_edges) {
      out_ << "tooltip=" << quote(name_of(edge)) << attribute("color", colour::grid);
    } else if (has_boards_) {
      // The label is wrapped in a padded table, the only way to keep it clear of a thick edge.
      out_ << R"(label=<<table border="0" cellspacing="0" cellpadding="4"><tr><td>)"
           << html(name_of(edge)) << "</td></tr></table>>" << edge_style(edge);
    } else {
      out_ << "label=" << quote(name_of(edge)) << edge_style(edge);
    }
    if (graph_.vertices[edge.to].ghost) {
      out_ << " style=dashed" << attribute("color", colour::ghost)
           << attribute("fontcolor", colour::ghost);
    }
    // Edges that lead no deeper are left out of GraphViz's ranking, so that a node's rank is its
    // distance from the start. The extra weight keeps the solution's edges straight.
    if (!leads_on) out_ << " constraint=false";
    if (edge.on_solution) out_ << " weight=8";
    out_ << "];\n";
  }

  std::ostream& out_;
  const ExportContext& context_;
  const Diagram& graph_;
  const bool has_boards_ = graph_.vertices.size() <= most_little_boards;
  const Crop crop_ = has_boards_ ? context_.crop() : Crop{};
  const std::vector<CutKind> cuts_ = context_.cuts();
  std::vector<bool> shown_;
  std::vector<NodeValues> values_;   // Empty but for a search graph.
  std::map<VertexId, int> repeats_;  // By parent.
  std::map<int, double> highest_f_;  // By whole round, over the nodes expanded.
  bool uses_g_ = false;
  bool uses_h_ = false;
  bool deepens_ = false;
};

}  // namespace

void write_graph(std::ostream& out, const ExportContext& context) {
  GraphWriter(out, context).write();
}

}  // namespace statewalk::driver::dot
