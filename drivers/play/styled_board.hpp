#pragma once

#include <string>

#include "export/painter.hpp"

namespace statewalk::driver {

/// The scene for a terminal, in the glyphs of the painter's legend and with its key. With
/// `in_colour`, each cell has its colour behind it.
std::string styled_text(const Scene& scene, const Painter& painter, const detail::Space& space,
                        bool in_colour);

}  // namespace statewalk::driver
