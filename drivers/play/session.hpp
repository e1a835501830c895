#pragma once

#include <string>

#include "play/game.hpp"
#include "play/keyboard.hpp"

namespace statewalk::driver {

/// Lets a person play at the terminal until they quit. `limits` are for a hint.
void play_at_terminal(Game& game, const std::string& place, const Limits& limits,
                      Keyboard& keyboard);

}  // namespace statewalk::driver
