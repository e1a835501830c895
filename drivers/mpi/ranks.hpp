#pragma once

// Rank 0 runs a command as statewalk does, and has the others repeat each step of reading and each
// search. They act only on what has succeeded there, so a mistake in the input is reported once.

#include <statewalk/search/detail/network.hpp>

#include "command.hpp"

namespace statewalk::driver {

/// For rank 0.
Exit lead(detail::Network& network, const Command& command, Invocation invocation);

/// For the others. It ends by throwing, when a rank has left or this one fails.
[[noreturn]] void follow(detail::Network& network, const Invocation& invocation);

}  // namespace statewalk::driver
