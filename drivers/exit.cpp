#include "exit.hpp"

#include <cerrno>
#include <cstdio>
#include <new>
#include <unistd.h>

#include <statewalk/judge/input_error.hpp>

#include "interrupt.hpp"
#include "output.hpp"
#include "watch/crash.hpp"

namespace statewalk::driver {
namespace {

constexpr const char* out_of_memory = "out of memory";
constexpr const char* foreign_exception = "a plugin threw an exception that is no std::exception";

Exit run_and_report(const std::function<Exit()>& command) {
  const auto report = [](const std::string& message) { write_err("statewalk: " + message + '\n'); };
  try {
    return command();
  } catch (const Interrupted&) {
    return Exit::interrupted;
  } catch (const LimitError& error) {
    report(error.what());
    return Exit::unknown;
  } catch (const judge::InputError& error) {
    write_err(std::string(error.what()) + '\n');
  } catch (const WriteError& error) {
    // A reader that has seen enough, such as `head`, needs no message.
    if (error.code().value() != EPIPE) report(error.what());
  } catch (const std::bad_alloc&) {
    report(out_of_memory);
  } catch (const std::exception& error) {
    report(error.what());
  } catch (...) {
    report(foreign_exception);
  }
  return Exit::error;
}

void end_if_signalled() {
  if (was_interrupted()) write_err("statewalk: interrupted\n");
  die_if_signalled();
}

}  // namespace

int conclude(const std::function<Exit()>& command) {
  const Exit exit = run_and_report(command);
  std::fflush(nullptr);  // What a puzzle has printed by itself, which a signal would drop.
  end_if_signalled();
  return static_cast<int>(exit);
}

void conclude_now(const std::function<Exit()>& command) {
  const Exit exit = run_and_report(command);
  end_if_signalled();
  if (exit == Exit::error) release_crash();
  _exit(static_cast<int>(exit));
}

std::exception_ptr current_exception_at(const std::string& place) {
  const auto placed = [&](const std::string& message) {
    return std::make_exception_ptr(std::runtime_error(place + ": " + message));
  };
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return placed(out_of_memory);
  } catch (const std::exception& error) {
    const bool stands_alone = dynamic_cast<const Interrupted*>(&error) != nullptr ||
                              dynamic_cast<const LimitError*>(&error) != nullptr ||
                              dynamic_cast<const judge::InputError*>(&error) != nullptr ||
                              dynamic_cast<const WriteError*>(&error) != nullptr;
    return stands_alone ? std::current_exception() : placed(error.what());
  } catch (...) {
    return placed(foreign_exception);
  }
}

}  // namespace statewalk::driver
