#pragma once

// How a scene looks, whatever the format.

#include <compare>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/space/cell_style.hpp>

#include "export/colour.hpp"
#include "export/scene.hpp"

namespace statewalk::driver {

/// The glyph of a cell that a move has emptied.
inline constexpr std::string_view vacated_mark = "◌";

/// Its colours may lie in the Painter that made it.
struct Paint {
  /// Bits of `outline`.
  enum Side : std::uint8_t { top = 1, right = 2, bottom = 4, left = 8, all_sides = 15 };

  std::string glyph{};
  std::string_view fill = colour::floor;
  std::string_view ink = colour::text;
  std::uint8_t outline = all_sides;  ///< The sides on which it does not join its neighbour.
  bool is_piece = false;
  bool is_bold = false;
  /// The colour of the thick outline that says that it has changed since the scene before.
  std::string_view change_mark{};
  Tile::Look look = Tile::Look::floor;

  [[nodiscard]] bool has_changed() const { return !change_mark.empty(); }

  friend auto operator<=>(const Paint&, const Paint&) = default;
};

/// What a paint stands for.
struct Key {
  Paint paint;
  std::string name;
  Tile tile{};  ///< One that has this paint.
};

/// Knows which characters a puzzle uses for what.
class Painter {
 public:
  /// If the puzzle gives no legend, its `drawing` of one state may show that it uses a well-known
  /// notation. Throws std::runtime_error for a legend with a fault.
  explicit Painter(cell_style::Legend legend, const grid::Grid<std::string>& drawing = {});

  /// With `before`, the pieces that have moved and the cells that they left are marked.
  [[nodiscard]] grid::Grid<Paint> operator()(const Scene& scene,
                                             const Scene* before = nullptr) const;
  /// One tile, of a board unless it `is_drawn`.
  [[nodiscard]] Paint paint(const Tile& tile, bool is_drawn = false) const;
  /// Those that explain `tiles`.
  [[nodiscard]] std::vector<Key> keys(const std::set<Tile>& tiles, bool is_drawn) const;
  /// It is far from every colour of the legend.
  [[nodiscard]] std::string_view change_mark() const { return change_mark_; }

 private:
  [[nodiscard]] const cell_style::Entry* entry_for(const std::string& label) const;
  void mark_changes(const Scene& scene, const Scene& before, grid::Grid<Paint>& paints) const;

  cell_style::Legend legend_;  // Its colours are "#rrggbb".
  std::string_view change_mark_;
};

/// The sizes of a scene's parts, in points.
struct Metrics {
  Metrics(const Scene& scene, const Crop& crop);

  /// A level's name, over some of the columns. It is empty over a gap.
  struct Heading {
    std::string name;
    int cols;
  };

  std::vector<int> widths;
  std::vector<int> heights;
  std::vector<Heading> headings;
  int font = 0;
  int width = 0;
  int height = 0;  ///< With the headings.

  static constexpr int heading_height = 15;
};

}  // namespace statewalk::driver
