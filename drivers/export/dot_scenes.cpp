// The styles in which each vertex is drawn as its little board: states, searches and solutions.

#include <algorithm>
#include <map>

#include <statewalk/core/detail/names.hpp>

#include "export/dot_layout.hpp"
#include "export/dot_writer.hpp"

namespace statewalk::driver::dot {
namespace {

/// Graphs with more vertices than this show each board as text, not as a table. Nobody looks at
/// single nodes at that size, and text makes the file a tenth as large.
constexpr std::size_t most_little_boards = 2000;
/// With more edges than this, those that lead no deeper are faint and have no label.
constexpr std::size_t most_labelled_edges = 40;

std::string_view greyed(const Paint& paint) {
  if (paint.fill == colour::wall) return "#c9ced6";
  return paint.is_piece ? "#dde1e6" : paint.fill == colour::floor ? colour::floor : "#eef0f3";
}

std::string border_of(const Paint& paint, bool is_ghost) {
  if (paint.outline == 0) return R"( border="0")";
  std::string border;
  if (paint.has_changed()) {
    border = R"( border="2")" + attribute("color", paint.change_mark);
  } else if (!is_ghost && (paint.is_piece || paint.fill == colour::wall)) {
    border = attribute("color", colour::wall);
  }
  if (paint.outline == Paint::all_sides) return border;
  std::string sides;
  for (unsigned side = 0; side != 4; ++side) {
    if ((paint.outline >> side & 1U) != 0) sides += "TRBL"[side];
  }
  return border + attribute("sides", sides);
}

std::string little_board(const Scene& scene, const grid::Grid<Paint>& paints, const Crop& crop,
                         bool is_ghost) {
  const Metrics metrics(scene, crop);
  const std::string size = attribute("point-size", std::to_string(metrics.font));
  std::string table = R"(<table border="0" cellborder="1" cellspacing="0" cellpadding="0")" +
                      attribute("color", is_ghost ? "#e5e7eb" : colour::grid) + '>';
  if (!metrics.headings.empty()) {
    table += "<tr>";
    for (const auto& [name, cols] : metrics.headings) {
      table += R"(<td border="0")" + attribute("colspan", std::to_string(cols)) + '>' +
               font(R"( point-size="11")", name) + "</td>";
    }
    table += "</tr>";
  }
  for (int row = 0; row != paints.rows(); ++row) {
    table += "\n<tr>";
    for (int col = 0; col != paints.cols(); ++col) {
      const Paint& paint = paints[{row, col}];
      table += "<td";
      // A row is as high as its highest cell, and a column as wide as its widest.
      if (row == 0) table += attribute("width", std::to_string(metrics.widths[col]));
      if (col == 0) table += attribute("height", std::to_string(metrics.heights[row]));
      const bool is_thin = crop.has_thin_walls && (row % 2 == 0 || col % 2 == 0);
      const std::string_view fill = is_ghost ? greyed(paint) : paint.fill;
      if (is_thin && fill == colour::floor) {
        table += R"( border="0" bgcolor="white")";
      } else {
        table += (paint.look == Tile::Look::gap ? "" : attribute("bgcolor", fill)) +
                 border_of(paint, is_ghost);
      }
      const std::string ink =
          is_ghost || paint.ink == colour::text ? "" : attribute("color", paint.ink);
      table += '>' + font(size + ink, paint.glyph, paint.is_bold) + "</td>";
    }
    table += "</tr>";
  }
  return table + "</table>";
}

/// What stands around a scene in a node. Each part is markup, and may be empty.
struct Trimmings {
  std::string above{};
  std::string values{};
  std::string below{};
  bool is_ghost = false;
};

/// A node's HTML-like label: the scene as a little board, with its caption.
std::string scene_label(const Scene& scene, const grid::Grid<Paint>& paints, const Crop& crop,
                        const Trimmings& trimmings) {
  std::string rows;
  const auto add_line = [&](const std::string& markup) {
    rows += R"(<tr><td colspan="3" cellpadding="2">)" + markup + "</td></tr>";
  };
  if (!trimmings.above.empty()) add_line(trimmings.above);
  // Words wider than the board stretch the empty cells beside it, and leave its tiles square.
  if (paints.size() != 0) {
    rows += "<tr><td></td><td>" + little_board(scene, paints, crop, trimmings.is_ghost) +
            "</td><td></td></tr>";
  }
  if (scene.caption.find('\n') != std::string::npos) {
    add_line(
        font(R"( face="Courier")", scene.caption + (scene.caption.ends_with('\n') ? "" : "\n")));
  } else if (!scene.caption.empty() || rows.empty()) {
    add_line(html(scene.caption));
  }
  if (!trimmings.values.empty()) add_line(trimmings.values);
  if (!trimmings.below.empty()) add_line(trimmings.below);
  return R"(<<table border="0" cellspacing="0" cellpadding="0">)" + rows + "</table>>";
}

std::string ghostly(std::string_view style) {
  return attribute("color", colour::ghost) + attribute("fontcolor", colour::ghost) +
         attribute("style", style);
}

/// How a vertex stands out, and the words under its board that say why.
struct Emphasis {
  std::string words;
  std::string_view ink = colour::text;
  std::string attributes;
};

Emphasis emphasis_of(const Diagram::Vertex& vertex, two_player::Value value,
                     const std::vector<CutKind>& cuts, GraphKind kind, bool marks_goals) {
  const bool is_goal = vertex.goal && marks_goals;
  const bool has_value = value.verdict != two_player::Verdict::open;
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
  if (has_value)
    say(detail::name_of(value));
  else if (is_goal)
    say("goal");
  const auto cut = std::ranges::find(cuts, vertex.cut_by, &CutKind::pruner);
  if (!vertex.cut_by.empty()) say((is_repeat ? "↺ " : "✕ ") + std::string(vertex.cut_by));
  if (vertex.unfinished) say("…");

  if (vertex.ghost) {
    result.ink = colour::ghost;
    result.attributes = ghostly("rounded,dashed");
  } else if (cut != cuts.end() && !is_repeat) {
    paint(cut->ink, cut->tint, "1.5");
    result.attributes += " style=filled";
  } else if (has_value) {
    const Accent accent(value.verdict);
    paint(accent.ink, accent.tint, vertex.on_solution ? "3" : "1");
  } else if (vertex.in_loop || vertex.on_solution) {
    const Accent accent(vertex.in_loop);
    paint(accent.ink, accent.tint, "3");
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

class GraphStyle final : public Style {
 public:
  explicit GraphStyle(const ExportContext& context) : Style(context) {
    if (graph_.kind == GraphKind::search) study_search();
    layout_ = choose_layout(context, shown_, pitch());
  }

  [[nodiscard]] Page page() const override {
    // Where GraphViz stacks the trees upward, the last round must come first.
    const bool turns_rounds = layout_.stacks_upward && deepens_;
    const int count = static_cast<int>(graph_.vertices.size());
    return {.size = layout_.size,
            .keys = keys(),
            .tiles = has_boards_ ? context_.keys(crop_) : std::vector<Key>{},
            .graph = layout_.attributes,
            .node = has_boards_ ? "margin=0.08" : "fontname=Courier",
            .order = vertices_by([&](VertexId id) {
              if (!shown_[id]) return -1;
              return turns_rounds && graph_.vertices[id].start ? count - 1 - static_cast<int>(id)
                                                               : count;
            })};
  }

  [[nodiscard]] std::string node(VertexId id) const override {
    const Emphasis emphasis =
        emphasis_of(graph_.vertices[id], context_.value(id), cuts_, graph_.kind, marks_goals_);
    return "label=" + label(id, emphasis) + emphasis.attributes +
           (layout_.positions.empty() ? "" : attribute("pos", layout_.positions[id]));
  }

  [[nodiscard]] std::optional<std::string> edge(const Diagram::Edge& edge) const override {
    const bool leads_on = graph_.vertices[edge.to].depth > graph_.vertices[edge.from].depth;
    std::string text;
    if (!leads_on && !edge.on_solution && graph_.edges.size() > most_labelled_edges) {
      text = "tooltip=" + quote(name_of(edge)) + attribute("color", colour::grid);
    } else if (has_boards_) {
      // The label is wrapped in a padded table, the only way to keep it clear of a thick edge.
      text = R"(label=<<table border="0" cellspacing="0" cellpadding="4"><tr><td>)" +
             html(name_of(edge)) + "</td></tr></table>>";
    } else {
      text = "label=" + quote(name_of(edge));
    }
    text += edge_style(edge);
    if (graph_.vertices[edge.to].ghost) text += ghostly("dashed");
    // Edges that lead no deeper are left out of GraphViz's ranking, so that a node's rank is its
    // distance from the start. The extra weight keeps the solution's edges straight.
    if (!leads_on) text += " constraint=false";
    if (edge.on_solution) text += " weight=8";
    return text;
  }

 private:
  void study_search() {
    const std::string_view engine = graph_.search->statistics.engine;
    uses_g_ = engine != "greedy";
    uses_h_ = context_.space.abilities().heuristic &&
              (engine == "astar" || engine == "idastar" || engine == "greedy");
    deepens_ = engine == "idastar";
    fold_repeats();
    for (const VertexId id : context_.ids()) {
      if (graph_.expanded[id] < 0) continue;
      double& most = highest_f_[values_[id].round];
      most = std::max(most, f_of(id));
    }
    for (const VertexId id : context_.ids()) {
      if (graph_.vertices[id].unfinished) highest_f_.erase(values_[id].round);
    }
  }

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

  [[nodiscard]] std::vector<std::string> keys() const {
    if (values_.empty()) return {};
    std::vector result{key(colour::text, "1st", "order of expansion")};
    if (uses_g_) result.push_back(key(colour::text, "g", "cost so far"));
    if (uses_h_) result.push_back(key(colour::text, "h", "heuristic"));
    if (uses_g_ && uses_h_) {
      result.push_back(
          key(colour::text, "f",
              context_.weight == 1 ? "= g + h" : "= g + " + number(context_.weight) + " h"));
    }
    if (std::ranges::any_of(graph_.vertices, [](const Diagram::Vertex& v) {
          return !v.entered && !v.ghost && !v.on_solution && v.cut_by.empty();
        })) {
      result.push_back(key(colour::line, "┈┈", "never expanded"));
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

  const bool has_boards_ = graph_.vertices.size() <= most_little_boards;
  const Crop crop_ = has_boards_ ? context_.crop() : Crop{};
  const std::vector<CutKind> cuts_ = context_.cuts();
  const std::vector<NodeValues> values_ = context_.node_values();
  std::vector<bool> shown_ = std::vector<bool>(graph_.vertices.size(), true);
  Layout layout_;
  std::map<VertexId, int> repeats_;  // By parent.
  std::map<int, double> highest_f_;  // By whole round, over the nodes expanded.
  bool uses_g_ = false;
  bool uses_h_ = false;
  bool deepens_ = false;
};

/// The solution's boards in rows, to be read like a comic.
class SolutionStyle final : public Style {
 public:
  explicit SolutionStyle(const ExportContext& context) : Style(context) {
    for (const VertexId id : context.ids()) {
      const Frame frame = context.frame(id, crop_);
      pitch_.width =
          std::max(pitch_.width, 9 * static_cast<double>(detail::width_of(frame.heading)));
      marks_changes_ |= std::ranges::any_of(frame.paints, &Paint::has_changed);
      marks_vacated_ |= std::ranges::count(frame.paints, vacated_mark, &Paint::glyph) != 0;
    }
    pitch_ = {pitch_.width + 24, pitch_.height + 38};
    rows_ = Rows(graph_.vertices.size(), pitch_);
  }

  [[nodiscard]] Page page() const override {
    Page page{.size = rows_.size,
              .tiles = context_.keys(crop_),
              .graph = "layout=nop splines=line",
              .node = "margin=0.05 color=white",
              .edge = "style=invis",
              .order = vertices_by([](VertexId /*id*/) { return 0; })};
    if (marks_changes_)
      page.tiles.push_back(
          {{.change_mark = context_.painter.change_mark()}, "changed by the move"});
    if (marks_vacated_)
      page.tiles.push_back(
          {{.glyph = std::string(vacated_mark), .ink = colour::line}, "emptied by it"});
    return page;
  }

  [[nodiscard]] std::string node(VertexId id) const override {
    const Diagram::Vertex& vertex = graph_.vertices[id];
    const Frame frame = context_.frame(id, crop_);
    const bool stands_out = vertex.in_loop || (vertex.goal && id + 1 == graph_.vertices.size());
    const Accent accent(vertex.in_loop);
    const std::string ink = attribute("color", stands_out ? accent.ink : colour::text);
    const std::size_t row = id / rows_.length;
    std::string text =
        "label=" +
        scene_label(frame.scene, frame.paints, crop_,
                    {font(R"( point-size="14")" + ink, frame.heading, true)}) +
        attribute("pos", position(static_cast<double>(id % rows_.length) * pitch_.width,
                                  static_cast<double>(row) * pitch_.height));
    if (stands_out) {
      text += ink + " penwidth=2" + attribute("fillcolor", accent.tint);
    } else if (frame.paints.size() == 0 || !frame.scene.caption.empty()) {
      text += attribute("color", colour::grid);
    }
    return text;
  }

  [[nodiscard]] std::optional<std::string> edge(const Diagram::Edge& edge) const override {
    return "tooltip=" + quote(context_.move(edge));
  }

 private:
  const Crop crop_ = context_.crop();
  Size pitch_ = largest_scene(context_, crop_);
  Rows rows_{0, {}};
  bool marks_changes_ = false;
  bool marks_vacated_ = false;
};

}  // namespace

std::unique_ptr<Style> graph_style(const ExportContext& context) {
  return std::make_unique<GraphStyle>(context);
}

std::unique_ptr<Style> solution_style(const ExportContext& context) {
  return std::make_unique<SolutionStyle>(context);
}

}  // namespace statewalk::driver::dot
