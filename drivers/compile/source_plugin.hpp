#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include <statewalk/core/usage_error.hpp>

namespace statewalk::driver {

/// How a source file is compiled.
enum class Build : std::uint8_t {
  solve_only,  ///< Optimised, with only what a plain `solve` needs.
  release,     ///< Optimised, with everything.
  checked,     ///< The same with assertions.
  debug,       ///< With assertions, symbols and sanitizers.
};

/// By its extension.
bool is_source_file(const std::filesystem::path& file);

/// A file that the system could not load, so that none of its code has run.
class UnloadableLibrary : public UsageError {
 public:
  using UsageError::UsageError;
};

/// Calls `load` with the plugin that `source` compiles to, from the cache if it is there. If that
/// throws UnloadableLibrary, as for a damaged entry, it is compiled anew. The compiler's messages
/// go to standard error; if it fails, this throws UsageError.
void load_source(const std::filesystem::path& source, Build build,
                 const std::function<void(const std::filesystem::path&)>& load);

}  // namespace statewalk::driver
