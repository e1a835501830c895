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
  std::optional<Seconds> time{};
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
/// from a file, as on a judge. Whatever it started is killed when it ends or meets a limit. Throws
/// std::system_error if it cannot be started.
ProcessResult run_process(const std::vector<std::string>& command, std::string_view input,
                          const ProcessLimits& limits = {});

}  // namespace statewalk::driver
