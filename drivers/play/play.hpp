#pragma once

// The two ways to play a game.

#include <string>

#include "play/game.hpp"
#include "play/keyboard.hpp"

namespace statewalk::driver {

/// Lets a person play at the terminal until they quit, and then lists the moves made. `limits` are
/// for a hint.
void play_at_terminal(Game& game, const std::string& place, const Limits& limits,
                      Keyboard& keyboard);

/// Plays the moves that standard input names, and says whether they end in a goal: Exit::ok if they
/// do, from any of the starts, and otherwise Exit::fault. It stops reading at an illegal move.
/// It leaves `game` where the legal moves led. In a two-player game they are the first player's,
/// and any legal ones are Exit::ok.
Exit verify_moves(Game& game);

}  // namespace statewalk::driver
