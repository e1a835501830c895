// The style of a board graph, with every cell at its place on the grid.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <memory>
#include <ostream>
#include <set>
#include <utility>

#include <statewalk/space/detail/drawing.hpp>

#include "export/board_layout.hpp"
#include "export/dot_writer.hpp"

namespace statewalk::driver::dot {
namespace {

using grid::Cell;
using Course = BoardLayout::Course;

/// Bending edges around cells takes GraphViz too long on boards larger than this.
constexpr std::size_t most_cells_to_avoid = 150;
/// A board of more cells is drawn as tiles that touch, and only the solution's moves are lines.
/// DOT that is not for a slide keeps its edges for longer, since programs read them.
constexpr std::size_t most_cells_apart_on_slide = 500;
constexpr std::size_t most_cells_apart = 2500;
/// With more on average, the moves would hide the board, so a slide has only the solution's.
constexpr std::size_t most_moves_a_cell = 8;
/// From the first cell expanded to the last; all light enough for dark text.
constexpr std::array<unsigned, 4> order_colours{0xfff3b0, 0xfbc98e, 0xeaa3c4, 0x8fa8f0};

/// The walls of the board that are gone from the problem's drawing when the solution ends.
std::set<Cell> cleared_walls(const ExportContext& context) {
  std::set<Cell> cleared;
  if (!context.space.abilities().draw || !context.answer.route) return cleared;
  const std::unique_ptr<detail::Space> space = context.subject.space();
  space->follow(*context.answer.route, [&](std::size_t /*step*/) { context.look_at_limits(); });
  const grid::Grid<std::string> end = space->draw(detail::Space::passing).cells;
  const grid::Grid<char>& board = *space->board();
  if (end.rows() != board.rows() || end.cols() != board.cols()) return cleared;
  for (std::size_t place = 0; place != board.size(); ++place) {
    const Cell at = board.cell(place);
    const bool was_wall = space->walls().find(board[at]) != std::string_view::npos;
    if (was_wall && end[at] != space->labelled_board().label(at)) cleared.insert(at);
  }
  return cleared;
}

class BoardStyle final : public Style {
 public:
  explicit BoardStyle(const ExportContext& context) : Style(context) {
    if (is_shaded()) scale_.last = std::max<long>(std::ranges::max(graph_.expanded), 0);
  }

  [[nodiscard]] Page page() const override {
    const bool bends =
        graph_.vertices.size() <= most_cells_to_avoid &&
        std::ranges::any_of(graph_.edges, [&](const auto& edge) { return slides(edge); });
    const std::string side = number((is_dense_ ? layout_.pitch : cell_side) / 72);
    Page page{
        .size = layout_.size,
        .keys = keys(),
        .tiles = context_.keys({}),
        .scale = order_legend(),
        .graph = "layout=nop" + attribute("outputorder", is_dense_ ? "nodesfirst" : "edgesfirst") +
                 attribute("splines", bends ? "true" : "line"),
        .node = "fixedsize=shape margin=0 width=" + side + " height=" + side,
        // Among tiles, the marks of starts and goals are larger than their cells, and so come last.
        .order = vertices_by([&](VertexId id) {
          return is_dense_ && (is_start(id) || graph_.vertices[id].goal) ? 1 : 0;
        })};
    if (is_dense_) {
      page.node += R"( style=filled penwidth=0 label="")";
      page.edge = "dir=none headclip=false tailclip=false penwidth=" + number(line_width());
    } else {
      page.reverses = Page::Reverses::joined_with_arrows;
    }
    return page;
  }

  [[nodiscard]] std::string node(VertexId id) const override {
    const Cell at = graph_.vertices[id].cell;
    return attribute("pos", position(layout_.x(at), layout_.y(at))) +
           (is_dense_ ? tile(id) : box(id));
  }

  /// Moves between levels would hide the rest, so only the solution's are seen.
  [[nodiscard]] std::optional<std::string> edge(const Diagram::Edge& edge) const override {
    if ((is_dense_ || is_tangled_) && !edge.on_solution) return std::nullopt;
    const Course course = layout_.course(edge);
    if (course == Course::wraps) return " style=invis";  // Arrows beside the board stand for it.
    if (is_dense_) {
      return attribute("color", Accent(edge.in_loop).ink) +
             (course == Course::jumps       ? " style=dotted"
              : layout_.changes_level(edge) ? " style=dashed penwidth=2"
                                            : "");
    }
    return (course == Course::jumps       ? " style=dotted"
            : crosses_wall(edge)          ? " style=dashed"
            : layout_.changes_level(edge) ? " style=invis"
                                          : "") +
           edge_style(edge);
  }

  void write_extras(std::ostream& out) const override {
    for (const Diagram::Vertex& vertex : graph_.vertices) {
      if (vertex.exit) out << arrow(vertex.cell, vertex.exit_way, 1, vertex.on_solution);
    }
    write_wraps(out);
    write_walls(out);
    write_level_names(out);
  }

 private:
  static constexpr double cell_side = 48;

  [[nodiscard]] bool is_shaded() const { return !graph_.expanded.empty(); }

  /// How the cell itself looks, by the legend.
  [[nodiscard]] Paint ground(Cell at) const {
    return context_.painter.paint({context_.space.labelled_board().label(at),
                                   layout_.is_wall(at) ? Tile::Look::wall : Tile::Look::floor});
  }

  [[nodiscard]] std::vector<std::string> keys() const {
    std::vector<std::string> result;
    if (is_dense_) result = {key(colour::start, "●", "start"), key(colour::goal, "●", "goal")};
    if (is_tangled_ && !is_dense_) result.emplace_back("other moves are left out");
    if (!cleared_.empty())
      result.push_back(key(cleared_wall, "■", "a wall that the solution clears"));
    const auto any_drawn = [&](Course course, bool past_wall) {
      return std::ranges::any_of(graph_.edges, [&](const Diagram::Edge& edge) {
        return (edge.on_solution || !(is_dense_ || is_tangled_)) &&
               (!past_wall || crosses_wall(edge)) && layout_.course(edge) == course;
      });
    };
    if (any_drawn(Course::wraps, false))
      result.push_back(key(colour::line, "➡", "wraps round the board"));
    if (any_drawn(Course::jumps, false))
      result.push_back(key(colour::line, "┈┈", "a jump, not along this line"));
    if (!is_dense_ && any_drawn(Course::straight, true)) {
      result.push_back(
          key(colour::line, "╍╍",
              layout_.levels() > 1 ? "to another level" : "past a wall, or where one was"));
    }
    return result;
  }

  [[nodiscard]] std::string order_legend() const {
    if (!is_shaded()) return "";
    const auto cells =
        std::ranges::count_if(graph_.expanded, [](Depth place) { return place >= 0; });
    return scale_.legend("expanded first",
                         "last: " + detail::counted(cells, "cell") + ", from " +
                             (graph_.is_search_cut_short() ? "the first " : "") +
                             detail::counted(graph_.search->statistics.nodes, "node"));
  }

  /// Walls, exits and names are drawn as empty clusters, so that the graph's nodes are its cells.
  static std::string decoration(std::string_view name, double x, double y, Size extent,
                                const std::string& attributes) {
    return "subgraph \"cluster_" + std::string(name) + '_' + position(x, y) +
           "\" { graph [peripheries=0" +
           attribute("bb", position(x - extent.width / 2, y + extent.height / 2) + ',' +
                               position(x + extent.width / 2, y - extent.height / 2)) +
           attribute("lp", position(x, y)) + attributes + "] }\n";
  }

  void write_walls(std::ostream& out) const {
    const auto style = [&](Cell at) {
      const Paint paint = ground(at);
      return " label=" + quote(paint.glyph) + attribute("fontcolor", paint.ink) +
             attribute("fontsize", is_dense_ ? "8" : "24") +
             attribute("style", is_dense_ ? "filled" : "rounded,filled") +
             attribute("fillcolor", cleared_.contains(at) ? cleared_wall : paint.fill);
    };
    const double side = is_dense_ ? layout_.pitch : layout_.pitch - 12;
    for (auto first = layout_.walls.begin(); first != layout_.walls.end();) {
      context_.look_at_limits();
      auto last = first;  // Equal tiles that touch are drawn a run at a time.
      while (is_dense_ && std::next(last) != layout_.walls.end() &&
             *std::next(last) == *last + grid::east && ground(*last).glyph.empty() &&
             style(*last) == style(*std::next(last)))
        ++last;
      out << decoration("wall", (layout_.x(*first) + layout_.x(*last)) / 2, layout_.y(*first),
                        {layout_.x(*last) - layout_.x(*first) + side, side}, style(*first));
      first = std::next(last);
    }
  }

  void write_level_names(std::ostream& out) const {
    const double font_size = is_dense_ ? layout_.pitch * (1 + board_.rows() / 6.0) * 0.6 : 26;
    for (const Cell corner : layout_.level_corners()) {
      out << decoration("level", layout_.x(corner) + (layout_.level_width() - layout_.pitch) / 2,
                        layout_.y(corner) - layout_.pitch / 2 - font_size * 0.7,
                        {layout_.level_width(), font_size},
                        attribute("label", "level " + std::to_string(layout_.level(corner) + 1)) +
                            attribute("fontsize", number(font_size)));
    }
  }

  /// An arrow along `way` beside a cell: with `side` 1 it leaves the cell, and with -1 it enters.
  [[nodiscard]] std::string arrow(Cell at, grid::Direction way, int side, bool on_solution) const {
    constexpr std::array arrows{"⬉", "⬆", "⬈", "⬅", "", "➡", "⬋", "⬇", "⬊"};
    const int rows = std::clamp<int>(way.rows, -1, 1);
    const int cols = std::clamp<int>(way.cols, -1, 1);
    if ((rows == 0 && cols == 0) || (is_dense_ && !on_solution)) return "";
    const double away = side * (is_dense_ ? 20 : cell_side / 2 + 20);
    return decoration("exit", layout_.x(at) + cols * away, layout_.y(at) + rows * away, {36, 36},
                      attribute("label", arrows.at((rows + 1) * 3 + cols + 1)) +
                          attribute("fontsize", on_solution ? "32" : "18") +
                          attribute("fontcolor", on_solution ? colour::solution : colour::line));
  }

  /// An arrow off the board for each move that wraps round, and for the solution's one back in.
  void write_wraps(std::ostream& out) const {
    std::set<std::pair<Cell, Cell>> taken;  // A cell, and the place beside it that has an arrow.
    const auto write = [&](const Diagram::Edge& edge, VertexId id, int side) {
      const Cell at = graph_.vertices[id].cell;
      const grid::Direction way = *layout_.way(edge);
      if (taken.emplace(at, at + way * side).second) out << arrow(at, way, side, edge.on_solution);
    };
    for (const Diagram::Edge& edge : graph_.edges) {
      if (!edge.on_solution || layout_.course(edge) != Course::wraps) continue;
      write(edge, edge.from, 1);
      write(edge, edge.to, -1);
    }
    if (is_dense_ || is_tangled_) return;
    for (const Diagram::Edge& edge : graph_.edges) {
      if (layout_.course(edge) == Course::wraps) write(edge, edge.from, 1);
    }
  }

  /// The cell's own label, over the steps at which the solution is there.
  [[nodiscard]] std::string label_of(VertexId id, bool as_start) const {
    const Diagram::Vertex& vertex = graph_.vertices[id];
    const std::string letter = ground(vertex.cell).glyph;
    std::string note = as_start ? "start" : "";
    if (const auto steps = steps_.find(id); steps != steps_.end()) {
      note += (as_start ? ", " : vertex.goal ? "goal: " : "") + steps->second;
    } else if (!as_start) {
      note = vertex.goal ? "goal" : vertex.unfinished ? "…" : "";
    }
    const bool is_number_alone = letter.empty() && note.size() <= 4 && !as_start && !vertex.goal;
    const std::string label = font(R"( point-size="18")", letter, true) +
                              (letter.empty() || note.empty() ? "" : "<br/>") +
                              font(attribute("point-size", is_number_alone ? "16" : "11"), note);
    return label.empty() ? "\"\"" : '<' + label + '>';
  }

  /// By vertex, as "3, 7". A loop's last step, which closes it, is left out.
  [[nodiscard]] std::map<VertexId, std::string> steps_of_route() const {
    constexpr std::size_t longest = 6;
    std::map<VertexId, std::string> steps;
    const std::size_t end =
        graph_.route.size() - (context_.answer.loop && !graph_.route.empty() ? 1 : 0);
    for (std::size_t step = 1; !is_dense_ && step < end; ++step) {
      std::string& text = steps[graph_.route[step]];
      if (text.ends_with("…")) continue;
      text += text.size() >= longest ? "…" : (text.empty() ? "" : ", ") + std::to_string(step);
    }
    return steps;
  }

  /// Where a walk may start anywhere, only the solution's start is marked.
  [[nodiscard]] bool is_start(VertexId id) const {
    return graph_.vertices[id].step == 0 || (graph_.vertices[id].start && !starts_anywhere_);
  }

  /// By the legend if that gives the cell a glyph, or else by its place in the order of expansion,
  /// or else by the legend, or else `plain`.
  [[nodiscard]] std::string shade_or(VertexId id, std::string_view plain) const {
    const Cell at = graph_.vertices[id].cell;
    const Paint paint = ground(at);
    const bool is_plain = paint.fill == colour::floor || layout_.is_wall(at);
    if (is_shaded() && graph_.expanded[id] >= 0 && (is_plain || paint.glyph.empty()))
      return attribute("fillcolor", scale_(graph_.expanded[id]));
    if (is_plain) return attribute("fillcolor", plain);
    return attribute("fillcolor", paint.fill) + attribute("fontcolor", paint.ink);
  }

  /// A cell of a dense board.
  [[nodiscard]] std::string tile(VertexId id) const {
    const Diagram::Vertex& vertex = graph_.vertices[id];
    if (is_start(id) || vertex.goal) {
      const std::string_view mark = is_start(id) ? colour::start : colour::goal;
      return R"( label="●")" + attribute("fontcolor", mark) +
             " fontsize=" + number(line_width() * 7) + attribute("fillcolor", mark);
    }
    // Ground that differs from the plain floor, such as a guard, is a shade darker.
    const char letter = board_[vertex.cell];
    std::string text = shade_or(id, letter == '.' || letter == ' ' ? "#f8fafc" : "#dde1e6");
    const std::string glyph = ground(vertex.cell).glyph;
    if (!glyph.empty() && graph_.vertices.size() <= most_cells_apart)
      text += " fontsize=8 label=" + quote(glyph);
    return text;
  }

  /// A cell that stands apart from its neighbours.
  [[nodiscard]] std::string box(VertexId id) const {
    const Diagram::Vertex& vertex = graph_.vertices[id];
    const bool as_start = is_start(id);
    const Accent accent(vertex.in_loop);
    std::string text = " label=" + label_of(id, as_start);
    if (vertex.on_solution) text += attribute("color", accent.ink);
    if (vertex.on_solution || as_start || vertex.goal) text += " penwidth=2";
    if (vertex.in_loop) text += " shape=circle";
    if (vertex.goal) text += " peripheries=2";
    return text + shade_or(id, as_start             ? start_fill
                               : vertex.on_solution ? accent.tint
                                                    : colour::floor);
  }

  [[nodiscard]] double line_width() const {
    return std::max(4.0, std::sqrt(static_cast<double>(graph_.vertices.size())) / 22);
  }

  [[nodiscard]] bool crosses_wall(const Diagram::Edge& edge) const {
    return layout_.changes_level(edge)
               ? edge.on_solution
               : detail::crosses_wall(context_.space, graph_.vertices[edge.from].cell,
                                      graph_.vertices[edge.to].cell);
  }

  /// Whether the move slides along a row, column or diagonal, where it would hide behind cells.
  [[nodiscard]] bool slides(const Diagram::Edge& edge) const {
    const int rows =
        std::abs(graph_.vertices[edge.from].cell.row - graph_.vertices[edge.to].cell.row);
    const int cols =
        std::abs(graph_.vertices[edge.from].cell.col - graph_.vertices[edge.to].cell.col);
    return std::max(rows, cols) > 1 && (rows == 0 || cols == 0 || rows == cols) &&
           layout_.course(edge) != Course::wraps;
  }

  static constexpr std::string_view cleared_wall = "#b6bdc9";
  static constexpr std::string_view start_fill = "#fbbf24";

  const grid::Grid<char>& board_ = *context_.space.board();
  const bool is_dense_ = graph_.vertices.size() >
                         (context_.is_for_slide ? most_cells_apart_on_slide : most_cells_apart);
  const bool is_tangled_ = context_.is_for_slide &&
                           graph_.edges.size() > most_moves_a_cell* graph_.vertices.size();
  const BoardLayout layout_{context_, is_dense_ ? 12.0 : 84.0};
  const bool starts_anywhere_ = std::ranges::all_of(graph_.vertices, &Diagram::Vertex::start);
  const std::map<VertexId, std::string> steps_ = steps_of_route();
  const std::set<Cell> cleared_ = cleared_walls(context_);
  Scale scale_{order_colours};
};

}  // namespace

std::unique_ptr<Style> board_style(const ExportContext& context) {
  return std::make_unique<BoardStyle>(context);
}

}  // namespace statewalk::driver::dot
