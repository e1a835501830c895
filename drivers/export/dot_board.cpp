// A board graph in DOT, with every cell at its place on the grid.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <ostream>
#include <set>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/space/detail/trail.hpp>

#include "export/dot_heading.hpp"
#include "export/dot_layout.hpp"
#include "export/dot_writers.hpp"

namespace statewalk::driver::dot {
namespace {

using grid::Cell;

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

/// Where the cells are, in points. The levels of a volume wrap into rows.
class Places {
 public:
  Places(const ExportContext& context, double cell_pitch)
      : pitch(cell_pitch),
        levels_(context.space.labelled_board().levels()),
        level_cols_((context.space.board()->cols() + 1) / levels_),
        level_rows_(context.space.board()->rows() + 1 +
                    (pitch < 40 ? context.space.board()->rows() / 6 : 0)) {
    const auto size_with = [&](int in_a_row) {
      const int rows = (levels_ + in_a_row - 1) / in_a_row;
      return Size{pitch * in_a_row * level_cols_, pitch * rows * level_rows_};
    };
    in_a_row_ = std::ranges::max(std::views::iota(1, levels_ + 1), {},
                                 [&](int length) { return size_with(length).scale_on_slide(); });
  }

  [[nodiscard]] int levels() const { return levels_; }
  [[nodiscard]] int level(Cell at) const { return at.col / level_cols_; }
  [[nodiscard]] bool is_gap(Cell at) const { return (at.col + 1) % level_cols_ == 0; }
  [[nodiscard]] double x(Cell at) const {
    return pitch * (level(at) % in_a_row_ * level_cols_ + at.col % level_cols_);
  }
  [[nodiscard]] double y(Cell at) const {
    const int band = level(at) / in_a_row_;
    return pitch * (band * level_rows_ + at.row);
  }
  [[nodiscard]] Cell corner_of(int number) const { return {0, number * level_cols_}; }
  [[nodiscard]] double level_width() const { return pitch * (level_cols_ - 1); }

  const double pitch;

 private:
  int levels_;
  int level_cols_;
  int level_rows_;
  int in_a_row_ = 1;
};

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

class BoardWriter {
 public:
  BoardWriter(std::ostream& out, const ExportContext& context)
      : out_(out), context_(context), graph_(context.graph), board_(*context.space.board()) {
    if (is_shaded()) scale_.last = std::max<long>(std::ranges::max(graph_.expanded), 0);
  }

  void write() {
    const bool bends =
        graph_.vertices.size() <= most_cells_to_avoid &&
        std::ranges::any_of(graph_.edges, [&](const auto& edge) { return slides(edge); });
    const std::set<Cell> walls = wall_cells();
    write_opening(out_, context_, size(walls), legend());
    const std::string side = number((is_dense_ ? places_.pitch : cell_side) / 72);
    out_ << "graph [layout=nop outputorder=" << (is_dense_ ? "nodesfirst" : "edgesfirst")
         << " splines=" << (bends ? "true" : "line") << "];\n"
         << "node [fixedsize=shape margin=0 width=" << side << " height=" << side
         << (is_dense_ ? R"( style=filled penwidth=0 label="")" : "") << "];\n";
    // Among tiles, the marks of starts and goals are larger than their cells, and so come last.
    for (const bool marked : {false, true}) {
      for (const VertexId id : context_.ids()) {
        if ((is_dense_ && (is_start(id) || graph_.vertices[id].goal)) == marked) write_cell(id);
      }
    }
    if (is_dense_) {
      write_path();
    } else {
      write_moves();
    }
    write_walls(walls);
    write_level_names();
    out_ << "}\n";
  }

 private:
  static constexpr double cell_side = 48;

  [[nodiscard]] bool is_shaded() const { return !graph_.expanded.empty(); }
  [[nodiscard]] bool is_wall(Cell at) const {
    return context_.space.walls().find(board_[at]) != std::string_view::npos;
  }

  [[nodiscard]] std::set<Cell> wall_cells() const {
    std::set<Cell> walls;
    const auto add = [&](Cell at) {
      if (board_.contains(at) && is_wall(at) && !places_.is_gap(at)) walls.insert(at);
    };
    for (const Diagram::Vertex& vertex : graph_.vertices) {
      for (const grid::Direction way : grid::eight_ways) add(vertex.cell + way);
    }
    for (std::size_t place = 0; !graph_.truncated && place != board_.size(); ++place) {
      add(board_.cell(place));
    }
    // A wall that the puzzle can clear away and then stand on is also a cell of the graph, which is
    // drawn inside it.
    for (const Diagram::Vertex& vertex : graph_.vertices) add(vertex.cell);
    return walls;
  }

  [[nodiscard]] Size size(const std::set<Cell>& walls) const {
    std::vector<Cell> cells(walls.begin(), walls.end());
    for (const Diagram::Vertex& vertex : graph_.vertices) cells.push_back(vertex.cell);
    if (cells.empty()) return {};
    const auto span = [&](auto coordinate) {
      const auto of = [&](Cell at) { return (places_.*coordinate)(at); };
      const auto [least, most] = std::ranges::minmax(cells, {}, of);
      return of(most) - of(least) + places_.pitch;
    };
    return {span(&Places::x), span(&Places::y)};
  }

  [[nodiscard]] Legend legend() const {
    Legend result;
    if (is_dense_) result.keys = {key(start_mark, "●", "start"), key(colour::changed, "●", "goal")};
    if (is_tangled_ && !is_dense_) result.keys.emplace_back("other moves are left out");
    if (!cleared_.empty())
      result.keys.push_back(key(cleared_wall, "■", "a wall that the solution clears"));
    if (!is_dense_ && std::ranges::any_of(graph_.edges, [&](const auto& edge) {
          return (edge.on_solution || !is_tangled_) && crosses_wall(edge);
        })) {
      result.keys.push_back(
          key(colour::line, "╍╍",
              places_.levels() > 1 ? "to another level" : "past a wall, or where one was"));
    }
    if (is_shaded()) {
      const auto cells =
          std::ranges::count_if(graph_.expanded, [](Depth place) { return place >= 0; });
      result.table = scale_legend(scale_, "expanded first",
                                  "last: " + detail::counted(cells, "cell") + ", from " +
                                      (graph_.search->stopped_by ? "the first " : "") +
                                      detail::counted(graph_.search->statistics.nodes, "node"));
    }
    return result;
  }

  /// Walls, exits and names are drawn as empty clusters, so that the graph's nodes are its cells.
  void write_decoration(std::string_view name, double x, double y, Size extent,
                        const std::string& attributes) {
    out_ << "subgraph \"cluster_" << name << '_' << position(x, y) << "\" { graph [peripheries=0"
         << attribute("bb", position(x - extent.width / 2, y + extent.height / 2) + ',' +
                                position(x + extent.width / 2, y - extent.height / 2))
         << attribute("lp", position(x, y)) << attributes << "] }\n";
  }

  void write_walls(const std::set<Cell>& walls) {
    const auto style = [&](Cell at) {
      return R"( label="")" + attribute("style", is_dense_ ? "filled" : "rounded,filled") +
             attribute("fillcolor", cleared_.contains(at) ? cleared_wall : colour::wall);
    };
    const double side = is_dense_ ? places_.pitch : places_.pitch - 12;
    for (auto first = walls.begin(); first != walls.end();) {
      context_.look_at_limits();
      auto last = first;  // Tiles that touch are drawn a run at a time.
      while (is_dense_ && std::next(last) != walls.end() &&
             *std::next(last) == *last + grid::east && !cleared_.contains(*last) &&
             !cleared_.contains(*std::next(last)))
        ++last;
      write_decoration("wall", (places_.x(*first) + places_.x(*last)) / 2, places_.y(*first),
                       {places_.x(*last) - places_.x(*first) + side, side}, style(*first));
      first = std::next(last);
    }
  }

  void write_level_names() {
    if (places_.levels() == 1) return;
    std::set<int> levels;
    for (const Diagram::Vertex& vertex : graph_.vertices) levels.insert(places_.level(vertex.cell));
    const double font_size = is_dense_ ? places_.pitch * (1 + board_.rows() / 6.0) * 0.6 : 26;
    for (const int level : levels) {
      const Cell corner = places_.corner_of(level);
      write_decoration("level", places_.x(corner) + (places_.level_width() - places_.pitch) / 2,
                       places_.y(corner) - places_.pitch / 2 - font_size * 0.7,
                       {places_.level_width(), font_size},
                       attribute("label", "level " + std::to_string(level + 1)) +
                           attribute("fontsize", number(font_size)));
    }
  }

  void write_exit(const Diagram::Vertex& vertex) {
    constexpr std::array arrows{"⬉", "⬆", "⬈", "⬅", "", "➡", "⬋", "⬇", "⬊"};
    const int rows = std::clamp<int>(vertex.exit_way.rows, -1, 1);
    const int cols = std::clamp<int>(vertex.exit_way.cols, -1, 1);
    if ((rows == 0 && cols == 0) || (is_dense_ && !vertex.on_solution)) return;
    const double away = cell_side / 2 + 20;
    write_decoration(
        "exit", places_.x(vertex.cell) + cols * away, places_.y(vertex.cell) + rows * away,
        {36, 36},
        attribute("label", arrows.at((rows + 1) * 3 + cols + 1)) +
            attribute("fontsize", vertex.on_solution ? "32" : "18") +
            attribute("fontcolor", vertex.on_solution ? colour::solution : colour::line));
  }

  /// The cell's own label, over the steps at which the solution is there.
  [[nodiscard]] std::string label_of(VertexId id, bool as_start) const {
    const Diagram::Vertex& vertex = graph_.vertices[id];
    std::string letter = context_.space.labelled_board().label(vertex.cell);
    if (letter == "." || letter == " " || is_wall(vertex.cell)) letter.clear();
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
  [[nodiscard]] boost::unordered_flat_map<VertexId, std::string> steps_of_route() const {
    constexpr std::size_t longest = 6;
    boost::unordered_flat_map<VertexId, std::string> steps;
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

  void write_cell(VertexId id) {
    context_.look_at_limits();
    const Diagram::Vertex& vertex = graph_.vertices[id];
    const bool as_start = is_start(id);
    const bool is_expanded = is_shaded() && graph_.expanded[id] >= 0;
    std::string fill(colour::floor);
    if (is_expanded) fill = scale_(graph_.expanded[id]);
    out_ << id << " ["
         << attribute("pos", position(places_.x(vertex.cell), places_.y(vertex.cell)));
    if (is_dense_) {
      // Ground that differs from the plain floor, such as a guard, is a shade darker.
      const char letter = board_[vertex.cell];
      if (!is_expanded) fill = letter == '.' || letter == ' ' ? "#f8fafc" : "#dde1e6";
      if (letter != '.' && graph_.vertices.size() <= most_cells_apart && !as_start &&
          !vertex.goal) {
        out_ << " fontsize=8 label=" << quote(context_.space.labelled_board().label(vertex.cell));
      }
    } else {
      out_ << " label=" << label_of(id, as_start);
      if (vertex.on_solution)
        out_ << attribute("color", vertex.in_loop ? colour::loop : colour::solution);
      if (!is_expanded) {
        if (vertex.on_solution) fill = vertex.in_loop ? colour::loop_tint : colour::solution_tint;
        if (as_start) fill = colour::head;
      }
      if (vertex.on_solution || as_start || vertex.goal) out_ << " penwidth=2";
      if (vertex.in_loop) out_ << " shape=circle";
      if (vertex.goal) out_ << " peripheries=2";
    }
    if (is_dense_ && (as_start || vertex.goal)) {
      out_ << R"( label="●")" << attribute("fontcolor", as_start ? start_mark : colour::changed)
           << " fontsize=" << number(line_width() * 7);
      fill = as_start ? start_mark : colour::changed;
    }
    out_ << attribute("fillcolor", fill) << "];\n";
    if (vertex.exit) write_exit(vertex);
  }

  [[nodiscard]] double line_width() const {
    return std::max(4.0, std::sqrt(static_cast<double>(graph_.vertices.size())) / 22);
  }

  [[nodiscard]] bool changes_level(const Diagram::Edge& edge) const {
    return places_.level(graph_.vertices[edge.from].cell) !=
           places_.level(graph_.vertices[edge.to].cell);
  }

  [[nodiscard]] bool crosses_wall(const Diagram::Edge& edge) const {
    return changes_level(edge)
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
    return std::max(rows, cols) > 1 && (rows == 0 || cols == 0 || rows == cols);
  }

  void write_path() {
    out_ << "edge [dir=none headclip=false tailclip=false penwidth=" << number(line_width())
         << "];\n";
    for (const Diagram::Edge& edge : graph_.edges) {
      if (!edge.on_solution) continue;
      out_ << edge.from << " -> " << edge.to << " ["
           << attribute("color", edge.in_loop ? colour::loop : colour::solution)
           << (changes_level(edge) ? " style=dashed penwidth=2" : "") << "];\n";
    }
  }

  /// A move and its reverse share one line, which has no arrows if every move has a reverse. Moves
  /// between levels would hide the rest, so only the solution's are seen.
  void write_moves() {
    boost::unordered_flat_map<std::pair<VertexId, VertexId>, bool, detail::Hash> on_solution;
    for (const Diagram::Edge& edge : graph_.edges)
      on_solution[{edge.from, edge.to}] |= edge.on_solution;
    const bool symmetric = std::ranges::all_of(graph_.edges, [&](const Diagram::Edge& edge) {
      return on_solution.contains({edge.to, edge.from});
    });
    for (const Diagram::Edge& edge : graph_.edges) {
      const auto reverse = on_solution.find({edge.to, edge.from});
      const bool shared = reverse != on_solution.end() && !edge.on_solution;
      if (is_tangled_ && !edge.on_solution) continue;
      if (shared && (reverse->second || edge.from > edge.to)) continue;
      const std::string_view arrows = !shared ? "" : symmetric ? " dir=none" : " dir=both";
      const std::string_view style = crosses_wall(edge)    ? " style=dashed"
                                     : changes_level(edge) ? " style=invis"
                                                           : "";
      out_ << edge.from << " -> " << edge.to << " [" << arrows << style << edge_style(edge)
           << "];\n";
    }
  }

  static constexpr std::string_view cleared_wall = "#b6bdc9";
  static constexpr std::string_view start_mark = "#0284c7";

  std::ostream& out_;
  const ExportContext& context_;
  const Diagram& graph_;
  const grid::Grid<char>& board_;
  const bool is_dense_ = graph_.vertices.size() >
                         (context_.is_for_slide ? most_cells_apart_on_slide : most_cells_apart);
  const bool is_tangled_ = context_.is_for_slide &&
                           graph_.edges.size() > most_moves_a_cell* graph_.vertices.size();
  const Places places_{context_, is_dense_ ? 12.0 : 84.0};
  const bool starts_anywhere_ = std::ranges::all_of(graph_.vertices, &Diagram::Vertex::start);
  const boost::unordered_flat_map<VertexId, std::string> steps_ = steps_of_route();
  const std::set<Cell> cleared_ = cleared_walls(context_);
  colour::Scale scale_{order_colours, 0};
};

}  // namespace

void write_board(std::ostream& out, const ExportContext& context) {
  BoardWriter(out, context).write();
}

}  // namespace statewalk::driver::dot
