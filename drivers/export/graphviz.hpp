#pragma once

#include <string>
#include <string_view>

#include "export/context.hpp"

namespace statewalk::driver {

/// The graph of `context`, drawn by GraphViz's `dot` in `format`: svg, png or pdf. Throws
/// std::runtime_error if `dot` is missing or fails.
std::string render(const ExportContext& context, std::string_view format);

}  // namespace statewalk::driver
