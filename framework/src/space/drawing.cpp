#include <algorithm>
#include <string>
#include <vector>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/space/detail/drawing.hpp>

namespace statewalk::detail {
namespace {

/// Sets blocks of text side by side, in as many bands as the page's width asks for.
class Columns {
 public:
  void add(const std::string& block) {
    const std::vector<std::string> lines = lines_of(block);
    std::size_t width = 0;
    for (const std::string& line : lines) width = std::max(width, width_of(line));
    if (used_ + width > page_width) end_band();
    band_.resize(std::max(band_.size(), lines.size()));
    for (std::size_t row = 0; row != lines.size(); ++row) {
      band_[row].append(used_ - width_of(band_[row]), ' ').append(lines[row]);
    }
    used_ += width + gap;
  }

  /// What the text may take, on top of its size, when it next grows.
  [[nodiscard]] std::size_t bytes_to_grow() const {
    return text_.size() > text_.capacity() / 8 * 7 ? text_.size() : 0;
  }

  std::string finish(std::string_view legend) {
    end_band();
    text_ += legend;
    return std::move(text_);
  }

 private:
  static constexpr std::size_t page_width = 80;
  static constexpr std::size_t gap = 3;

  void end_band() {
    if (!text_.empty()) text_ += '\n';
    for (std::string& line : band_)
      text_.append(line.erase(line.find_last_not_of(' ') + 1)) += '\n';
    band_.clear();
    used_ = 0;
  }

  std::string text_;
  std::vector<std::string> band_;
  std::size_t used_ = 0;
};

std::string draw_board(const Board& labelled) {
  const grid::Grid<char>& board = *labelled.letters();
  if (labelled.has_labels()) {
    Picture picture{{board.rows(), board.cols()}};
    for (std::size_t place = 0; place != board.size(); ++place) {
      picture.cells[board.cell(place)] = labelled.label(board.cell(place));
    }
    return text_of(picture) + '\n';
  }
  std::string text;
  for (int row = 0; row != board.rows(); ++row) {
    text.append(std::to_address(board.begin()) + board.index({row, 0}), board.cols()) += '\n';
  }
  return text;
}

/// Every state of the route, each under the move that led to it.
std::string draw_states(Space& space, const Route& route, const std::optional<Loop>& loop,
                        Budget& budget) {
  Columns columns;
  std::string heading = "start";
  space.follow(route, [&](std::size_t step) {
    require_alive(budget);
    require_memory(budget, columns.bytes_to_grow());
    const std::string state = text_of(space.draw(Space::passing));
    if (loop && static_cast<Depth>(step) >= loop->prefix) heading = '[' + heading + ']';
    columns.add(route.choices.empty() ? state : heading + '\n' + state);
    if (step == route.choices.size()) return;
    heading =
        std::to_string(step + 1) + ": " + space.move_name(Space::passing, route.choices[step]);
  });
  return columns.finish(loop ? "steps in [ ] are in the loop\n" : "");
}

}  // namespace

std::string show(Space& space, const Answer& answer, bool colour, Budget& budget) {
  const Abilities can = space.abilities();
  if (space.board() != nullptr && !can.draw) {
    if (!answer.route) return draw_board(space.labelled_board());
    if (can.position) return draw_route(space, answer, colour, budget);
    return draw_board(space.labelled_board()) +
           draw_states(space, *answer.route, answer.loop, budget);
  }
  if (answer.route) return draw_states(space, *answer.route, answer.loop, budget);
  return space.starts().empty() ? "" : draw_states(space, Route{}, {}, budget);
}

std::string side_by_side(std::span<const std::string> blocks) {
  Columns columns;
  for (const std::string& block : blocks) columns.add(block);
  return columns.finish("");
}

std::string show(Space& space, const Answer& answer, bool colour) {
  const Limits none{.memory = unlimited};
  Budget budget(none);
  return show(space, answer, colour, budget);
}

}  // namespace statewalk::detail
