#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace statewalk::driver {

/// Empty if it cannot be read.
std::optional<std::string> contents_of(const std::filesystem::path& file);

/// Its size and the time of its last change; empty if there is no such file.
std::string stamp_of(const std::filesystem::path& file);

using Moment = std::chrono::sys_time<std::chrono::nanoseconds>;

/// When the file was last written or renamed or, if it is a link, made. Unlike the time of its last
/// modification, no program can set that back. Throws std::system_error.
Moment changed_at(const std::filesystem::path& file);

/// Throws std::system_error.
void write_file(const std::filesystem::path& file, std::string_view text);

/// A new folder for temporary files, private to the user. It is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace statewalk::driver
