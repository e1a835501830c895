#pragma once

// A thread that crashes is held in its signal handler, so that another can still write the answers
// that are finished and say which case it was.

#include <optional>
#include <string>

namespace statewalk::driver {

struct Crash {
  /// In place of a signal: a puzzle that ends the process would pass for a success.
  static constexpr int called_exit = -1;

  int signal;
  int thread_id;

  /// "crashed (signal 11, Segmentation fault)", and under --debug " at maze.cpp:12".
  [[nodiscard]] std::string describe() const;
};

/// Crashes are held while one of these exists.
struct CrashHolder {
  CrashHolder();
  CrashHolder(const CrashHolder&) = delete;
  CrashHolder& operator=(const CrashHolder&) = delete;
  ~CrashHolder();
};

/// Gives the calling thread a stack for the handler, so that it can report a stack overflow too.
void prepare_thread_for_crashes();

/// The first crash so far. A held thread waits only while somebody keeps asking.
std::optional<Crash> held_crash();

/// Lets a crash take its course, which ends the process. Returns if there has been none.
void release_crash();

}  // namespace statewalk::driver
