// The style of a whole state space: a point a state, laid out by sfdp.

#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>

#include "export/dot_writer.hpp"

namespace statewalk::driver::dot {
namespace {

/// From near to far. Green is left to the solution, and grey to dead states.
constexpr std::array<unsigned, 5> distance_colours{0xf6c90e, 0xf2792b, 0xd02f6b, 0x7b2fa3,
                                                   0x1d2b8f};
constexpr std::string_view dead_colour = "#b8bec8";

class MapStyle final : public Style {
 public:
  explicit MapStyle(const ExportContext& context) : Style(context) {
    for (const VertexId id : context.ids()) {
      deepest_ = std::max(deepest_, graph_.vertices[id].depth);
      // The solution may run far past the rest, which would then all have one colour.
      if (graph_.truncated && graph_.vertices[id].on_solution) continue;
      scale_.last = std::max<long>(scale_.last, distance(id));
    }
  }

  [[nodiscard]] Page page() const override {
    // The spring is short enough for the layout to be smaller than `size`, and `fill` stretches it
    // to that. The points and the heading keep their sizes.
    const double springs_across = 2 * static_cast<double>(deepest_ + 1) + 0.3 * root_of_size_;
    Page page{
        .size = slide,
        .keys = {key(colour::start, "◆", "start")},
        .graph =
            "layout=sfdp overlap=true ratio=fill outputorder=nodesfirst splines=line" +
            attribute("K", number(6 / springs_across)) +
            attribute("size", number(slide.width / 72) + ',' + number((slide.height + 130) / 72)),
        .node = R"(shape=circle style=filled fixedsize=true penwidth=0 label="")" + width(points_),
        .edge = "dir=none penwidth=" + number(points_ / 10),
        .order = vertices_by([&](VertexId id) { return importance(id); }),
        .reverses = Page::Reverses::joined};

    const auto any = [&](auto has) { return std::ranges::any_of(graph_.vertices, has); };
    if (any(&Diagram::Vertex::goal) && marks_goals_)
      page.keys.push_back(
          key(colour::text, "○", context_.space.abilities().game ? "game over" : "goal"));
    const auto dead = static_cast<std::size_t>(std::ranges::count(graph_.to_goal, -1));
    if (dead != 0) {
      page.keys.push_back(key(dead_colour, "●",
                              detail::counted(dead, "dead state") +
                                  (any(&Diagram::Vertex::at_bound) ? ": no goal within the bound"
                                                                   : ": no way to a goal")));
    }
    if (dead != graph_.vertices.size() && !context_.answer.verdict) {
      page.scale =
          scale_.legend(counts_from_start_ ? "steps from the start: 0" : "steps to a goal: 0",
                        std::to_string(scale_.last) + (graph_.truncated ? " or more" : ""));
    }
    return page;
  }

  [[nodiscard]] std::string node(VertexId id) const override {
    const Diagram::Vertex& vertex = graph_.vertices[id];
    if (vertex.start) {
      return "shape=diamond color=white penwidth=1.5" + attribute("fillcolor", colour::start) +
             width(points_ + 16) + " height=" + number((points_ + 16) / 72);
    }
    std::string text = attribute("fillcolor", colour_of(id));
    if (vertex.goal && marks_goals_) {
      text += attribute("color", colour::text) +
              " penwidth=" + (vertex.on_solution ? "2.5" + width(points_ + 10) : "0.6");
    } else if (vertex.on_solution) {
      text += attribute("color", Accent(vertex.in_loop).ink) + " penwidth=2" +
              width(std::max(points_, 10.0));
    }
    return text;
  }

  /// GraphViz draws all edges over the points, or all under them. The solution must lie on top, so
  /// the other edges take the colour of the points that they cover.
  [[nodiscard]] std::optional<std::string> edge(const Diagram::Edge& edge) const override {
    if (edge.from == edge.to) return std::nullopt;
    if (!edge.on_solution) return attribute("color", colour_of(edge.from) + "70");
    // The line runs on through its points, but for the marks at its ends.
    return edge_style(edge) + (graph_.vertices[edge.from].start ? "" : " tailclip=false") +
           (graph_.vertices[edge.to].goal && marks_goals_ ? "" : " headclip=false");
  }

  /// Links the starts, since sfdp would pack unconnected parts together, and then not stretch them.
  void write_extras(std::ostream& out) const override {
    std::optional<VertexId> last;
    for (const VertexId id : context_.ids()) {
      if (!graph_.vertices[id].start) continue;
      if (last) out << *last << " -> " << id << " [style=invis];\n";
      last = id;
    }
  }

 private:
  static std::string width(double points) { return " width=" + number(points / 72); }

  [[nodiscard]] Depth distance(VertexId id) const {
    return counts_from_start_ ? graph_.vertices[id].depth : graph_.to_goal[id];
  }

  [[nodiscard]] std::string colour_of(VertexId id) const {
    if (context_.answer.verdict) return std::string(Accent(context_.value(id).verdict).ink);
    if (distance(id) < 0) return std::string(dead_colour);
    return scale_(std::min<long>(distance(id), scale_.last));
  }

  [[nodiscard]] int importance(VertexId id) const {
    const Diagram::Vertex& vertex = graph_.vertices[id];
    return 8 * vertex.start + 4 * vertex.on_solution + 2 * vertex.goal + (distance(id) >= 0);
  }

  const bool counts_from_start_ = graph_.to_goal.empty() || !marks_goals_;
  const double root_of_size_ = std::sqrt(static_cast<double>(graph_.vertices.size() + 1));
  const double points_ = std::clamp(330 / root_of_size_, 3.0, 24.0);  // A state's width.
  Scale scale_{distance_colours};
  Depth deepest_ = 0;
};

}  // namespace

std::unique_ptr<Style> map_style(const ExportContext& context) {
  return std::make_unique<MapStyle>(context);
}

}  // namespace statewalk::driver::dot
