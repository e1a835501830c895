#include "export/destination.hpp"

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <optional>
#include <ostream>
#include <streambuf>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>
#include <vector>

#include <statewalk/core/detail/system.hpp>

#include "interrupt.hpp"
#include "output.hpp"

namespace statewalk::driver {
namespace {

namespace fs = std::filesystem;
using Writer = std::function<void(std::ostream&)>;
using Sink = std::function<void(std::string_view)>;

/// A stream buffer whose failures are its sink's exceptions, which name their cause.
class SinkBuffer : public std::streambuf {
 public:
  explicit SinkBuffer(Sink sink) : sink_(std::move(sink)) { reset(); }

  void drain() {
    throw_if_cancelled();
    sink_({pbase(), pptr()});
    reset();
  }

 private:
  void reset() { setp(buffer_.data(), buffer_.data() + buffer_.size()); }

  int_type overflow(int_type byte) override {
    drain();
    return byte == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(byte));
  }

  Sink sink_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16U);
};

void write_to_sink(const Writer& write, Sink sink) {
  SinkBuffer buffer(std::move(sink));
  std::ostream out(&buffer);
  out.exceptions(std::ios::badbit);
  write(out);
  buffer.drain();
}

[[noreturn]] void fail(int error, const std::string& name) {
  throw WriteError(error, std::generic_category(), "cannot write " + name);
}

void write_to(int descriptor, const std::string& name, const Writer& write) {
  write_to_sink(write, [&](std::string_view text) { write_to_descriptor(descriptor, name, text); });
}

/// Writes to a file that has just been opened, and closes it.
void write_and_close(int descriptor, const std::string& name, const Writer& write) {
  if (descriptor < 0) fail(errno, name);
  try {
    write_to(descriptor, name, write);
  } catch (...) {
    close(descriptor);
    throw;
  }
  if (close(descriptor) != 0) fail(errno, name);
}

/// Which of this process's descriptors `path` is, as /dev/fd/3 is.
std::optional<int> descriptor_at(const fs::path& path) {
  std::error_code error;
  const std::string name = path.filename();
  int descriptor = 0;
  const char* const end = name.data() + name.size();
  if (name.empty() || std::from_chars(name.data(), end, descriptor).ptr != end ||
      !fs::equivalent(path.parent_path(), detail::folder_of_descriptors(), error)) {
    return std::nullopt;
  }
  return descriptor;
}

/// Where the links from `path` end, whether or not a file is there. A descriptor ends them too:
/// the file behind /dev/stdout is not the export's own.
fs::path past_links(const std::string& name) {
  constexpr int most_links = 40;
  fs::path path = name;
  std::error_code error;
  for (int links = 0; !descriptor_at(path) && fs::is_symlink(path, error); ++links) {
    if (links == most_links) fail(ELOOP, name);
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

fs::perms permissions_of_new_files() {
  const mode_t mask = umask(0);
  umask(mask);
  return static_cast<fs::perms>(0666U & ~mask);
}

}  // namespace

Destination::Destination(std::string path) : path_(std::move(path)) {
  std::error_code error;
  const fs::file_status old = fs::status(path_, error);
  if (path_ == "-" || !fs::is_regular_file(old) || descriptor_at(past_links(path_))) return;
  // Renaming would replace the file whatever its permissions, and root may write to any.
  constexpr fs::perms writable =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((old.permissions() & writable) == fs::perms::none || access(path_.c_str(), W_OK) != 0) {
    fail(EACCES, path_);
  }
}

void Destination::write(const Writer& write) {
  if (path_ == "-") return write_to_sink(write, write_out);
  const fs::path target = past_links(path_);
  if (const auto descriptor = descriptor_at(target)) return write_to(*descriptor, path_, write);
  std::error_code error;
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {  // A device or a pipe cannot be replaced.
    return write_and_close(open(target.c_str(), O_WRONLY | O_CLOEXEC), path_, write);
  }

  std::unique_lock lock(mutex_);
  std::string draft = target.parent_path() / ".statewalk-XXXXXX";
  const int descriptor = mkostemp(draft.data(), O_CLOEXEC);
  if (descriptor < 0) fail(errno, path_);
  draft_ = draft;
  lock.unlock();
  try {
    write_and_close(descriptor, path_, write);
    fs::permissions(draft, fs::exists(old) ? old.permissions() : permissions_of_new_files(), error);
    fs::rename(draft, target, error);
    if (error) fail(error.value(), path_);
  } catch (...) {
    discard();
    throw;
  }
}

void Destination::discard() {
  const std::lock_guard lock(mutex_);
  if (!draft_.empty()) unlink(std::exchange(draft_, {}).c_str());
}

}  // namespace statewalk::driver
