#include "interrupt.hpp"

#include <csignal>
#include <ctime>
#include <unistd.h>

namespace statewalk::driver {
namespace {

/// After SIGTERM or SIGHUP nobody is there to press a key again, so the time to tidy up is bounded.
constexpr unsigned seconds_to_tidy = 2;

// Globals, as a signal handler can reach nothing else.
std::atomic<bool> cancelled = false;
std::atomic<std::time_t> interrupted_at = 0;
std::atomic<int> terminated_by = 0;

[[noreturn]] void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);  // It is blocked inside its own handler.
  std::raise(signal);
  _exit(128 + signal);  // The first process of a container outlives its own signals.
}

/// The output may be blocked for ever, so a later Ctrl-C ends the process. One that
/// follows at once does not: `timeout` signals both the process and its group.
void on_interrupt(int signal) {
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (!interrupted_at.compare_exchange_strong(first, now) && now - first > 1) die_of(signal);
  cancelled = true;
}

void on_termination(int signal) {
  if (terminated_by.exchange(signal) == 0) alarm(seconds_to_tidy);
  cancelled = true;
}

void on_alarm(int signal) { die_of(terminated_by != 0 ? terminated_by.load() : signal); }

void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

/// A signal that whoever started the process has chosen to ignore stays so, as under nohup.
void set_handler_unless_ignored(int signal, void (*handler)(int)) {
  struct sigaction before{};
  sigaction(signal, nullptr, &before);
  if (before.sa_handler != SIG_IGN) set_handler(signal, handler);
}

}  // namespace

void handle_signals() {
  set_handler_unless_ignored(SIGINT, on_interrupt);
  set_handler_unless_ignored(SIGTERM, on_termination);
  set_handler_unless_ignored(SIGHUP, on_termination);
  set_handler(SIGALRM, on_alarm);
  // A handler rather than SIG_IGN, which the programs that we start would inherit.
  for (const int signal : {SIGPIPE, SIGXFSZ}) set_handler(signal, [](int /*signal*/) {});
}

std::atomic<bool>& cancel_flag() { return cancelled; }

bool was_interrupted() { return interrupted_at != 0; }

void postpone_termination() {
  if (terminated_by != 0) alarm(seconds_to_tidy);
}

void die_if_signalled() {
  if (terminated_by != 0) die_of(terminated_by);
  if (was_interrupted()) die_of(SIGINT);
}

}  // namespace statewalk::driver
