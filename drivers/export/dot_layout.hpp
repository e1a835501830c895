#pragma once

#include <string>
#include <vector>

#include "export/slide.hpp"

namespace statewalk::driver::dot {

/// How to arrange a graph of states or nodes so that the picture has about a slide's shape.
struct Layout {
  std::string attributes;
  Size size;                             ///< An estimate, if GraphViz is to choose.
  std::vector<std::string> positions{};  ///< By vertex; empty if GraphViz is to choose.
  bool stacks_upward = false;  ///< Whether GraphViz puts each tree of a forest above the last.
};

/// Of the vertices that are `shown`. `pitch` is the room for one of them, with an edge beside it.
Layout choose_layout(const ExportContext& context, const std::vector<bool>& shown, Size pitch);

}  // namespace statewalk::driver::dot
