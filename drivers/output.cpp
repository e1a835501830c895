#include "output.hpp"

#include <array>
#include <cerrno>
#include <cmath>
#include <poll.h>
#include <string>
#include <unistd.h>

#include <statewalk/plugin/detail/answer_text.hpp>

#include "process.hpp"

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

/// "950", "8.2k" or "41M".
std::string abridged(double number) {
  std::size_t power = 0;
  for (; number >= 999.5 && power != 4; ++power) number /= 1000;
  const auto tenths = std::llround(10 * number);
  const std::string digits = power != 0 && tenths < 100
                                 ? std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10)
                                 : std::to_string(std::llround(number));
  return digits + std::array{"", "k", "M", "G", "T"}.at(power);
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

std::string effort_of(std::uint64_t nodes, Seconds time, const detail::PartialResult* found) {
  std::string text = abridged(static_cast<double>(nodes)) + " nodes";
  if (time >= 10ms) text += " at " + abridged(static_cast<double>(nodes) / time.count()) + "/s";
  if (found == nullptr) return text;
  if (const std::uint64_t states = found->states; states != 0)
    text += ", " + abridged(static_cast<double>(states)) + " states";
  if (const std::size_t bytes = found->resident_bytes; bytes != 0)
    text += ", " + std::to_string(bytes >> 20U) + " MiB";
  return text;
}

void ProgressLine::update(std::uint64_t case_number, const Progress& progress,
                          const detail::PartialResult* found) {
  if (!enabled_ || progress.elapsed < 1s || std::chrono::steady_clock::now() < due_) return;
  due_ = std::chrono::steady_clock::now() + 200ms;
  std::string line = "case " + std::to_string(case_number) + ", " +
                     std::to_string(static_cast<int>(progress.elapsed.count())) + " s: ";
  if (found != nullptr) {
    const auto bound = found->bound.get();
    const auto best = found->best.get();
    if (bound && bound != best) line += "bound " + detail::to_text(*bound) + ", ";
    if (best) line += "best " + detail::to_text(*best) + ", ";
  }
  line += progress.activity.empty() ? effort_of(progress.nodes, progress.elapsed, found)
                                    : std::string(progress.activity);
  // A line that wraps could not be written over.
  write_err('\r' + line.substr(0, 79) + "\x1b[K");
  showing_ = true;
}

void ProgressLine::clear() {
  if (showing_) write_err("\r\x1b[K");
  showing_ = false;
}

}  // namespace statewalk::driver
