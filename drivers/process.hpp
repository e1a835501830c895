#pragma once

#include <atomic>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/core/limits.hpp>

namespace statewalk::driver {

struct ProcessLimits {
  std::optional<Seconds> time{};  ///< Time for which this process is stopped does not count.
  /// The process is killed if its standard output exceeds this. Standard error has no such limit,
  /// but only its beginning is kept.
  std::size_t output_bytes = std::numeric_limits<std::size_t>::max();
  const std::atomic<bool>* cancel = nullptr;
  std::optional<std::size_t> memory{};  ///< Resident bytes of the process itself.
};

/// What another program did.
struct ProcessResult {
  enum class End { exited, signalled, timed_out, out_of_memory, flooded, cancelled };

  End end = End::exited;
  int code = 0;  ///< The exit code, or the signal.
  std::string out{};
  std::string err{};
  Seconds processor_time{};

  [[nodiscard]] bool succeeded() const { return end == End::exited && code == 0; }
};

/// Runs `command`, a program on the PATH and its arguments, with no shell between. It reads `input`
/// from a file in $TMPDIR, as on a judge. Whatever it started is killed when it ends or meets a
/// limit, and Ctrl-Z and Ctrl-\ reach them all. Throws std::system_error if it cannot be started.
ProcessResult run_process(const std::vector<std::string>& command, std::string_view input,
                          const ProcessLimits& limits = {});

/// The value of an environment variable; empty if it is not set.
std::string variable(const char* name);

/// $TMPDIR, or else /tmp.
std::string temporary_folder();

/// From now on, Ctrl-Z and Ctrl-\ call `before` with their signal ahead of its usual effect, and
/// `after` is called when the process goes on. Both run in a signal handler, and replace those of
/// an earlier call. A signal that is ignored stays so.
void around_job_control(void (*before)(int signal), void (*after)());

}  // namespace statewalk::driver
