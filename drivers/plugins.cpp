#include "plugins.hpp"

#include <algorithm>
#include <array>
#include <dlfcn.h>
#include <filesystem>
#include <set>
#include <sstream>

#include <statewalk/core/usage_error.hpp>

#include "compile/sanitizer.hpp"
#include "compile/source_plugin.hpp"
#include "output.hpp"
#include "process.hpp"

namespace statewalk::driver {
namespace {

namespace fs = std::filesystem;

template <class Error = UsageError>
[[noreturn]] void refuse(const fs::path& file, const std::string& reason) {
  throw Error("cannot load the plugin '" + file.string() + "': " + reason);
}

std::vector<fs::path> libraries_at(const fs::path& place) {
  if (!fs::is_directory(place)) return {place};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(place)) {
    if (entry.path().extension() == ".so" && entry.is_regular_file()) files.push_back(entry);
  }
  std::ranges::sort(files);
  return files;
}

/// The same file gives the same handle, under whatever name. Messages call it `file`.
void* open_library(const fs::path& library_file, const fs::path& file) {
  if (!fs::exists(library_file)) refuse<UnloadableLibrary>(file, "there is no such file");
  if (!fs::is_regular_file(library_file)) refuse(file, "it is not a regular file");
  // dlopen would look for a bare name in the system's folders.
  const fs::path whole = fs::absolute(library_file);
  // The plugin's static initialisers may throw, though dlopen is declared not to.
  void* (*const volatile dlopen_that_throws)(const char*, int) = dlopen;
  void* library = nullptr;
  try {
    library = dlopen_that_throws(whole.c_str(), RTLD_NOW | RTLD_LOCAL);
  } catch (const std::exception& error) {
    refuse(file, std::string("it threw while starting: ") + error.what());
  } catch (...) {
    refuse(file, "it threw while starting");
  }
  if (library != nullptr) return library;
  std::string_view reason = dlerror();
  if (const std::string name = whole.string() + ": "; reason.starts_with(name)) {
    reason.remove_prefix(name.size());
  }
  refuse<UnloadableLibrary>(
      file, std::string(reason) +
                (is_source_file(file)
                     ? ""
                     : ". A plugin is a .cpp file, or the .so that statewalk_add_plugin builds"));
}

const detail::Registration* registrations_of(void* library, const fs::path& file) {
  const auto call = [&]<class Result>(const char* name, Result (* /*ours*/)()) {
    void* const function = dlsym(library, name);
    if (function == nullptr)
      refuse(file, is_source_file(file) ? "it has no STATEWALK_PLUGIN"
                                        : "it is a library, but has no STATEWALK_PLUGIN");
    return reinterpret_cast<Result (*)()>(function)();
  };
  const auto require_same = [&](const std::string& what, const char* name, const char* (*ours)()) {
    if (const std::string theirs = call(name, ours); theirs != ours()) {
      refuse(file, "it was built with " + what + theirs + ", but this command with " + ours() +
                       ". Rebuild it to match");
    }
  };
  require_same("statewalk ", "statewalk_version", statewalk_version);
  require_same("", "statewalk_standard_library", statewalk_standard_library);
  return call("statewalk_registrations", statewalk_registrations);
}

/// The libraries on STATEWALK_PLUGIN_PATH. Unlike in PATH, an empty entry does not mean the current
/// folder, because loading a plugin runs its code.
std::vector<fs::path> libraries_on_path() {
  std::vector<fs::path> files;
  std::istringstream entries(variable("STATEWALK_PLUGIN_PATH"));
  for (std::string entry; std::getline(entries, entry, ':');) {
    if (fs::exists(entry)) {
      std::ranges::copy(libraries_at(entry), std::back_inserter(files));
    } else if (!entry.empty()) {
      write_err("statewalk: note: '" + entry + "' of STATEWALK_PLUGIN_PATH does not exist\n");
    }
  }
  return files;
}

/// With any other flag, `solve` may need a Space, or an engine or a question that the puzzle would
/// not come to by itself.
constexpr auto flags_of_plain_solve = std::to_array<std::string_view>(
    {"case", "expect", "format", "memory-limit", "node-limit", "plugin", "pruners", "set", "stats",
     "strict", "threads", "time-limit"});

Build build_for(const Command& command, const Arguments& arguments) {
  if (arguments.has("debug")) return Build::debug;
  if (command.name == "check") return Build::checked;
  const bool is_plain = std::ranges::all_of(arguments.given(), [](const std::string& flag) {
    return std::ranges::find(flags_of_plain_solve, flag) != flags_of_plain_solve.end();
  });
  return command.name == "list" || (command.name == "solve" && is_plain) ? Build::solve_only
                                                                         : Build::release;
}

const detail::Puzzle& only_puzzle(const detail::Registry& registry, const std::string& source) {
  if (registry.entries().size() == 1) return *registry.entries().front().puzzle;
  throw UsageError("'" + source + "' registers " + std::to_string(registry.entries().size()) +
                   " puzzles with STATEWALK_PLUGIN, and as PROBLEM it must have one; --plugin " +
                   source + " takes any number");
}

}  // namespace

Invocation load_puzzles(const Command& command, Arguments arguments, char** argv) {
  const std::vector<std::string> plugins = arguments.all("plugin");
  const std::string problem = arguments.operands().empty() ? "" : arguments.operands().front();
  const bool is_from_source = command.takes("PROBLEM") && is_source_file(problem);
  const Build build = build_for(command, arguments);
  if (build == Build::debug) {
    if (!is_from_source && std::ranges::none_of(plugins, is_source_file)) {
      throw UsageError("--debug is for a .cpp file, as PROBLEM or with --plugin");
    }
    require_sanitizer_runtime(argv);
  }

  Invocation invocation{std::move(arguments), {}};
  std::set<void*> loaded;
  const auto load_if_new = [&](const fs::path& file) {
    void* library = nullptr;
    const auto open = [&](const fs::path& library_file) {
      library = open_library(library_file, file);
    };
    is_source_file(file) ? load_source(file, build, open) : open(file);
    if (!loaded.insert(library).second) return false;
    invocation.registry.add(registrations_of(library, file), file);
    return true;
  };
  if (is_from_source) {
    load_if_new(problem);
    invocation.compiled = &only_puzzle(invocation.registry, problem);
  } else {
    invocation.registry.add(statewalk_registrations(), "");
  }
  for (const std::string& place : plugins) {
    const std::vector<fs::path> files = libraries_at(place);
    if (files.empty()) refuse(place, "it is a folder with no .so file in it");
    for (const fs::path& file : files) {
      if (!load_if_new(file)) refuse(file, "that file is given twice");
    }
  }
  if (is_from_source) return invocation;
  // STATEWALK_PLUGIN_PATH may name a library that --plugin names too. That is no error, since users
  // set the variable once and forget it.
  for (const fs::path& file : libraries_on_path()) load_if_new(file);
  return invocation;
}

}  // namespace statewalk::driver
