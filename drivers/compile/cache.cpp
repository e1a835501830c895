#include "compile/cache.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <functional>
#include <random>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/core/usage_error.hpp>

#include "output.hpp"
#include "process.hpp"

namespace statewalk::driver {
namespace {

namespace fs = std::filesystem;

/// Room for the precompiled headers of two compilers, and some hundred puzzles.
constexpr std::uintmax_t most_bytes = std::uintmax_t{1} << 30U;
/// A smaller file counts as this much, which bounds their number.
constexpr std::uintmax_t least_bytes = 256 << 10U;

fs::path cache_home() {
  // By the XDG specification, a relative path is to be ignored.
  if (const fs::path given = variable("XDG_CACHE_HOME"); given.is_absolute()) return given;
  if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache";
  throw UsageError("compiled puzzles need a cache; set XDG_CACHE_HOME or HOME");
}

/// Whatever is in the folder gets loaded and run, so nobody else may have written there.
void make_private(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  struct stat status{};
  std::string fault;
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
      stat(folder.c_str(), &status) != 0) {
    fault = std::strerror(errno);
  } else if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
    fault = "it is not a folder of yours";
  } else if ((status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
    fault = "others may write to it";
  }
  if (fault.empty()) return;
  throw UsageError("cannot keep compiled puzzles in " + folder.string() + ": " + fault +
                   ". XDG_CACHE_HOME can name another place");
}

std::string digest(const std::string& text) {
  return std::to_string(std::hash<std::string>{}(text));
}

fs::path size_file_of(const fs::path& product) { return product.string() + ".size"; }

void touch(const fs::path& file, std::error_code& error) {
  fs::last_write_time(file, fs::file_time_type::clock::now(), error);
}

/// Makes `file` by way of `write(path)`, so that it is whole from the moment it is seen.
void publish(const fs::path& file, const std::function<void(const fs::path&)>& write) {
  const fs::path draft = file.string() + '.' + std::to_string(std::random_device{}());
  try {
    write(draft);
    fs::rename(draft, file);
  } catch (const std::system_error&) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace

Cache::Cache() : folder_(cache_home() / "statewalk") { make_private(folder_); }

fs::path Cache::list_for(const Recipe& recipe) const {
  return folder_ / (digest(recipe.text) + ".inputs");
}

fs::path Cache::product_for(const Recipe& recipe, const std::vector<std::string>& inputs) const {
  std::string text = recipe.text;
  for (const std::string& input : inputs) {
    const std::optional<std::string> contents = contents_of(input);
    text += '\n' + input + ' ' + (contents ? digest(*contents) : "missing");
    if (recipe.minds_times) text += ' ' + stamp_of(input);
  }
  return folder_ / (digest(text) + recipe.extension);
}

std::optional<Cache::Entry> Cache::find(const Recipe& recipe) const {
  const std::optional<std::string> list = contents_of(list_for(recipe));
  if (!list) return std::nullopt;
  Entry entry{.product = {}, .inputs = detail::lines_of(*list)};
  entry.product = product_for(recipe, entry.inputs);
  std::error_code error;
  touch(list_for(recipe), error);
  touch(entry.product, error);
  touch(size_file_of(entry.product), error);
  const std::uintmax_t size = fs::file_size(entry.product, error);
  if (error || contents_of(size_file_of(entry.product)) != std::to_string(size))
    return std::nullopt;
  return entry;
}

std::optional<Cache::Entry> Cache::store(const Recipe& recipe, const Entry& built, Moment began) {
  Entry entry{product_for(recipe, built.inputs), built.inputs};
  std::string list;
  try {
    for (const std::string& input : entry.inputs) {
      if (!fs::exists(input)) return std::nullopt;
      // A time in the future comes from another machine's clock, and not from an edit.
      const Moment changed = changed_at(input);
      if (changed > began && changed <= std::chrono::system_clock::now()) return std::nullopt;
      list += input + '\n';
    }
    make_private(folder_);
    const std::string size = std::to_string(fs::file_size(built.product));
    publish(entry.product, [&](const fs::path& draft) { fs::copy_file(built.product, draft); });
    publish(size_file_of(entry.product), [&](const fs::path& draft) { write_file(draft, size); });
    publish(list_for(recipe), [&](const fs::path& draft) { write_file(draft, list); });
    trim();
  } catch (const std::system_error& error) {
    if (!std::exchange(has_complained_, true)) {
      write_err("statewalk: note: cannot write to the cache " + folder_.string() + ": " +
                error.code().message() +
                ". Each run will compile again; XDG_CACHE_HOME can name another place\n");
    }
    return std::nullopt;
  }
  return entry;
}

void Cache::trim() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    files.emplace_back(file.last_write_time(error), file.path());
  }
  std::ranges::sort(files, std::greater{});
  std::uintmax_t total = 0;
  for (const auto& [used, file] : files) {
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) continue;
    total += std::max(size, least_bytes);
    if (total > most_bytes) fs::remove(file, error);
  }
}

}  // namespace statewalk::driver
