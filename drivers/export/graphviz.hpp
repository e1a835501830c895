#pragma once

#include <string>
#include <string_view>

#include "export/exhibit.hpp"

namespace statewalk::driver {

/// The exhibit as GraphViz's `dot` draws it in `format`: svg, png or pdf. Throws
/// std::runtime_error if that is missing or fails.
std::string render(const Exhibit& exhibit, std::string_view format);

}  // namespace statewalk::driver
