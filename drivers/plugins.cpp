#include "plugins.hpp"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <set>
#include <sstream>

#include <statewalk/core/usage_error.hpp>

#include "output.hpp"

namespace statewalk::driver {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& file, const std::string& reason) {
  throw UsageError("cannot load the plugin '" + file.string() + "': " + reason);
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

/// The same file gives the same handle, under whatever name.
void* open_library(const fs::path& file) {
  if (!fs::exists(file)) refuse(file, "there is no such file");
  if (!fs::is_regular_file(file)) refuse(file, "it is not a regular file");
  // dlopen would look for a bare name in the system's folders.
  const fs::path whole = fs::absolute(file);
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
  refuse(file, std::string(reason) + ". A plugin is the .so that statewalk_add_plugin builds");
}

const detail::Registration* registrations_of(void* library, const fs::path& file) {
  const auto call = [&]<class Result>(const char* name, Result (* /*ours*/)()) {
    void* const function = dlsym(library, name);
    if (function == nullptr) refuse(file, "it is a library, but has no STATEWALK_PLUGIN");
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
  const char* const variable = std::getenv("STATEWALK_PLUGIN_PATH");
  if (variable == nullptr) return {};
  std::vector<fs::path> files;
  std::istringstream entries(variable);
  for (std::string entry; std::getline(entries, entry, ':');) {
    if (fs::exists(entry)) {
      std::ranges::copy(libraries_at(entry), std::back_inserter(files));
    } else if (!entry.empty()) {
      write_err("statewalk: note: '" + entry + "' of STATEWALK_PLUGIN_PATH does not exist\n");
    }
  }
  return files;
}

}  // namespace

detail::Registry load_puzzles(const std::vector<std::string>& libraries) {
  detail::Registry registry;
  registry.add(statewalk_registrations(), "");
  std::set<void*> loaded;
  const auto load_if_new = [&](const fs::path& file) {
    void* const library = open_library(file);
    if (!loaded.insert(library).second) return false;
    registry.add(registrations_of(library, file), file);
    return true;
  };
  for (const std::string& place : libraries) {
    const std::vector<fs::path> files = libraries_at(place);
    if (files.empty()) refuse(place, "it is a folder with no .so file in it");
    for (const fs::path& file : files) {
      if (!load_if_new(file)) refuse(file, "that file is given twice");
    }
  }
  // STATEWALK_PLUGIN_PATH may name a library that --plugin names too. That is no error, since users
  // set the variable once and forget it.
  for (const fs::path& file : libraries_on_path()) load_if_new(file);
  return registry;
}

}  // namespace statewalk::driver
