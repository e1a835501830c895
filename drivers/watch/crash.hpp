#pragma once

// A thread that crashes is held in its signal handler, so that another can still write the answers
// that are finished and say which case it was.

#include <optional>
#include <pthread.h>
#include <string>

namespace statewalk::driver {

struct Crash {
  int signal;
  pthread_t thread;

  /// "crashed (signal 11, Segmentation fault)".
  [[nodiscard]] std::string describe() const;
};

/// Installs the handlers, once.
void hold_crashes();

/// Gives the calling thread a stack for the handler, so that it can report a stack overflow too.
void prepare_thread_for_crashes();

/// The first crash so far. A held thread waits only while somebody keeps asking.
std::optional<Crash> held_crash();

/// Lets a crash take its course, which ends the process. Returns if there has been none.
void release_crash();

}  // namespace statewalk::driver
