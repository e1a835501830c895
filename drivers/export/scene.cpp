#include "export/scene.hpp"

#include <algorithm>
#include <map>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {
namespace {

using grid::Cell;
using Look = Tile::Look;
using Labels = grid::Grid<std::string>;

/// Where to look in a large drawing: at the first cell that has something new on it, or else at its
/// rarest label, which is likely to be a piece.
Cell focus_of(const Labels& drawing, const detail::Space& space,
              std::optional<detail::StateId> before) {
  const Labels earlier = before ? space.draw(*before).cells : Labels{};
  const bool has_earlier = earlier.rows() == drawing.rows() && earlier.cols() == drawing.cols();
  const grid::Grid<char>* const board = space.board();
  const bool has_board =
      board && board->rows() == drawing.rows() && board->cols() == drawing.cols();
  std::optional<Cell> emptied;
  for (std::size_t place = 0; (has_earlier || has_board) && place != drawing.size(); ++place) {
    const Cell at = drawing.cell(place);
    if (drawing[at] == (has_earlier ? earlier[at] : space.labelled_board().label(at))) continue;
    if (drawing[at] != "." && drawing[at] != " ") return at;
    if (!emptied) emptied = at;
  }
  if (emptied) return *emptied;
  std::map<std::string_view, std::size_t> uses;
  for (const std::string& label : drawing) ++uses[label];
  const auto rarest =
      std::ranges::min_element(drawing, {}, [&](const std::string& label) { return uses[label]; });
  return drawing.cell(rarest - drawing.begin());
}

/// `label_at(cell)` gives the labels of a board of the size of `whole`.
Scene scene_on(Window whole, int levels, const auto& label_at, Window window,
               const detail::Space& space, const std::optional<Cell>& head,
               std::optional<detail::StateId> state) {
  Scene scene{.tiles = {window.rows, window.cols},
              .corner = window.corner,
              .level_pitch = levels > 1 ? (whole.cols + 1) / levels : 0};
  const std::string_view walls = space.walls();
  const bool has_visits = state && space.abilities().visited;
  auto tile = scene.tiles.begin();
  for (int row = window.corner.row; row != window.corner.row + window.rows; ++row) {
    for (int col = window.corner.col; col != window.corner.col + window.cols; ++col, ++tile) {
      const Cell at{row, col};
      tile->label = label_at(at);
      if (at == head) {
        tile->look = Look::head;
      } else if (levels > 1 && (col + 1) % scene.level_pitch == 0) {
        tile->look = Look::gap;
      } else if (tile->label.size() == 1 && walls.find(tile->label[0]) != std::string_view::npos) {
        tile->look = Look::wall;
      } else if (has_visits && space.visited(*state, at)) {
        tile->look = Look::visited;
      }
    }
  }
  if (head &&
      (head->row < 0 || head->row >= whole.rows || head->col < 0 || head->col >= whole.cols)) {
    scene.caption = "off the board";
  } else if (window.size() != whole.size()) {
    scene.caption = head ? "at " + to_string(*head) : "from " + to_string(window.corner);
  }
  return scene;
}

Scene scene_on_board(const detail::Space& space, const Crop& crop, const std::optional<Cell>& head,
                     std::optional<detail::StateId> state) {
  const detail::Board& board = space.labelled_board();
  const Window whole{{}, space.board()->rows(), space.board()->cols()};
  return scene_on(
      whole, board.levels(), [&](Cell at) { return board.label(at); },
      crop.window(whole.rows, whole.cols, head.value_or(Cell{})), space, head, state);
}

}  // namespace

Scene scene_of(const detail::Space& space, detail::StateId state, const Crop& crop,
               std::optional<detail::StateId> before) {
  detail::Picture picture = space.draw(state);
  const std::optional<Cell> at = space.position(state);
  if (Labels& cells = picture.cells; cells.size() != 0) {
    const bool needs_focus = !at && !crop.common && cells.size() > crop.largest_whole;
    const Cell focus = needs_focus ? focus_of(cells, space, before) : at.value_or(Cell{});
    Scene scene = scene_on(
        {{}, cells.rows(), cells.cols()}, picture.levels,
        [&](Cell cell) { return std::move(cells[cell]); },
        crop.window(cells.rows(), cells.cols(), focus), space, at, state);
    scene.is_drawn = true;
    return scene;
  }

  const detail::Abilities can = space.abilities();
  if (space.board() == nullptr || can.draw || !can.position) {
    const bool wordless = picture.text.empty() && !can.draw;
    return {.caption = wordless ? "state " + std::to_string(state) : picture.text};
  }
  Scene scene = scene_on_board(space, crop, at, state);
  if (!at) scene.caption = "off the board";
  if (!picture.text.empty() && at && picture.text != to_string(*at) &&
      space.board()->contains(*at)) {
    scene.caption = picture.text;
  }
  return scene;
}

Scene scene_of(const detail::Space& space, Cell at) {
  return scene_on_board(space, {}, at, std::nullopt);
}

std::string text_of(const Tile& tile, const detail::Space& space) {
  if (tile.look == Look::head && !space.abilities().draw) return "@";
  return tile.look == Look::visited && tile.label == "." ? "o" : tile.label;
}

std::string text_of(const Scene& scene, const detail::Space& space) {
  if (scene.tiles.size() == 0) return scene.caption;
  std::vector<std::string> labels;
  labels.reserve(scene.tiles.size());
  for (const Tile& tile : scene.tiles) labels.push_back(text_of(tile, space));
  const std::string text =
      detail::text_of({.cells = {scene.tiles.rows(), scene.tiles.cols(), std::move(labels)}});
  return scene.caption.empty() ? text : text + '\n' + scene.caption;
}

}  // namespace statewalk::driver
