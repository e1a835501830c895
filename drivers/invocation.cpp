#include <statewalk/core/detail/names.hpp>

#include "command.hpp"

namespace statewalk::driver {

const detail::Puzzle& Invocation::puzzle() const {
  if (compiled != nullptr) return *compiled;
  if (!arguments.operands().empty()) return registry.puzzle(arguments.operands().front());
  std::vector<std::string_view> names;
  for (const detail::Registry::Entry& entry : registry.entries())
    names.push_back(entry.puzzle->name);
  throw UsageError("name a problem: " + detail::join(names));
}

Settings Invocation::settings() const {
  Settings::Values given;
  for (const std::string& pair : arguments.all("set")) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) throw UsageError("--set needs KEY=VALUE, not '" + pair + "'");
    given[pair.substr(0, equals)] = pair.substr(equals + 1);
  }
  return {puzzle().settings, given};
}

std::unique_ptr<detail::Run> Invocation::start() const {
  std::unique_ptr<detail::Run> run = puzzle().start(settings());
  return followers != nullptr ? followers->lead(std::move(run)) : std::move(run);
}

std::vector<std::string> Invocation::files() const {
  std::vector<std::string> names = arguments.operands();
  if (!names.empty()) names.erase(names.begin());
  names.insert(names.end(), arguments.trailing().begin(), arguments.trailing().end());
  if (names.empty()) names.emplace_back("-");
  return names;
}

}  // namespace statewalk::driver
