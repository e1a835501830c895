#pragma once

#include <optional>

#include <statewalk/grid/cell.hpp>

#include "input.hpp"

namespace statewalk::driver {

/// While it exists, the terminal on standard input passes each key on at once, without an echo.
/// Ctrl-Z and Ctrl-\ leave the terminal as it was before. Only one may exist at a time.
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

  /// Empty at Ctrl-D, or if the terminal has gone. Throws Interrupted at Ctrl-C. When the process
  /// goes on after Ctrl-Z, it gives a Key with no letter or arrow, so that the screen is drawn
  /// again.
  std::optional<Key> read();
  /// Any thread or signal handler may call it.
  static void restore();

 private:
  std::optional<char> read_byte();

  InputFile input_{"-"};
};

}  // namespace statewalk::driver
