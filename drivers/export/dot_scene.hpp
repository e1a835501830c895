#pragma once

#include <string>

#include "export/dot_style.hpp"

namespace statewalk::driver::dot {

/// What stands around a scene in a node. Each part is markup, and may be empty.
struct Trimmings {
  std::string above{};
  std::string values{};
  std::string below{};
  bool is_ghost = false;
};

/// A node's HTML-like label: the scene as a little board, with its caption.
std::string scene_label(const Scene& scene, const grid::Grid<Paint>& paints, const Crop& crop,
                        const Trimmings& trimmings);

}  // namespace statewalk::driver::dot
