#pragma once

#include <string_view>

#include "command.hpp"
#include "play/game.hpp"

namespace statewalk::driver {

/// Plays the moves that `text` names, and says whether they end in a goal: Exit::ok if they do,
/// from any of the starts, and otherwise Exit::fault.
Exit verify(Game& game, std::string_view text);

}  // namespace statewalk::driver
