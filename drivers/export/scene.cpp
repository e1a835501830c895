#include "export/scene.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {
namespace {

using grid::Cell;
using Look = Tile::Look;

/// A board of more cells than this is cropped to a square of the given side.
constexpr std::size_t largest_whole_board = 600;
constexpr int cropped_side = 11;

struct Window {
  Cell corner;
  int rows;
  int cols;
};

/// Where to look in a large drawing: at the first cell that differs from the bare board, or else at
/// its rarest label, which is likely to be a piece.
Cell focus_of(const grid::Grid<std::string>& drawing, const grid::Grid<char>* board) {
  if (drawing.size() <= largest_whole_board) return {};
  auto focus = drawing.end();
  if (board != nullptr && board->size() == drawing.size()) {
    focus = std::ranges::mismatch(drawing, *board, [](const std::string& drawn, char bare) {
              return drawn == std::string_view(&bare, 1);
            }).in1;
  }
  if (focus == drawing.end()) {
    std::map<std::string_view, std::size_t> uses;
    for (const std::string& label : drawing) ++uses[label];
    focus = std::ranges::min_element(drawing, {},
                                     [&](const std::string& label) { return uses[label]; });
  }
  return drawing.cell(focus - drawing.begin());
}

template <class T>
Window window_on(const grid::Grid<T>& board, Cell at) {
  if (board.size() <= largest_whole_board) return {{}, board.rows(), board.cols()};
  const int rows = std::min(board.rows(), cropped_side);
  const int cols = std::min(board.cols(), cropped_side);
  return {{std::clamp(at.row - rows / 2, 0, board.rows() - rows),
           std::clamp(at.col - cols / 2, 0, board.cols() - cols)},
          rows,
          cols};
}

template <class T>
Scene scene_on(const grid::Grid<T>& board, const detail::Space& space,
               const std::optional<Cell>& head, std::optional<detail::StateId> state,
               Cell otherwise = {}) {
  const Window window = window_on(board, head.value_or(otherwise));
  Scene scene{.tiles = {window.rows, window.cols}, .corner = window.corner};
  for (std::size_t place = 0; place != scene.tiles.size(); ++place) {
    const Cell within = scene.tiles.cell(place);
    const Cell at{window.corner.row + within.row, window.corner.col + within.col};
    Tile& tile = scene.tiles[within];
    tile.label = board[at];
    if (at == head) {
      tile.look = Look::head;
    } else if (tile.label.size() == 1 && space.walls().find(tile.label) != std::string_view::npos) {
      tile.look = Look::wall;
    } else if (state && space.visited(*state, at)) {
      tile.look = Look::visited;
    }
  }
  if (head && !board.contains(*head)) {
    scene.caption = "off the board";
  } else if (scene.tiles.size() != board.size()) {
    scene.caption = head ? "at " + to_string(*head) : "from " + to_string(window.corner);
  }
  return scene;
}

}  // namespace

Scene scene_of(const detail::Space& space, detail::StateId state) {
  const detail::Picture picture = space.draw(state);
  const std::optional<Cell> at = space.position(state);
  if (picture.cells.size() != 0) {
    return scene_on(picture.cells, space, at, state,
                    at ? Cell{} : focus_of(picture.cells, space.board()));
  }

  const detail::Abilities can = space.abilities();
  if (space.board() == nullptr || can.draw || !can.position) {
    const bool wordless = picture.text.empty() && !can.draw;
    return {.caption = wordless ? "state " + std::to_string(state) : picture.text};
  }
  Scene scene = scene_on(*space.board(), space, at, state);
  if (!at) scene.caption = "off the board";
  if (!picture.text.empty() && at && picture.text != to_string(*at) &&
      space.board()->contains(*at)) {
    scene.caption = picture.text;
  }
  return scene;
}

Scene scene_of(const detail::Space& space, Cell at) {
  return scene_on(*space.board(), space, at, std::nullopt);
}

std::string text_of(const Scene& scene, const detail::Space& space) {
  if (scene.tiles.size() == 0) return scene.caption;
  const bool marks = !space.abilities().draw;
  std::vector<std::string> labels;
  labels.reserve(scene.tiles.size());
  for (const auto& [label, look] : scene.tiles) {
    labels.push_back(marks && look == Look::head             ? "@"
                     : look == Look::visited && label == "." ? "o"
                                                             : label);
  }
  const std::string text =
      detail::text_of({.cells = {scene.tiles.rows(), scene.tiles.cols(), std::move(labels)}});
  return scene.caption.empty() ? text : text + '\n' + scene.caption;
}

std::string glyph_of(const Tile& tile, const detail::Space& space) {
  // In a problem's own drawing a dot may mean something, as it does in Sokoban.
  const bool plain =
      tile.label.empty() || tile.label == " " || (tile.label == "." && !space.abilities().draw);
  if (tile.look == Look::head) return plain ? "●" : tile.label;
  if (tile.look == Look::visited) return plain ? "·" : tile.label;
  return tile.look == Look::wall || plain ? "" : tile.label;
}

}  // namespace statewalk::driver
