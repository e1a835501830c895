#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include <statewalk/core/detail/budget.hpp>

namespace statewalk::driver {

struct WriteError : std::system_error {
  using std::system_error::system_error;
};

/// Writes all of `text`, unbuffered. If that fails, throws WriteError: "cannot write NAME".
void write_to_descriptor(int descriptor, std::string_view name, std::string_view text);

/// The same to standard output.
void write_out(std::string_view text);

/// Writes `text` to standard error, where a failure has no one to be reported to.
void write_err(std::string_view text);

/// Whether standard output is a terminal that takes escape sequences.
bool can_redraw();

/// Whether standard output is a terminal, and NO_COLOR is not set.
bool wants_colour();

/// "41M nodes at 8.2M a second, 12M states, 480 MiB". `found` may be null.
std::string effort_of(std::uint64_t nodes, Seconds time, const detail::PartialResult* found);

/// A line on standard error that says how a long search is doing. It shows only on a terminal,
/// after a second. Clear it before writing anything else. For one thread at a time.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  /// `found` may be null.
  void update(std::uint64_t case_number, const Progress& progress,
              const detail::PartialResult* found = nullptr);
  void clear();

 private:
  bool enabled_;
  bool showing_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace statewalk::driver
