#pragma once

#include <atomic>
#include <exception>

namespace statewalk::driver {

/// Unwinds a command whose work was cancelled.
struct Interrupted : std::exception {};

/// From now on Ctrl-C, SIGTERM and SIGHUP set the cancel flag, unless they are being ignored,
/// and a closed pipe is a failed write.
void handle_signals();

/// The flag for Limits::cancel: set by those signals, and by the driver when an error ends the run.
std::atomic<bool>& cancel_flag();

/// Whether Ctrl-C was pressed.
bool was_interrupted();

/// SIGTERM and SIGHUP end the process after two seconds, in case it is blocked. This starts those
/// seconds again, for work that is known to be on its way out.
void postpone_termination();

/// If one of those signals has come, lets it end the process, as its sender expects. A shell goes
/// on with its loop unless the command dies of SIGINT; an exit code of 130 is not enough.
void die_if_signalled();

inline void throw_if_cancelled() {
  if (cancel_flag()) throw Interrupted();
}

}  // namespace statewalk::driver
