#include "export/destination.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <ostream>
#include <streambuf>
#include <unistd.h>
#include <vector>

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

/// `name` is what messages call the file.
void write_file(const fs::path& file, const char* mode, const std::string& name,
                const Writer& write) {
  const auto require = [&](bool succeeded) {
    if (!succeeded) throw WriteError(errno, std::generic_category(), "cannot write " + name);
  };
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), mode),
                                                         std::fclose);
  require(stream != nullptr);
  write_to_sink(write, [&](std::string_view text) {
    require(std::fwrite(text.data(), 1, text.size(), stream.get()) == text.size());
  });
  require(std::fclose(stream.release()) == 0);
}

}  // namespace

void write_to(const std::string& path, const Writer& write) {
  if (path == "-") return write_to_sink(write, write_out);
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  // A device or a pipe cannot be replaced.
  if (fs::exists(old) && !fs::is_regular_file(old)) return write_file(path, "w", path, write);

  const fs::path target = fs::exists(old) ? fs::canonical(path) : fs::path(path);
  const fs::path draft = target.parent_path() / (".statewalk-" + std::to_string(getpid()));
  try {
    write_file(draft, "wx", path, write);
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    fs::rename(draft, target, error);
    if (error) throw WriteError(error, "cannot write " + path);
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
}

}  // namespace statewalk::driver
