#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/space/detail/drawing.hpp>

namespace statewalk::detail {
namespace {

using grid::Cell;
using grid::Direction;

/// Boards that would be wider than this with step numbers get one arrow a cell instead.
constexpr std::size_t widest_numbered = 120;

/// The unit step that leads from one cell to the other, if a straight line does.
std::optional<Direction> heading(Cell from, Cell to) {
  const int rows = to.row - from.row;
  const int cols = to.col - from.col;
  if (from == to || (rows != 0 && cols != 0 && std::abs(rows) != std::abs(cols))) return {};
  const auto sign = [](int n) { return static_cast<std::int8_t>(std::clamp(n, -1, 1)); };
  return Direction{sign(rows), sign(cols)};
}

std::string_view arrow(Direction way, bool in_loop) {
  constexpr std::array single{"↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"};
  constexpr std::array twin{"⇖", "⇑", "⇗", "⇐", "", "⇒", "⇙", "⇓", "⇘"};
  return (in_loop ? twin : single).at((way.rows + 1) * 3 + way.cols + 1);
}

enum class Ink : std::uint8_t { plain, wall, path, loop };

struct Mark {
  std::string text;
  Ink ink = Ink::plain;
};

class RouteDrawing {
 public:
  RouteDrawing(Space& space, const Answer& answer, bool colour, Budget& budget)
      : space_(space),
        board_(*space.board()),
        route_(*answer.route),
        loop_(answer.loop),
        colour_(colour),
        budget_(budget) {
    require_memory(budget, (route_.choices.size() + 1) * bytes_per_step);
    points_.reserve(route_.choices.size() + 1);
    space.follow(route_, [&](std::size_t step) { note(step); });
    obeys_board_ = std::ranges::all_of(points_, [&](const RoutePoint& point) {
      return !point.at || (loop_ && !point.way) ||
             (point.way && to_string(*point.way) == std::string(1, board_[*point.at]));
    });
    label_width_ = std::to_string(route_.choices.size()).size() + (loop_ ? 2 : 1);
    const Board& labels = space.labelled_board();
    for (std::size_t place = 0; labels.has_labels() && place != board_.size(); ++place) {
      label_width_ = std::max(label_width_, width_of(labels.label(board_.cell(place))));
    }
    numbered_ = !straight_ || jumps_ || labels.has_labels() ||
                board_.cols() * (label_width_ + 3) <= widest_numbered;
    for (std::size_t step = 0; step != points_.size(); ++step) mark(step);
  }

  std::string text() {
    std::string out;
    // Numbered boards have a gap around every cell for the arrows: cell (r, c) is at (2r, 2c).
    const int scale = numbered_ ? 2 : 1;
    const int margin = numbered_ ? 1 : 0;
    const int last_row = (board_.rows() - 1) * scale;
    for (int row = -margin; row <= last_row + margin; ++row) {
      require_alive(budget_);
      std::string line;
      for (int col = left_margin_ ? -margin : 0; col < board_.cols() * scale; ++col) {
        append(line, {row, col}, scale);
      }
      line.erase(line.find_last_not_of(' ') + 1);
      const bool needed = row % scale == 0 || (row >= 0 && row <= last_row && straight_);
      if (needed || !line.empty()) out.append(line) += '\n';
    }
    if (loop_) {
      out += "→ " + counted(loop_->prefix, "step") + " before the loop, ⇒ " +
             counted(loop_->cycle, "step") + " in it\n";
    }
    if (ambiguous_ || jumps_) out += moves();
    return out;
  }

 private:
  /// Where the route is after a step, and which way it goes on.
  struct RoutePoint {
    std::optional<Cell> at;
    std::optional<Direction> way;
  };

  /// For its point and its mark, while the table of marks grows.
  static constexpr std::size_t bytes_per_step = 192;

  void note(std::size_t step) {
    require_alive_at(step, &budget_);
    RoutePoint point{space_.position(Space::passing), {}};
    if (point.at && !board_.contains(*point.at)) point.at.reset();
    if (step != 0 && point.at && points_.back().at) join(points_.back(), *point.at);
    if (step != route_.choices.size()) {
      const Choice choice = route_.choices[step];
      last_way_ = space_.direction(Space::passing, choice);
      if (!last_way_) last_name_ = space_.move_name(Space::passing, choice);
      // A step off the board has no destination cell, so its direction must come from the
      // transition.
      if (last_way_) point.way = heading({}, Cell{} + *last_way_);
    }
    points_.push_back(point);
  }

  /// Decides how to draw the last move, which led from `point` to the cell `to`.
  void join(RoutePoint& point, Cell to) {
    const Cell from = *point.at;
    point.way = heading(from, to);
    if (from == to) return;
    if (is_jump(from, to)) {
      point.way.reset();
      jumps_ = true;
    } else if (!point.way) {
      straight_ = false;
    }
  }

  /// Whether a line between the two cells could misrepresent the last move: it wraps round the
  /// board, teleports or passes a wall, or nothing says that it went along that line.
  bool is_jump(Cell from, Cell to) {
    if (crosses_wall(space_, from, to)) return true;
    if (last_way_ && from + *last_way_ == to) return false;
    const std::optional<Direction> way = heading(from, to);
    if (!way) return last_way_.has_value();
    if (from + *way == to) return last_way_ ? !points(*way) : points(-*way);
    return !points(*way) || !slides_on(from + *way, to);
  }

  /// Whether the last move is a Direction along the unit step `way`, or has that step's name.
  [[nodiscard]] bool points(Direction way) const {
    return last_way_ ? heading({}, Cell{} + *last_way_) == way : last_name_ == to_string(way);
  }

  /// Tells a slide from a teleport in the same direction: from a cell that a slide passes, a move
  /// leads to the same end. True also where the rules cannot be asked about that cell.
  bool slides_on(Cell passed, Cell end) {
    const std::optional<StateId> state = space_.state_at(passed);
    if (!state || space_.is_goal(*state)) return true;
    return std::ranges::any_of(space_.successors(*state), [&](const Successor& next) {
      return space_.position(next.state) == end;
    });
  }

  void mark(std::size_t step) {
    const bool last = step + 1 == points_.size();
    const auto& [at, way] = points_[step];
    if (!at || (last && loop_)) return;
    const bool in_loop = loop_ && static_cast<Depth>(step) >= loop_->prefix;
    const Ink ink = in_loop ? Ink::loop : Ink::path;
    if (numbered_) {
      put({2 * at->row, 2 * at->col}, {label(step, in_loop), ink});
    } else {
      const bool keeps_letter = !way || (step == 0 && is_landmark(step));
      put(*at,
          {keeps_letter ? std::string(1, board_[*at]) : std::string(arrow(*way, in_loop)), ink});
    }
    if (!way || !straight_) return;
    const std::optional<Cell> next = points_[step + 1].at;
    for (Cell on = *at; on != next.value_or(*at + *way); on += *way) {
      const Mark pointer{std::string(arrow(*way, in_loop)), ink};
      if (numbered_) put(Cell{2 * on.row, 2 * on.col} + *way, pointer);
      if (!numbered_ && on != *at) put(on, pointer);
    }
  }

  /// Whether the cell's character says something that the arrows do not.
  [[nodiscard]] bool is_landmark(std::size_t step) const {
    const char letter = board_[*points_[step].at];
    return !obeys_board_ && letter != '.' && letter != ' ' &&
           std::isdigit(static_cast<unsigned char>(letter)) == 0;
  }

  [[nodiscard]] std::string label(std::size_t step, bool in_loop) const {
    std::string text = std::to_string(step);
    if (in_loop) return '[' + text + ']';
    return is_landmark(step) ? board_[*points_[step].at] + text : text;
  }

  void put(Cell at, const Mark& mark) {
    require_alive_at(marks_put_++, &budget_);
    left_margin_ |= at.col < 0;
    if (!marks_.try_emplace(at, mark).second) ambiguous_ = true;
  }

  void append(std::string& line, Cell at, int scale) const {
    Mark mark;
    if (const auto found = marks_.find(at); found != marks_.end()) {
      mark = found->second;
    } else if (at.row % scale == 0 && at.col % scale == 0) {
      const Cell cell{at.row / scale, at.col / scale};
      const bool wall = space_.walls().find(board_[cell]) != std::string_view::npos;
      mark = {space_.labelled_board().label(cell), wall ? Ink::wall : Ink::plain};
    }
    const std::size_t gap = straight_ ? 3 : 1;
    const std::size_t width = !numbered_ ? 1 : at.col % 2 == 0 ? label_width_ : gap;
    const std::size_t spare = width - std::min(width, width_of(mark.text));
    constexpr std::array<std::string_view, 4> escapes{"", "\033[2m", "\033[1;32m", "\033[1;35m"};
    const std::string_view escape = colour_ ? escapes.at(static_cast<std::size_t>(mark.ink)) : "";
    const std::size_t after = straight_ ? spare / 2 : 0;
    line.append(spare - after, ' ').append(escape).append(mark.text);
    line.append(escape.empty() ? "" : "\033[0m").append(after, ' ');
  }

  /// The moves as a line of text. It is added if the picture is ambiguous: the route jumps,
  /// or revisits a cell, which shows only its first visit.
  std::string moves() {
    std::string line = "moves:";
    space_.follow(route_, [&](std::size_t step) {
      if (step == route_.choices.size()) return;
      require_alive_at(step, &budget_);
      line.append(" ").append(space_.move_name(Space::passing, route_.choices[step]));
    });
    return line + '\n';
  }

  Space& space_;
  const grid::Grid<char>& board_;
  const Route& route_;
  std::optional<Loop> loop_;
  bool colour_;
  Budget& budget_;
  std::size_t marks_put_ = 0;
  std::vector<RoutePoint> points_;
  boost::unordered_flat_map<Cell, Mark, Hash> marks_;
  std::optional<Direction> last_way_;  // The last move that was noted, if it is a Direction;
  std::string last_name_;              // and otherwise its name.
  std::size_t label_width_ = 0;
  bool straight_ = true;  // Whether an arrow can show every step; a knight's it cannot.
  bool jumps_ = false;    // Whether some step has no line; see is_jump.
  bool numbered_ = true;
  bool left_margin_ = false;
  bool ambiguous_ = false;
  bool obeys_board_ = false;  // Whether each cell's letter is the way out of it, as for a robot.
};

}  // namespace

bool crosses_wall(const Space& space, Cell from, Cell to) {
  const std::optional<Direction> way = heading(from, to);
  if (!way) return false;
  for (Cell at = from + *way; at != to; at += *way) {
    if (space.walls().find((*space.board())[at]) != std::string_view::npos) return true;
  }
  return false;
}

std::string draw_route(Space& space, const Answer& answer, bool colour, Budget& budget) {
  return RouteDrawing(space, answer, colour, budget).text();
}

}  // namespace statewalk::detail
