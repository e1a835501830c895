#include "output.hpp"

#include <cerrno>
#include <poll.h>
#include <string>
#include <unistd.h>

#include "process.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

using namespace std::chrono_literals;

/// 0, or why it failed.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd writable{descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && variable("TERM") != "dumb"; }

}  // namespace

void write_to_descriptor(int descriptor, std::string_view name, std::string_view text) {
  if (const int error = write_all(descriptor, text); error != 0) {
    throw WriteError(error, std::generic_category(), "cannot write " + std::string(name));
  }
}

void write_out(std::string_view text) {
  write_to_descriptor(STDOUT_FILENO, "to standard output", text);
}

void write_err(std::string_view text) { write_all(STDERR_FILENO, text); }

bool can_redraw() { return is_terminal(STDOUT_FILENO); }

bool wants_colour() { return is_terminal(STDOUT_FILENO) && variable("NO_COLOR").empty(); }

ProgressLine::ProgressLine()
    : enabled_(is_terminal(STDERR_FILENO)), due_(std::chrono::steady_clock::now()) {}

void ProgressLine::update(std::uint64_t case_number, const Progress& progress) {
  if (!enabled_ || progress.elapsed < 1s || std::chrono::steady_clock::now() < due_) return;
  due_ = std::chrono::steady_clock::now() + 200ms;
  const std::string doing = progress.activity.empty() ? grouped(progress.nodes) + " nodes"
                                                      : std::string(progress.activity);
  write_err("\rcase " + std::to_string(case_number) + ": " + doing + ", " +
            std::to_string(static_cast<int>(progress.elapsed.count())) + " s\x1b[K");
  showing_ = true;
}

void ProgressLine::clear() {
  if (showing_) write_err("\r\x1b[K");
  showing_ = false;
}

}  // namespace statewalk::driver
