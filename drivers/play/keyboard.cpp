#include "play/keyboard.hpp"

#include <string_view>
#include <unistd.h>

namespace statewalk::driver {

Keyboard::Keyboard() {
  tcgetattr(STDIN_FILENO, &before_);
  termios raw = before_;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void Keyboard::restore() const { tcsetattr(STDIN_FILENO, TCSANOW, &before_); }

std::optional<char> Keyboard::read_byte() {
  constexpr char control_d = 4;
  char byte = 0;
  if (input_.read({&byte, 1}) == 0 || byte == control_d) return std::nullopt;
  return byte;
}

std::optional<Keyboard::Key> Keyboard::read() {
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
