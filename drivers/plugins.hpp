#pragma once

#include <string>
#include <vector>

#include <statewalk/plugin/detail/registry.hpp>

namespace statewalk::driver {

/// The bundled puzzles, and those of the `libraries` that --plugin names and of
/// $STATEWALK_PLUGIN_PATH. A folder stands for the *.so in it. Plugins stay loaded until the
/// process ends. Throws UsageError if one cannot be used.
detail::Registry load_puzzles(const std::vector<std::string>& libraries);

}  // namespace statewalk::driver
