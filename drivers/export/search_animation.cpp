// A search on its board, as one SVG that plays itself. Each frame paints over the cells that have
// changed since the last, and stays until the end.

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <ostream>
#include <set>

#include "export/board_layout.hpp"
#include "export/svg.hpp"

namespace statewalk::driver {
namespace {

/// What a search has made of the cells so far. A cell is in the frontier while a node there waits,
/// and none has been expanded there in this round.
class CellStages {
 public:
  enum Stage : std::uint8_t { unseen, frontier, expanded };

  explicit CellStages(std::size_t cells) : cells_(cells) {}

  void apply(const Diagram::Event& event) {
    using Kind = Diagram::Event::Kind;
    if (event.kind == Kind::restart) {
      ++round;
      for (VertexId id = 0; id != cells_.size(); ++id) {
        if (cells_[id].shown != unseen) touched_.insert(id);
        cells_[id] = {.shown = cells_[id].shown};
      }
      return;
    }
    if (event.kind == Kind::enter) {
      ++expansions;
      latest = event.vertex;
    }
    if (event.vertex == detail::no_vertex) return;
    CellRecord& cell = cells_[event.vertex];
    cell.waiting += event.kind == Kind::generate ? 1 : -1;
    cell.is_expanded |= event.kind == Kind::enter;
    touched_.insert(event.vertex);
  }

  /// By stage, the cells that have come to it since the last call.
  std::array<std::vector<VertexId>, 3> take_changes() {
    std::array<std::vector<VertexId>, 3> changes;
    for (const VertexId id : touched_) {
      CellRecord& cell = cells_[id];
      const Stage stage = cell.is_expanded ? expanded : cell.waiting > 0 ? frontier : unseen;
      if (stage == cell.shown) continue;
      if (cell.shown == frontier) --frontier_cells;
      if (stage == frontier) ++frontier_cells;
      cell.shown = stage;
      changes.at(stage).push_back(id);
    }
    touched_.clear();
    return changes;
  }

  int round = 1;
  std::uint64_t expansions = 0;
  std::uint64_t frontier_cells = 0;  ///< As of `take_changes`.
  VertexId latest = detail::no_vertex;

 private:
  struct CellRecord {
    int waiting = 0;
    bool is_expanded = false;
    Stage shown = unseen;
  };

  std::vector<CellRecord> cells_;
  std::set<VertexId> touched_;
};

class SearchAnimation {
 public:
  SearchAnimation(std::ostream& out, const ExportContext& context) : out_(out), context_(context) {}

  void write() {
    const bool is_volume = layout_.levels() > 1;
    const double above = is_volume ? 16 : 0;  // For the names of the first levels.
    svg::open(out_, context_, {layout_.size.width, above + layout_.size.height}, keys());
    x0_ = -layout_.left - layout_.size.width / 2;
    y0_ = above - layout_.top;
    const auto ids = context_.ids();
    out_ << squares({ids.begin(), ids.end()}, fills[CellStages::unseen]);
    write_frames();
    write_grid();
    write_landmarks();
    out_ << svg::group("solution", time_of(frames_), total_, total_, true) << solution()
         << "</g>\n";
    write_ends();
    out_ << svg::closing;
  }

 private:
  /// By stage. Orange and blue stay apart for the colour-blind too.
  static constexpr std::array<std::string_view, 3> fills{"#f1f3f6", "#fb923c", colour::visited};
  static constexpr std::size_t most_frames = 240;

  static double pitch_for(const ExportContext& context) {
    const Size cells = BoardLayout(context, 1).size;
    return std::clamp(std::floor(cells.scale_on_slide() / 2), 3.0, 32.0);
  }

  [[nodiscard]] std::vector<Key> keys() const {
    const auto mark = [](std::string glyph, std::string_view ink) {
      return Paint{.glyph = std::move(glyph), .ink = ink, .outline = 0};
    };
    std::vector<Key> result{{{.fill = fills[CellStages::frontier]}, "frontier"},
                            {{.fill = fills[CellStages::expanded]}, "expanded"},
                            {{.fill = colour::head}, "expanded last"},
                            {mark("●", colour::start), "start"}};
    if (marks_goals_) result.push_back({mark("●", colour::goal), "goal"});
    if (context_.answer.route)
      result.push_back({mark("━", colour::solution), context_.route_name()});
    std::ranges::copy(context_.keys({}), std::back_inserter(result));
    return result;
  }

  [[nodiscard]] double x(grid::Cell at) const { return x0_ + layout_.x(at); }
  [[nodiscard]] double y(grid::Cell at) const { return y0_ + layout_.y(at); }
  [[nodiscard]] double time_of(std::size_t frame) const {
    return frame == 0 ? 0 : 1 + static_cast<double>(frame) * step_;
  }

  /// "M3 4", or the same for another command of a path.
  static std::string to(char command, double across, double down) {
    return command + dot::number(across) + ' ' + dot::number(down);
  }

  [[nodiscard]] std::string squares(const std::vector<VertexId>& cells,
                                    std::string_view fill) const {
    if (cells.empty()) return "";
    const std::string side = dot::number(pitch_);
    const std::string square = 'h' + side + 'v' + side + "h-" + side + 'z';
    std::string path;
    for (const VertexId id : cells) {
      const grid::Cell at = graph_.vertices[id].cell;
      path += to('M', x(at) - pitch_ / 2, y(at) - pitch_ / 2) + square;
    }
    return "<path" + svg::attribute("fill", fill) + svg::attribute("d", path) + "/>\n";
  }

  /// A frame ends before an expansion, so that it has the children of the one before.
  void write_frames() {
    CellStages stages(graph_.vertices.size());
    std::size_t frame = 0;
    std::string captions;  // They lie over the cells of all frames.
    const auto end_frame = [&] {
      context_.look_at_limits();
      const bool is_last = frame + 1 == frames_;
      out_ << svg::group("cells", time_of(frame), total_, total_, true);
      const auto changes = stages.take_changes();
      for (std::size_t stage = 0; stage != changes.size(); ++stage)
        out_ << squares(changes.at(stage), fills.at(stage));
      out_ << "</g>\n";
      captions += svg::group("frame", time_of(frame), is_last ? total_ : time_of(frame + 1), total_,
                             is_last) +
                  svg::text(0, -9, "", progress(stages));
      if (stages.latest != detail::no_vertex) captions += squares({stages.latest}, colour::head);
      captions += "</g>\n";
      ++frame;
    };
    for (const Diagram::Event& event : graph_.events) {
      // The next round must not wipe the board before the last frame of this one has been seen.
      const bool goes_on =
          event.kind == Diagram::Event::Kind::enter || event.kind == Diagram::Event::Kind::restart;
      if (goes_on && stages.expansions == frame * stride_ && frame + 1 != frames_) end_frame();
      stages.apply(event);
    }
    end_frame();
    out_ << captions;
  }

  [[nodiscard]] static std::string progress(const CellStages& stages) {
    return (stages.round == 1 ? "" : "round " + std::to_string(stages.round) + " · ") +
           detail::counted(stages.expansions, "node") + " expanded · " +
           detail::counted(stages.frontier_cells, "cell") + " in the frontier";
  }

  void write_grid() const {
    if (pitch_ < 8) return;
    const double left = x0_ + layout_.left;
    const double top = y0_ + layout_.top;
    std::string lines;
    for (int col = 1; col * pitch_ < layout_.size.width; ++col)
      lines += to('M', left + col * pitch_, top) + to('l', 0, layout_.size.height);
    for (int row = 1; row * pitch_ < layout_.size.height; ++row)
      lines += to('M', left, top + row * pitch_) + to('l', layout_.size.width, 0);
    out_ << R"(<path stroke="white" stroke-width="0.5" shape-rendering="auto")"
         << svg::attribute("d", lines) << "/>\n";
  }

  /// Walls, the names of levels, and what stands on a cell, which leaves its rim to the search.
  void write_landmarks() const {
    const detail::Board& board = context_.space.labelled_board();
    const auto write_cell = [&](grid::Cell at, const Paint& paint, double side) {
      if (paint.fill != colour::floor) {
        out_ << svg::rectangle(x(at) - side / 2, y(at) - side / 2, {side, side},
                               svg::attribute("fill", paint.fill));
      }
      const auto letters =
          static_cast<double>(std::max<std::size_t>(detail::width_of(paint.glyph), 2));
      const double font = 1.2 * pitch_ / letters;
      if (font < 4) return;
      out_ << svg::text(x(at), y(at) + 0.35 * font,
                        svg::attribute("font-size", font) + svg::attribute("fill", paint.ink),
                        paint.glyph);
    };
    for (const grid::Cell at : layout_.walls) {
      context_.look_at_limits();
      const bool is_entered =
          std::ranges::binary_search(graph_.vertices, at, {}, &Diagram::Vertex::cell);
      write_cell(at, context_.painter.paint({board.label(at), Tile::Look::wall}),
                 is_entered ? 0.6 * pitch_ : pitch_);
    }
    for (const Diagram::Vertex& vertex : graph_.vertices) {
      if (layout_.is_wall(vertex.cell)) continue;
      write_cell(vertex.cell, context_.painter.paint({board.label(vertex.cell)}), 0.7 * pitch_);
    }
    for (const grid::Cell corner : layout_.level_corners()) {
      const double font = std::min(pitch_ * (1 + context_.space.board()->rows() / 6.0) * 0.6, 12.0);
      out_ << svg::text(x(corner) + (layout_.level_width() - pitch_) / 2,
                        y(corner) - pitch_ / 2 - 0.3 * font, svg::attribute("font-size", font),
                        "level " + std::to_string(layout_.level(corner) + 1));
    }
  }

  /// A move that wraps round is two stubs, and one that jumps or changes level is dotted.
  [[nodiscard]] std::string solution() const {
    std::string lines;
    std::string jumps;
    for (const Diagram::Edge& edge : graph_.edges) {
      if (!edge.on_solution) continue;
      const grid::Cell from = graph_.vertices[edge.from].cell;
      const grid::Cell end = graph_.vertices[edge.to].cell;
      const BoardLayout::Course course = layout_.course(edge);
      if (course == BoardLayout::Course::wraps) {
        const grid::Direction way = *layout_.way(edge);
        const double across = 0.7 * pitch_ * std::clamp<int>(way.cols, -1, 1);
        const double down = 0.7 * pitch_ * std::clamp<int>(way.rows, -1, 1);
        lines += to('M', x(from), y(from)) + to('l', across, down) + to('M', x(end), y(end)) +
                 to('l', -across, -down);
      } else {
        (course == BoardLayout::Course::jumps || layout_.changes_level(edge) ? jumps : lines) +=
            to('M', x(from), y(from)) + to('L', x(end), y(end));
      }
    }
    const double width = std::max(pitch_ / 5, 2.0);
    const std::string pen = R"(<path fill="none" stroke-linecap="round" shape-rendering="auto")" +
                            svg::attribute("stroke", colour::solution) +
                            svg::attribute("stroke-width", width);
    return pen + svg::attribute("d", lines) + "/>" + pen +
           svg::attribute("stroke-dasharray", "0 " + dot::number(2 * width)) +
           svg::attribute("d", jumps) + "/>";
  }

  void write_ends() const {
    const bool starts_anywhere = std::ranges::all_of(graph_.vertices, &Diagram::Vertex::start);
    for (const Diagram::Vertex& vertex : graph_.vertices) {
      const bool is_start = vertex.step == 0 || (vertex.start && !starts_anywhere);
      if (!is_start && !(vertex.goal && marks_goals_)) continue;
      out_ << R"(<circle stroke="white" shape-rendering="auto")"
           << svg::attribute("cx", x(vertex.cell)) << svg::attribute("cy", y(vertex.cell))
           << svg::attribute("r", std::max(0.34 * pitch_, 5.0))
           << svg::attribute("fill", is_start ? colour::start : colour::goal) << "/>\n";
    }
  }

  std::ostream& out_;
  const ExportContext& context_;
  const Diagram& graph_ = context_.graph;
  const double pitch_ = pitch_for(context_);
  const BoardLayout layout_{context_, pitch_};
  const bool marks_goals_ = std::ranges::any_of(graph_.vertices, &Diagram::Vertex::goal) &&
                            !std::ranges::all_of(graph_.vertices, &Diagram::Vertex::goal);
  const std::size_t expansions_ = static_cast<std::size_t>(
      std::ranges::count(graph_.events, Diagram::Event::Kind::enter, &Diagram::Event::kind));
  const std::size_t stride_ = expansions_ / most_frames + 1;  // Expansions a frame.
  /// The first has only the starts.
  const std::size_t frames_ = (expansions_ + stride_ - 1) / stride_ + 1;
  // In seconds: a frame, and the loop, which rests on the solution.
  const double step_ = std::min(0.5, 16 / static_cast<double>(frames_));
  const double total_ = time_of(frames_) + 3;
  // Where the layout's origin lies.
  double x0_ = 0;
  double y0_ = 0;
};

}  // namespace

void write_search_animation(std::ostream& out, const ExportContext& context) {
  SearchAnimation(out, context).write();
}

}  // namespace statewalk::driver
