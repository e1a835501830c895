#pragma once

// What the animations share: SVG that plays itself. It has no script, so it also plays as an image.

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "export/dot_markup.hpp"
#include "export/slide.hpp"

namespace statewalk::driver::svg {

using dot::attribute;
std::string attribute(std::string_view name, double value);

/// Centred on `x`, unless the attributes say otherwise; nothing if there are no words.
std::string text(double x, double y, const std::string& attributes, std::string_view words);
std::string rectangle(double x, double y, Size size, const std::string& attributes);
/// Covers its own rectangle and no more, so that it can be drawn over another.
std::string tile(const Paint& paint, double x, double y, Size size, double font);

/// Opens a group that is seen from the second `begin` to `end` of a loop of `total` seconds. A
/// viewer that plays nothing shows those that are part of the `still` picture.
std::string group(std::string_view name, double begin, double end, double total, bool still);

/// Opens the file, with its title, caption and keys over a drawing of the given size. The middle
/// of the drawing's upper edge is then at (0, 0), and over that is room for one line of text.
void open(std::ostream& out, const ExportContext& context, Size drawing,
          const std::vector<Key>& keys);
inline constexpr std::string_view closing = "</g>\n</svg>\n";

}  // namespace statewalk::driver::svg
