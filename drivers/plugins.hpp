#pragma once

#include "command.hpp"

namespace statewalk::driver {

/// Gives `command` its puzzles: the bundled ones, and those of --plugin and STATEWALK_PLUGIN_PATH.
/// If PROBLEM is a source file, they are its own and those of --plugin, so that its name may be
/// taken elsewhere. Plugins stay loaded. Throws UsageError. For --debug, it may start `argv` again.
Invocation load_puzzles(const Command& command, Arguments arguments, char** argv);

}  // namespace statewalk::driver
