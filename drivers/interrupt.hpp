#pragma once

#include <atomic>
#include <exception>

namespace statewalk::driver {

/// Unwinds a command whose work was cancelled.
struct Interrupted : std::exception {};

/// From now on Ctrl-C, SIGTERM and SIGHUP set the cancel flag, and a closed pipe is a failed write.
void handle_signals();

/// The flag for Limits::cancel: set by those signals, and by the driver when an error ends the run.
std::atomic<bool>& cancel_flag();

/// Whether Ctrl-C was pressed.
bool was_interrupted();

/// If SIGTERM or SIGHUP has come, lets it end the process, as its sender expects.
void die_if_terminated();

inline void throw_if_cancelled() {
  if (cancel_flag()) throw Interrupted();
}

}  // namespace statewalk::driver
