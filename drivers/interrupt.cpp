#include "interrupt.hpp"

#include <csignal>
#include <ctime>
#include <unistd.h>

namespace statewalk::driver {
namespace {

// Globals, as a signal handler can reach nothing else.
std::atomic<bool> cancelled = false;
std::atomic<std::time_t> interrupted_at = 0;

/// A puzzle's own code may never return to the engine, so a later Ctrl-C ends the process. One that
/// follows at once does not: `timeout` signals both the process and its group.
void on_interrupt(int /*signal*/) {
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (!interrupted_at.compare_exchange_strong(first, now) && now - first > 1) _exit(130);
  cancelled = true;
}

}  // namespace

void handle_signals() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  // A handler rather than SIG_IGN, which the programs that we start would inherit.
  action.sa_handler = [](int /*signal*/) {};
  sigaction(SIGPIPE, &action, nullptr);
  sigaction(SIGXFSZ, &action, nullptr);
}

std::atomic<bool>& cancel_flag() { return cancelled; }

bool was_interrupted() { return interrupted_at != 0; }

}  // namespace statewalk::driver
