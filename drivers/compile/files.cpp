#include "compile/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <sstream>
#include <sys/stat.h>
#include <system_error>

#include <statewalk/core/usage_error.hpp>

#include "process.hpp"

namespace statewalk::driver {

namespace fs = std::filesystem;

std::optional<std::string> contents_of(const fs::path& file) {
  const std::ifstream in(file, std::ios::binary);
  if (!in) return std::nullopt;
  std::ostringstream text;
  text << in.rdbuf();
  return std::move(text).str();
}

std::string stamp_of(const fs::path& file) {
  std::error_code error;
  const auto changed = fs::last_write_time(file, error).time_since_epoch().count();
  const auto size = fs::file_size(file, error);
  return error ? "" : std::to_string(size) + '@' + std::to_string(changed);
}

Moment changed_at(const fs::path& file) {
  Moment latest;
  for (const int flags : {0, AT_SYMLINK_NOFOLLOW}) {
    struct stat status{};
    if (fstatat(AT_FDCWD, file.c_str(), &status, flags) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot find " + file.string());
    latest = std::max(latest, Moment(std::chrono::seconds(status.st_ctim.tv_sec) +
                                     std::chrono::nanoseconds(status.st_ctim.tv_nsec)));
  }
  return latest;
}

void write_file(const fs::path& file, std::string_view text) {
  if (std::ofstream out(file, std::ios::binary); !(out << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  }
}

ScratchFolder::ScratchFolder() {
  const fs::path parent = temporary_folder();
  std::string name = fs::absolute(parent) / "statewalk-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw UsageError("cannot make a temporary folder in '" + parent.string() +
                     "': " + std::strerror(errno) + ". TMPDIR can name another place");
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace statewalk::driver
