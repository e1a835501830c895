#include "interrupt.hpp"

#include <csignal>
#include <ctime>
#include <unistd.h>

namespace statewalk::driver {
namespace {

// Globals, as a signal handler can reach nothing else.
std::atomic<bool> cancelled = false;
std::atomic<std::time_t> interrupted_at = 0;
std::atomic<int> terminated_by = 0;

/// The output may be blocked for ever, so a later Ctrl-C ends the process. One that
/// follows at once does not: `timeout` signals both the process and its group.
void on_interrupt(int /*signal*/) {
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (!interrupted_at.compare_exchange_strong(first, now) && now - first > 1) _exit(130);
  cancelled = true;
}

/// Nobody is there to press a key again, so the time to tidy up is bounded.
void on_termination(int signal) {
  constexpr unsigned seconds_to_tidy = 2;
  if (terminated_by.exchange(signal) == 0) alarm(seconds_to_tidy);
  cancelled = true;
}

}  // namespace

void handle_signals() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  for (const int signal : {SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    action.sa_handler = on_termination;
    if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);  // As under nohup.
  }
  action.sa_handler = [](int /*signal*/) {
    die_if_terminated();
    std::signal(SIGALRM, SIG_DFL);
    std::raise(SIGALRM);
  };
  sigaction(SIGALRM, &action, nullptr);
  // A handler rather than SIG_IGN, which the programs that we start would inherit.
  action.sa_handler = [](int /*signal*/) {};
  sigaction(SIGPIPE, &action, nullptr);
  sigaction(SIGXFSZ, &action, nullptr);
}

std::atomic<bool>& cancel_flag() { return cancelled; }

bool was_interrupted() { return interrupted_at != 0; }

void die_if_terminated() {
  if (terminated_by == 0) return;
  std::signal(terminated_by, SIG_DFL);
  std::raise(terminated_by);
}

}  // namespace statewalk::driver
