#pragma once

#include <optional>
#include <termios.h>

#include <statewalk/grid/cell.hpp>

#include "input.hpp"

namespace statewalk::driver {

/// While it exists, the terminal on standard input passes each key on at once, without an echo.
class Keyboard {
 public:
  struct Key {
    char letter = 0;
    std::optional<grid::Direction> arrow{};
  };

  Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() { restore(); }

  /// Empty at Ctrl-D, or if the terminal has gone. Throws Interrupted at Ctrl-C.
  std::optional<Key> read();
  void restore() const;

 private:
  std::optional<char> read_byte();

  InputFile input_{"-"};
  termios before_{};
};

}  // namespace statewalk::driver
