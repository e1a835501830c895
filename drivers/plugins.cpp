#include "plugins.hpp"

#include <statewalk/core/usage_error.hpp>

namespace statewalk::driver {

detail::Registry load_puzzles(const std::vector<std::string>& libraries) {
  if (!libraries.empty()) throw UsageError("this build cannot load plugins");
  detail::Registry registry;
  registry.add(detail::Registration::first(), "");
  return registry;
}

}  // namespace statewalk::driver
