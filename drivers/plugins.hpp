#pragma once

#include <string>
#include <vector>

#include <statewalk/plugin/detail/registry.hpp>

namespace statewalk::driver {

/// The bundled puzzles, and those of the `libraries` that --plugin names.
detail::Registry load_puzzles(const std::vector<std::string>& libraries);

}  // namespace statewalk::driver
