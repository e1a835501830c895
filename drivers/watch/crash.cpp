#include "watch/crash.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <poll.h>
#include <unistd.h>

#include <statewalk/core/detail/system.hpp>

namespace statewalk::driver {
namespace {

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

// Globals, as a signal handler can reach nothing else.
std::array<struct sigaction, fatal_signals.size()> earlier_actions;  // A sanitizer has its own.
std::atomic<bool> is_claimed = false;
std::atomic<int> crashed_thread;
std::atomic<int> crash_signal = 0;
std::string crash_line;  // Empty but under --debug, where the risk of finding it is worth taking.
std::atomic<bool> is_released = false;
std::atomic<int> unasked_for = 0;  // In milliseconds.

std::atomic<int> holders = 0;

void hold(int signal) {
  while (is_claimed.exchange(true)) pause();  // The first crash ends the process.
  crashed_thread = detail::this_thread_id();
  crash_line = detail::at_debugged_line();
  crash_signal = signal;
  // The crash may have left a lock held that the reporting thread needs.
  constexpr int patience = 2000;
  while (!is_released && ++unasked_for < patience) poll(nullptr, 0, 1);
}

void on_exit_call() {
  if (holders == 0) return;
  hold(Crash::called_exit);
  _exit(2);
}

void on_crash(int signal, siginfo_t* info, void* /*context*/) {
  if (holders != 0) hold(signal);
  for (std::size_t i = 0; i != fatal_signals.size(); ++i) {
    sigaction(fatal_signals.at(i), &earlier_actions.at(i), nullptr);
  }
  // A faulting instruction runs again on return. Any other signal has to be sent again.
  if (info->si_code <= 0 || signal == SIGTRAP) std::raise(signal);
}

class SignalStack {
 public:
  SignalStack() {
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) == 0) return;
    stack = {};
    stack.ss_size = std::size_t{128} << 10U;
    bytes_ = std::make_unique_for_overwrite<char[]>(stack.ss_size);
    stack.ss_sp = bytes_.get();
    sigaltstack(&stack, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() {
    stack_t none{};
    none.ss_flags = SS_DISABLE;
    if (bytes_) sigaltstack(&none, nullptr);
  }

 private:
  std::unique_ptr<char[]> bytes_;
};

}  // namespace

std::string Crash::describe() const {
  if (signal == called_exit) return "called exit";
  return "crashed (signal " + std::to_string(signal) + ", " + strsignal(signal) + ')' + crash_line;
}

CrashHolder::CrashHolder() {
  ++holders;
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action{};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (std::size_t i = 0; i != fatal_signals.size(); ++i) {
      sigaction(fatal_signals.at(i), &action, &earlier_actions.at(i));
    }
    std::atexit(on_exit_call);
  });
}

CrashHolder::~CrashHolder() { --holders; }

void prepare_thread_for_crashes() { thread_local const SignalStack stack; }

std::optional<Crash> held_crash() {
  unasked_for = 0;
  if (crash_signal == 0) return std::nullopt;
  return Crash{crash_signal, crashed_thread};
}

void release_crash() {
  is_released = true;
  while (crash_signal != 0) pause();
}

}  // namespace statewalk::driver
