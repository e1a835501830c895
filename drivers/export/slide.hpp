#pragma once

// What fits on a slide.

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "export/context.hpp"

namespace statewalk::driver {

/// For a puzzle with `canonical` whose graph is truncated.
inline constexpr std::string_view symmetry_note =
    "a graph has every state, without `canonical`; count --states counts the classes";

/// In points.
struct Size {
  double width = 0;
  double height = 0;

  /// The factor by which a drawing of this size fills a slide, under its heading.
  [[nodiscard]] double scale_on_slide() const;
  /// At least `least` on each side, and enough that no side is over three times the other.
  [[nodiscard]] Size margins(double least) const {
    return {std::max(least, (height / 3 - width) / 2), std::max(least, (width / 3 - height) / 2)};
  }
};

inline constexpr Size slide{1280, 620};

/// Equal things set in rows, of the length at which they fill a slide best.
struct Rows {
  Rows(std::size_t count, Size each);

  std::size_t length = 1;
  Size size;
};

/// A generous guess at the largest of the graph's scenes, with its caption.
Size largest_scene(const ExportContext& context, const Crop& crop);

/// The vertices to keep of a graph that is truncated anyway, or that could not be read if it were
/// whole. Of any other graph, all.
std::vector<bool> vertices_for_slide(const ExportContext& context);

/// Names the graphs that would show more, or more legibly, than this picture; empty if none.
std::string advice_for(const ExportContext& context);

/// `text`, with its middle left out if it has more than `width` characters.
std::string abridged(const std::string& text, std::size_t width);

}  // namespace statewalk::driver
