#pragma once

#include <string>
#include <vector>

#include "export/context.hpp"

namespace statewalk::driver::dot {

/// The side of a tile of a little board, in points.
inline constexpr int tile_side = 17;

/// How to arrange a graph of states or nodes so that the picture is about 16:9, like a slide.
struct Layout {
  std::string attributes;
  std::vector<std::string> positions{};  ///< By vertex; empty if GraphViz is to choose.
};

Layout choose_layout(const ExportContext& context);

}  // namespace statewalk::driver::dot
