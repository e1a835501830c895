#include "process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <memory>
#include <poll.h>
#include <spawn.h>
#include <stdexcept>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <thread>
#include <unistd.h>
#include <utility>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/system.hpp>

extern char** environ;

namespace statewalk::driver {
namespace {

using namespace std::chrono_literals;
using End = ProcessResult::End;

constexpr std::size_t kept_error_bytes = std::size_t{64} << 10U;
/// The process is looked at every 20 ms. A much longer gap means that we were stopped.
constexpr Seconds longest_gap_counted{0.1};

// Globals, as a signal handler can reach nothing else.
std::atomic<void (*)(int)> before_job_control = nullptr;
std::atomic<void (*)()> after_job_control = nullptr;
std::atomic<pid_t> running_group = 0;

/// It runs with its signal unblocked, so `raise` takes effect at once.
void on_job_control(int signal) {
  const int error = errno;
  before_job_control.load()(signal);
  struct sigaction usual{};
  struct sigaction ours{};
  usual.sa_handler = SIG_DFL;
  sigaction(signal, &usual, &ours);
  std::raise(signal);
  sigaction(signal, &ours, nullptr);
  after_job_control.load()();
  errno = error;
}

void signal_running_group(int signal) {
  if (const pid_t group = running_group; group != 0) kill(-group, signal);
}

[[noreturn]] void fail_to_start(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// A file without a name. Unlike a pipe, it takes everything even if the child reads nothing.
OpenFile file_holding(std::string_view text) {
  if (text.empty()) {
    OpenFile nothing(std::fopen("/dev/null", "re"));
    if (!nothing) throw std::runtime_error("cannot open /dev/null");
    return nothing;
  }
  // std::tmpfile would ignore TMPDIR.
  const std::string folder = temporary_folder();
  std::string name = folder + "/statewalk-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  OpenFile file(descriptor < 0 ? nullptr : fdopen(descriptor, "w+"));
  if (!file || unlink(name.c_str()) != 0 ||
      std::fwrite(text.data(), text.size(), 1, file.get()) != 1 ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error("cannot write a temporary file in " + folder + ": " + cause +
                             "; set TMPDIR to a folder that can be written");
  }
  return file;
}

/// Collects one of the child's output streams.
class Pipe {
 public:
  Pipe() {
    if (pipe(ends_.data()) != 0) fail_to_start(errno, "cannot create a pipe");
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(reading_end(), F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (int& end : ends_) close_end(end);
  }

  /// Negative, which poll() ignores, once the stream has ended.
  [[nodiscard]] int reading_end() const { return ends_[0]; }
  [[nodiscard]] int writing_end() const { return ends_[1]; }
  void close_writing_end() { close_end(ends_[1]); }

  /// Appends what is waiting, unless `text` is past `limit` already. False if nothing was.
  bool read_into(std::string& text, std::size_t limit) {
    if (reading_end() < 0) return false;
    std::array<char, 1U << 16U> buffer;
    const ssize_t count = read(reading_end(), buffer.data(), buffer.size());
    if (count == 0) close_end(ends_[0]);
    if (count > 0 && text.size() <= limit) text.append(buffer.data(), count);
    return count > 0;
  }

 private:
  static void close_end(int& end) {
    if (end >= 0) close(std::exchange(end, -1));
  }

  std::array<int, 2> ends_{};
};

/// A process that leads a group of its own, so that one signal reaches all that it started.
class Child {
 public:
  Child(std::vector<std::string> command, std::array<int, 3> streams) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

    // While SIGCHLD is ignored, which we may have inherited, the child's status is thrown away.
    std::signal(SIGCHLD, SIG_DFL);
    // The terminal signals only our own group.
    around_job_control(
        [](int signal) { signal_running_group(signal == SIGTSTP ? SIGSTOP : SIGKILL); },
        [] { signal_running_group(SIGCONT); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int to = 0; to < 3; ++to) posix_spawn_file_actions_adddup2(&actions, streams.at(to), to);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    const int error =
        posix_spawnp(&id_, command.at(0).c_str(), &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_to_start(error, "cannot run '" + command[0] + "'");
    running_group = id_;
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ != 0) finish();
  }

  /// Leaves the process unreaped, so that its number still names its group and no other.
  [[nodiscard]] bool has_ended() const {
    siginfo_t info{};
    return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  /// Kills the group, and returns the status of its leader.
  int finish() {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);  // It may have left the group.
    running_group = 0;
    int status = 0;
    rusage usage{};
    while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) continue;
    for (const timeval part : {usage.ru_utime, usage.ru_stime}) {
      processor_time_ +=
          std::chrono::seconds(part.tv_sec) + std::chrono::microseconds(part.tv_usec);
    }
    id_ = 0;
    return status;
  }

  [[nodiscard]] std::size_t resident_bytes() const {
    return detail::resident_bytes(std::to_string(id_));
  }
  /// Once it is finished.
  [[nodiscard]] Seconds processor_time() const { return processor_time_; }

 private:
  pid_t id_ = 0;
  Seconds processor_time_{};
};

void wait_for_output(const Pipe& out, const Pipe& err) {
  std::array<pollfd, 2> watched{{{out.reading_end(), POLLIN, 0}, {err.reading_end(), POLLIN, 0}}};
  if (watched[0].fd < 0 && watched[1].fd < 0) {
    std::this_thread::sleep_for(100us);  // With both streams closed, it is about to exit.
  } else {
    poll(watched.data(), watched.size(), 20);
  }
}

}  // namespace

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string temporary_folder() { return variable("TMPDIR").empty() ? "/tmp" : variable("TMPDIR"); }

void around_job_control(void (*before)(int signal), void (*after)()) {
  before_job_control = before;
  after_job_control = after;
  for (const int signal : {SIGTSTP, SIGQUIT}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = on_job_control;
    action.sa_flags = SA_NODEFER | SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

ProcessResult run_process(const std::vector<std::string>& command, std::string_view input,
                          const ProcessLimits& limits) {
  const OpenFile in = file_holding(input);
  Pipe out;
  Pipe err;
  Child child(command, {fileno(in.get()), out.writing_end(), err.writing_end()});
  out.close_writing_end();
  err.close_writing_end();

  auto last_look = std::chrono::steady_clock::now();
  Seconds elapsed{};
  ProcessResult result;
  std::optional<int> status;
  while (result.end == End::exited) {
    const auto now = std::chrono::steady_clock::now();
    elapsed += std::min<Seconds>(now - std::exchange(last_look, now), longest_gap_counted);
    if (!status && child.has_ended()) status = child.finish();
    const bool wrote = out.read_into(result.out, limits.output_bytes);
    const bool complained = err.read_into(result.err, kept_error_bytes);
    if (result.out.size() > limits.output_bytes) {
      result.end = End::flooded;
    } else if (status && !wrote && !complained) {
      if (WIFSIGNALED(*status)) result.end = End::signalled;
      result.code = WIFSIGNALED(*status) ? WTERMSIG(*status) : WEXITSTATUS(*status);
      break;
    } else if (limits.cancel != nullptr && limits.cancel->load()) {
      result.end = End::cancelled;
    } else if (limits.time && elapsed > *limits.time) {
      result.end = End::timed_out;
    } else if (!status && limits.memory && child.resident_bytes() > *limits.memory) {
      result.end = End::out_of_memory;
    } else if (!status) {
      wait_for_output(out, err);
    }
  }
  if (!status) child.finish();
  result.processor_time = child.processor_time();
  return result;
}

}  // namespace statewalk::driver
