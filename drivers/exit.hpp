#pragma once

// How a command's outcome becomes a message and an exit code.

#include <exception>
#include <functional>
#include <stdexcept>
#include <string>

#include "command.hpp"

namespace statewalk::driver {

/// A limit that ends a whole command, with Exit::unknown.
struct LimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Runs `command`, and reports what it throws. If a signal has asked the process to end, it ends.
int conclude(const std::function<Exit()>& command);

/// The same for another thread, while one is stuck or has crashed: it ends the process, without
/// running destructors. If the command fails, a crash still ends it with its own signal.
[[noreturn]] void conclude_now(const std::function<Exit()>& command);

/// The exception that is being handled, with `place` before its message unless it has a place or
/// needs none.
std::exception_ptr current_exception_at(const std::string& place);

}  // namespace statewalk::driver
