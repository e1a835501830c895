#pragma once

#include <string>
#include <string_view>

#include "export/context.hpp"

namespace statewalk::driver {

/// The context as GraphViz's `dot` draws it in `format`: svg, png or pdf. Throws
/// std::runtime_error if that is missing or fails.
std::string render(const ExportContext& context, std::string_view format);

}  // namespace statewalk::driver
