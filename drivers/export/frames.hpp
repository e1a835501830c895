#pragma once

#include <string>

#include "export/context.hpp"

namespace statewalk::driver {

/// One state of a solution graph, as it is shown in a picture or an animation.
struct Frame {
  std::string heading;  ///< "start", or the step's number and the move that led here.
  Scene scene;
  grid::Grid<Paint> paints;  ///< With what that move changed.
};

Frame frame_of(const ExportContext& context, VertexId vertex, const Crop& crop);

}  // namespace statewalk::driver
