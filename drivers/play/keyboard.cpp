#include "play/keyboard.hpp"

#include <atomic>
#include <poll.h>
#include <string_view>
#include <termios.h>
#include <unistd.h>

#include "interrupt.hpp"
#include "process.hpp"

namespace statewalk::driver {
namespace {

// Globals, as a signal handler can reach nothing else.
termios terminal_before{};
std::atomic<bool> is_raw = false;
std::atomic<bool> has_resumed = false;

/// In the background, this stops the process until it is brought to the foreground.
void make_raw() {
  termios raw = terminal_before;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  is_raw = tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

/// False if the process has been stopped and continued before a key came.
bool wait_for_key() {
  pollfd keys{STDIN_FILENO, POLLIN, 0};
  for (bool is_ready = false;; is_ready = poll(&keys, 1, 50) > 0) {
    throw_if_cancelled();
    if (has_resumed.exchange(false)) return false;
    if (is_ready) return true;
  }
}

}  // namespace

Keyboard::Keyboard() {
  tcgetattr(STDIN_FILENO, &terminal_before);
  around_job_control([](int /*signal*/) { restore(); }, [] { has_resumed = true; });
  make_raw();
}

void Keyboard::restore() {
  if (is_raw.exchange(false)) tcsetattr(STDIN_FILENO, TCSANOW, &terminal_before);
}

std::optional<char> Keyboard::read_byte() {
  constexpr char control_d = 4;
  char byte = 0;
  if (input_.read({&byte, 1}) == 0 || byte == control_d) return std::nullopt;
  return byte;
}

std::optional<Keyboard::Key> Keyboard::read() {
  if (!wait_for_key()) {
    make_raw();
    return Key{};
  }
  constexpr char escape = '\x1B';
  std::optional<char> byte = read_byte();
  if (byte == escape) {
    byte = read_byte();
    if (byte == '[' || byte == 'O') {
      // A sequence is "ESC [", perhaps some numbers, and a letter; "ESC O" in some modes.
      while ((byte = read_byte()) && *byte < '@') continue;
      const std::size_t way = std::string_view("ACBD").find(byte.value_or(0));
      return way == std::string_view::npos ? Key{} : Key{0, grid::four_ways.at(way)};
    }
  }
  if (!byte) return std::nullopt;
  return Key{*byte};
}

}  // namespace statewalk::driver
