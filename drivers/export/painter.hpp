#pragma once

// How a scene looks, whatever the format.

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "export/scene.hpp"

namespace statewalk::driver {

namespace colour {

inline constexpr std::string_view text = "#1f2937";
inline constexpr std::string_view line = "#6b7280";
inline constexpr std::string_view grid = "#cbd0d8";
inline constexpr std::string_view floor = "#ffffff";
inline constexpr std::string_view wall = "#374151";
inline constexpr std::string_view head = "#fbbf24";
inline constexpr std::string_view visited = "#bfdbfe";
inline constexpr std::string_view changed = "#dc2626";
inline constexpr std::string_view vacated = "#fee2e2";
inline constexpr std::string_view solution = "#15803d";
inline constexpr std::string_view solution_tint = "#dcfce7";
inline constexpr std::string_view loop = "#a21caf";
inline constexpr std::string_view loop_tint = "#fae8ff";
inline constexpr std::string_view ghost = "#a3aab5";
inline constexpr std::string_view warning = "#b91c1c";
inline constexpr std::string_view start = "#0284c7";

}  // namespace colour

struct Paint {
  /// Bits of `outline`.
  enum Side : std::uint8_t { top = 1, right = 2, bottom = 4, left = 8, all_sides = 15 };

  std::string glyph{};
  std::string_view fill = colour::floor;
  std::string_view ink = colour::text;
  std::uint8_t outline = all_sides;  ///< The sides on which it does not join its neighbour.
  bool is_piece = false;
  bool is_bold = false;
  bool has_changed = false;  ///< Since the scene before.
  Tile::Look look = Tile::Look::floor;

  friend auto operator<=>(const Paint&, const Paint&) = default;
};

/// Knows which characters a puzzle uses for what, from its drawing of one state.
class Painter {
 public:
  Painter() = default;
  explicit Painter(const grid::Grid<std::string>& drawing);

  /// With `before`, the pieces that have moved and the cells that they left are marked.
  [[nodiscard]] grid::Grid<Paint> operator()(const Scene& scene,
                                             const Scene* before = nullptr) const;

 private:
  enum class Notation : std::uint8_t { plain, sokoban, rush_hour };

  [[nodiscard]] Paint paint(const Tile& tile, bool is_drawn) const;

  Notation notation_ = Notation::plain;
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
